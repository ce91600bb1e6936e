/* Doubts about classes that may be a missing value, or another spelling of a class. */
#include "report/doubt_rules.h"

/* These give what two spellings of one class would have in common. */
typedef Text Loosener(Text label, Buffer *scratch);

static Text without_case_or_marks(Text label, Buffer *scratch) {
    static const char MARKS[] = ".,;:!?\"'";
    while (label.size > 1 && memchr(MARKS, label.bytes[label.size - 1], sizeof MARKS - 1))
        label.size--;
    if (label.size > 1)
        text_take(&label, "\"'");
    return label_fold(label, (Folding){.ignore_case = true}, scratch);
}

static Text as_side(Text label, Buffer *scratch) {
    const Text plain = without_case_or_marks(label, scratch);
    return text_among(plain, "1 true t yes y pos positive")   ? text_of("1")
           : text_among(plain, "0 false f no n neg negative") ? text_of("0")
                                                              : plain;
}

/* The UTF-8 of a combining accent, a kana's voicing mark, or a part of a Hangul syllable. */
static bool starts_with_combining(Text text) {
    static const char *const STARTS[] = {"\xCC", "\xE3\x82\x99", "\xE3\x82\x9A", "\xE1\x85",
                                         "\xE1\x86"};
    for (size_t i = 0; i < COUNT_OF(STARTS); i++)
        if (text_starts_with(text, STARTS[i]))
            return true;
    return false;
}

static bool is_decomposed(Text label) {
    while (label.size && !starts_with_combining(label))
        label = text_after(label, 1);
    return label.size;
}

/* A letter under a combining accent goes too, as its composed form would. */
static Text only_ascii(Text label, Buffer *scratch) {
    scratch->size = 0;
    for (size_t i = 0; i < label.size; i++)
        if (!(label.bytes[i] & 0x80) && label.bytes[i] != ' ' &&
            !starts_with_combining(text_after(label, i + 1)))
            buffer_add_byte(scratch, label.bytes[i]);
    return buffer_text(scratch);
}

static bool is_ascii(Text label) {
    while (label.size && !(label.bytes[0] & 0x80))
        label = text_after(label, 1);
    return !label.size;
}

/* Labels in another script have nothing left to compare, so there a combining mark is the sign. */
static bool differ_beyond_ascii(const Label *truth, const Label *pred, Text common) {
    bool has_letters = false;
    for (size_t i = 0; i < common.size; i++)
        has_letters |= is_letter(common.bytes[i]);
    return !(is_ascii(truth->text) && is_ascii(pred->text)) &&
           (has_letters || is_decomposed(truth->text) != is_decomposed(pred->text));
}

typedef struct {
    const Label *truth, *other; /* or null */
    size_t distinct_truths;     /* once loosened */
} Twins;

typedef enum { TWIN_TRUTHS, TWIN_PREDICTION, TWIN_BEYOND_ASCII } TwinKind;

/* Finds a truth and another label that loosen to the same. */
static Twins find_twins(const Classes *classes, Loosener *loosen, TwinKind kind) {
    Dictionary loose = {};
    LIST(const Label *) truths = {};
    Buffer scratch = {};
    Twins twins = {};
    for (Id class = 0; class < classes->order.count; ++class) {
        const Label *const label = class_label(classes, class);
        if (label->as_truth == 0 || (kind == TWIN_BEYOND_ASCII && label->as_pred > 0))
            continue;
        const Id id = dictionary_intern(&loose, loosen(label->text, &scratch));
        if (id >= truths.count)
            APPEND(truths) = label;
        else if (kind == TWIN_TRUTHS && !(label->declared && truths.items[id]->declared))
            twins = (Twins){truths.items[id], label};
    }
    for (Id class = 0; kind != TWIN_TRUTHS && !twins.truth && class < classes->order.count;
         ++class) {
        const Label *const label = class_label(classes, class);
        if (label->as_truth > 0 || label->as_pred == 0)
            continue;
        const Text common = loosen(label->text, &scratch);
        const Id id = dictionary_find(&loose, common);
        if (id < truths.count &&
            (kind != TWIN_BEYOND_ASCII || differ_beyond_ascii(truths.items[id], label, common)))
            twins = (Twins){truths.items[id], label};
    }
    twins.distinct_truths = truths.count;
    dictionary_free(&loose);
    release(truths.items);
    buffer_free(&scratch);
    return twins;
}

static void doubt_predictions(Doubts *doubts, const Classes *classes) {
    Twins twins = find_twins(classes, without_case_or_marks, TWIN_PREDICTION);
    if (twins.truth)
        doubt_add(doubts, SEVERITY_NOTE,
                  "the prediction \"%s\" and the truth \"%s\" are different classes; -i folds "
                  "case, and punctuation must be stripped beforehand",
                  glyph_shown(twins.other->text).string, glyph_shown(twins.truth->text).string);
    twins = find_twins(classes, only_ascii, TWIN_BEYOND_ASCII);
    if (twins.truth)
        doubt_add(doubts, SEVERITY_NOTE,
                  "the prediction \"%s\" and the truth \"%s\" differ only beyond ASCII, and are "
                  "different classes; give both one encoding and normal form, as iconv and uconv "
                  "-x nfc do",
                  glyph_shown(twins.other->text).string, glyph_shown(twins.truth->text).string);
}

static void doubt_third_truth(Doubts *doubts, const Classes *classes) {
    const Twins twins = find_twins(classes, as_side, TWIN_TRUTHS);
    if (twins.truth && twins.distinct_truths <= 2)
        doubt_add(doubts, SEVERITY_TROUBLE,
                  "the truths \"%s\" and \"%s\" are different classes; spell them alike, fold case "
                  "with -i, or keep them with -s",
                  glyph_shown(twins.truth->text).string, glyph_shown(twins.other->text).string);
}

static void doubt_missing_truths(Doubts *doubts, const Result *all, LabelSurvey survey) {
    const Classes *const classes = &all->context->classes;
    const bool by_threshold = all->context->task->needs_threshold;
    for (Id class = 0; class < classes->order.count; ++class) {
        const Label *const label = class_label(classes, class);
        if (label->as_truth == 0 || label->as_pred > 0 || label->declared ||
            !label_means_missing(label->text))
            continue;
        /* Among words, a full stop is a tag, unless it is the third side of a score. */
        if (text_is(label->text, ".") && !(by_threshold && survey.truths.labels <= 3))
            continue;
        doubt_add(doubts, by_threshold ? SEVERITY_TROUBLE : doubt_unless_excerpt(all),
                  "the truth \"%s\" looks like a missing value, %s; --ignore drops it, and "
                  "--classes or %s keeps it",
                  glyph_shown(label->text).string,
                  by_threshold ? "and is counted as a negative" : "and is never predicted",
                  all->context->task->reads_label ? "-l" : "-s");
        return;
    }
}

void doubt_spellings(Doubts *doubts, const Result *all, LabelSurvey survey) {
    const ResultContext *const context = all->context;
    if (survey.only_preds.labels)
        doubt_predictions(doubts, &context->classes);
    if (context->is_vouched)
        return;
    doubt_missing_truths(doubts, all, survey);
    if (task_scores_positive(context->task) && survey.truths.labels > 2)
        doubt_third_truth(doubts, &context->classes);
}
