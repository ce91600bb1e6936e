/* Doubts about labels: stray lines, headers taken for records, and the wrong survey. */
#include "base/number.h"
#include "detect/names.h"
#include "report/doubt_rules.h"

enum {
    MANY_RECORDS = 100,
    MANY_FRACTIONS = 100,
    SOME_FRACTIONS = 10,
    MANY_NUMBERS = 3,
    MOST_ODDITIES = 2,
    MOST_STRAYS_SHOWN = 5
};

static const double NEARLY_ALL = 0.9;

static void count_label(LabelCounts *counts, const Label *label) {
    if (!counts->labels++)
        counts->first = label->text;
    counts->fractions += is_fraction(label->number);
    counts->numbers += isnan(label->number) ? 0 : 1;
}

LabelSurvey doubt_survey(const Classes *classes) {
    LabelSurvey survey = {0};
    for (Id class = 0; class < classes->order.count; ++class) {
        const Label *const label = class_label(classes, class);
        if (label->as_truth > 0)
            count_label(&survey.truths, label);
        if (label->as_pred > 0) {
            count_label(&survey.preds, label);
            count_label(label->as_truth > 0 ? &survey.shared : &survey.only_preds, label);
        }
    }
    return survey;
}

static void doubt_strays(Doubts *doubts, const Classes *classes) {
    size_t count = 0;
    for (const Label *label = classes->labels.items;
         label < classes->labels.items + classes->labels.count; label++)
        if (label->class == CLASS_STRAY && count++ < MOST_STRAYS_SHOWN) {
            const Text partner = classes->labels.items[label->partner].text;
            doubt_add(doubts, SEVERITY_TROUBLE,
                      "the line \"%s%s%s\" is like no other, and is counted as bad; -l or -s keeps "
                      "it, and -H or --skip drops a header",
                      glyph_shown(label->text).string, partner.size ? " " : "",
                      glyph_shown(partner).string);
            doubts->list.items[doubts->list.count - 1].is_of_bad_line = true;
        }
}

/* Short of a stray line: a rare pair of labels that no other record has, or a column's name. */
static bool is_odd(const Result *all, const Label *label) {
    const Label *const partner = &all->context->classes.labels.items[label->partner];
    if (label->declared || label->as_truth < 1 || 100 * label->as_truth > all->records)
        return false;
    if (label->as_truth == 1 && name_meaning(label->text) && !name_is_everyday(label->text))
        return true;
    return label->as_pred == 0 && partner->text.size && partner->as_truth == 0 &&
           partner->as_pred <= label->as_truth;
}

static void doubt_oddities(Doubts *doubts, const Result *all) {
    const Classes *const classes = &all->context->classes;
    const Label *odd = NULL;
    size_t count = 0;
    for (Id class = 0; class < classes->order.count; ++class)
        if (is_odd(all, class_label(classes, class)) && !count++)
            odd = class_label(classes, class);
    if (odd && count <= MOST_ODDITIES)
        doubt_add(
            doubts, SEVERITY_NOTE,
            "\"%s\" with \"%s\" is counted as a record, but looks like a header or a comment; "
            "-H, --skip or --ignore drops it",
            glyph_shown(odd->text).string,
            glyph_shown(classes->labels.items[odd->partner].text).string);
}

static void doubt_versus(Doubts *doubts, const Result *all) {
    const Classes *const classes = &all->context->classes;
    LabelCounts rivals = {0};
    for (const Label *label = classes->labels.items;
         label < classes->labels.items + classes->labels.count; label++) {
        if (label->as_versus > 0 && label->as_truth > 0)
            return;
        if (label->as_versus > 0)
            count_label(&rivals, label);
    }
    if (all->records >= SOME_RECORDS && rivals.labels > 1)
        doubt_add(doubts, SEVERITY_TROUBLE,
                  "no label of --versus, such as \"%s\", is ever true; spell them alike, fold case "
                  "with -i, or keep them with -l",
                  glyph_shown(rivals.first).string);
}

