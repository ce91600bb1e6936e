#include "report/findings.h"

#include "report/draft.h"

enum { MOST_NAMED = 3 };

static const double FAR_BELOW = 0.1;

static bool is_never_predicted(const Result *result, size_t entry) {
    return result->entries[entry].support > 0 &&
           result->entries[entry].tp + result->entries[entry].fp == 0;
}

static bool is_small_and_failing(const Result *result, size_t entry) {
    const Entry *const counts = &result->entries[entry];
    const Query f1 = query_named("f1");
    return counts->support > 0 && counts->support * (double)result->count < result->records &&
           entry_is_averaged(counts) && query_entry_value(&f1, result, entry) < 0.5;
}

/* Adds `"a", "b", "c" and 4 more`, and returns how many classes that is. */
static size_t name_classes(Buffer *out, const Result *result,
                           bool (*is_meant)(const Result *, size_t)) {
    size_t count = 0;
    for (size_t entry = 0; entry < result->count; entry++)
        if (is_meant(result, entry) && count++ < MOST_NAMED)
            buffer_printf(out, "%s\"%s\"", count > 1 ? ", " : "",
                          glyph_shown(entry_name(result, entry)).string);
    if (count > MOST_NAMED)
        buffer_printf(out, " and %zu more", count - MOST_NAMED);
    return count;
}

/* Each of these writes its sentence, and returns whether it is true. */

static bool find_inversion(const Draft *draft, Buffer *out) {
    buffer_add_string(
        out, "ROC AUC is below 0.5: the scores may be for the other class, which -P sets.");
    return draft_figure(draft, "roc_auc") + draft_figure(draft, "roc_auc_error") < 0.5;
}

static bool find_no_gain(const Draft *draft, Buffer *out) {
    const Result *const result = draft->result;
    buffer_printf(out, "Accuracy is no better than always answering \"%s\".",
                  glyph_shown(entry_name(result, result_majority(result))).string);
    return draft_figure(draft, "accuracy") <= draft_figure(draft, "baseline") &&
           draft_figure(draft, "accuracy") < 1;
}

static bool find_failing_small_classes(const Draft *draft, Buffer *out) {
    const double macro = draft_figure(draft, "macro_f1"),
                 weighted = draft_figure(draft, "weighted_f1");
    buffer_printf(out, "Macro F1 (%s) is far below weighted F1 (%s); small classes that fail: ",
                  draft_real(draft, macro).string, draft_real(draft, weighted).string);
    const bool found =
        macro < weighted - FAR_BELOW && name_classes(out, draft->result, is_small_and_failing);
    buffer_add_byte(out, '.');
    return found;
}

static bool find_unpredicted(const Draft *draft, Buffer *out) {
    buffer_add_string(out, "Never predicted: ");
    const bool found = name_classes(out, draft->result, is_never_predicted);
    buffer_add_byte(out, '.');
    return found;
}

size_t find_findings(Draft *draft, Text findings[MOST_FINDINGS]) {
    static bool (*const FINDERS[])(const Draft *, Buffer *) = {
        find_inversion, find_no_gain, find_failing_small_classes, find_unpredicted};
    size_t count = 0;
    Buffer sentence = {0};
    for (size_t i = 0; i < COUNT_OF(FINDERS) && count < MOST_FINDINGS; i++, sentence.size = 0)
        if (FINDERS[i](draft, &sentence))
            findings[count++] = arena_copy(draft->arena, buffer_text(&sentence));
    buffer_free(&sentence);
    return count;
}