static void doubt_columns(Doubts *doubts, const Result *all, LabelSurvey survey) {
    const double records = all->records;
    const bool are_lines = !(all->context->is_fractional);
    if (survey.truths.fractions > (survey.preds.labels <= 2 ? SOME_FRACTIONS : MANY_FRACTIONS))
        doubt_add(
            doubts, SEVERITY_TROUBLE,
            "the truth has %zu distinct fractions, as if the scores came first; swap the fields "
            "with -f 2,1, or keep them as labels with -l",
            survey.truths.fractions);
    else if (survey.preds.fractions > MANY_FRACTIONS)
        doubt_add(
            doubts, SEVERITY_TROUBLE,
            "%zu distinct fractions were read as predicted labels; -s reads them as scores, -l "
            "keeps them, and -f chooses other fields",
            survey.preds.fractions);
    else if (are_lines && records >= MANY_RECORDS &&
             (double)survey.truths.labels >= NEARLY_ALL * records &&
             !all->context->options->is_excerpt)
        doubt_add(doubts, SEVERITY_TROUBLE,
                  "nearly every truth is distinct, like \"%s\", as if they were ids or free text; "
                  "choose the fields with -f, or keep them with -l",
                  glyph_shown(survey.truths.first).string);
    else if (records >= SOME_RECORDS && survey.truths.labels > 1 && survey.preds.labels > 1 &&
             !survey.shared.labels)
        doubt_add(
            doubts, SEVERITY_TROUBLE,
            "no label is both true and predicted: truths are like \"%s\" and predictions like "
            "\"%s\"; spell them alike, choose the fields with -f, read scores with -s, or keep "
            "them with -l",
            glyph_shown(survey.truths.first).string, glyph_shown(survey.preds.first).string);
    else if (survey.truths.labels == 2 && survey.only_preds.numbers >= MANY_NUMBERS &&
             all->context->task->is_provisional)
        doubt_add(doubts, SEVERITY_NOTE,
                  "%zu predicted numbers are never a truth; if they are scores, say so with -s",
                  survey.only_preds.numbers);
}

static Text loosely(Text label, Buffer *scratch) {
    while (label.size > 1 && label.bytes[label.size - 1] &&
           strchr(".,;:!?", label.bytes[label.size - 1]))
        label.size--;
    return label_fold(label, (Folding){.ignore_case = true}, scratch);
}

static void doubt_near_misses(Doubts *doubts, const Classes *classes) {
    Dictionary loose = {0};
    Texts truths = {0};
    Buffer scratch = {0};
    for (Id class = 0; class < classes->order.count; ++class) {
        const Label *const label = class_label(classes, class);
        if (label->as_truth > 0 &&
            dictionary_intern(&loose, loosely(label->text, &scratch)) == truths.count)
            APPEND(truths) = label->text;
    }
    for (Id class = 0; class < classes->order.count; ++class) {
        const Label *const label = class_label(classes, class);
        const Id twin = label->as_truth == 0 && label->as_pred > 0
                            ? dictionary_find(&loose, loosely(label->text, &scratch))
                            : NO_ID;
        if (twin < truths.count) {
            doubt_add(doubts, SEVERITY_NOTE,
                      "the prediction \"%s\" and the truth \"%s\" are different classes; -i folds "
                      "case, and punctuation must be stripped beforehand",
                      glyph_shown(label->text).string, glyph_shown(truths.items[twin]).string);
            break;
        }
    }
    dictionary_free(&loose);
    release(truths.items);
    buffer_free(&scratch);
}

void doubt_labels(Doubts *doubts, const Result *all, LabelSurvey survey) {
    doubt_strays(doubts, &all->context->classes);
    if (!all->context->is_vouched) {
        doubt_columns(doubts, all, survey);
        doubt_oddities(doubts, all);
        doubt_versus(doubts, all);
    }
    if (survey.only_preds.labels)
        doubt_near_misses(doubts, &all->context->classes);
}
