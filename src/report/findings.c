#include "report/findings.h"

#include "metric/across.h"
#include "report/headline.h"
#include "report/keys.h"
#include "report/order.h"
#include "report/verdict.h"

enum { MOST_NAMED = 3 };

constexpr double FAR_BELOW = (double)0.1;

typedef struct {
    const ClassCounts *counts;
    bool is_small; /* less than the mean */
} Candidate;

static bool is_never_predicted(Candidate class) {
    return class.counts->support > 0 && class.counts->tp + class.counts->fp == 0;
}

static bool is_never_true(Candidate class) {
    return class.counts->support == 0 && class_is_averaged(class.counts);
}

static bool is_small_and_failing(Candidate class) {
    const ClassCounts *const counts = class.counts;
    return class.is_small && counts->support > 0 && class_is_averaged(counts) &&
           2 * counts->tp < counts->fp + counts->fn; /* an F1 below 0.5 */
}

/* Adds `"a", "b", "c" and 4 more`, and returns how many classes that is. */
static size_t name_classes(Buffer *out, const Result *result, bool (*is_meant)(Candidate)) {
    double truths = 0;
    for (size_t entry = 0; entry < result->count; entry++)
        truths += result->entries[entry].support;
    size_t count = 0;
    for (size_t entry = 0; entry < result->count; entry++) {
        const ClassCounts *const counts = &result->entries[entry];
        const bool is_small = counts->support * (double)result->count < truths;
        if (is_meant((Candidate){counts, is_small}) && count++ < MOST_NAMED)
            buffer_printf(out, "%s\"%s\"", count > 1 ? ", " : "",
                          glyph_shown(result_class_name(result, entry)).string);
    }
    if (count > MOST_NAMED)
        buffer_printf(out, " and %zu more", count - MOST_NAMED);
    return count;
}

/* Each of these writes its sentence, and returns whether it is true. */

static bool find_inversion(const SectionBuilder *section, Buffer *out) {
    buffer_add_string(
        out, "ROC AUC is below 0.5: the scores may be for the other class, which -P sets.");
    return section_figure(section, "roc_auc") + section_figure(section, "roc_auc_error") < 0.5;
}

static bool find_no_gain(const SectionBuilder *section, Buffer *out) {
    const Result *const result = section->result;
    if (!layout_is_plain(result))
        return false;
    buffer_printf(out, "Accuracy is no better than always answering \"%s\".",
                  glyph_shown(result_class_name(result, result_majority(result))).string);
    return !result->abstains &&
           section_figure(section, "accuracy") <= section_figure(section, "baseline") &&
           section_figure(section, "accuracy") < 1;
}

static bool find_stray_labels(const SectionBuilder *section, Buffer *out) {
    const Result *const result = section->result;
    const Query f1 = query_named("f1");
    double sum = 0, count = 0;
    for (size_t entry = 0; entry < result->count; entry++)
        if (result->entries[entry].support > 0 && class_is_averaged(&result->entries[entry])) {
            sum += query_entry_value(&f1, result, entry);
            count++;
        }
    const Numeral with = section_real(section, section_figure(section, "macro_f1")),
                  without = section_real(section, sum / count);
    buffer_add_string(out, "Predicted but never true: ");
    const bool found = name_classes(out, result, is_never_true);
    buffer_printf(out, ". Without them macro F1 is %s, not %s%s.", without.string, with.string,
                  layout_is_plain(result) ? "; --answers finds labels in free text" : "");
    return found && count > 0 && !result->context->task->needs_threshold &&
           strcmp(with.string, without.string) != 0;
}

static bool find_failing_small_classes(const SectionBuilder *section, Buffer *out) {
    const double macro = section_figure(section, "macro_f1"),
                 weighted = section_figure(section, "weighted_f1");
    buffer_printf(out, "Macro F1 (%s) is far below weighted F1 (%s); small classes that fail: ",
                  section_real(section, macro).string, section_real(section, weighted).string);
    const bool found =
        macro < weighted - FAR_BELOW && name_classes(out, section->result, is_small_and_failing);
    buffer_add_byte(out, '.');
    return found;
}

static bool find_unpredicted(const SectionBuilder *section, Buffer *out) {
    buffer_add_string(out, "Never predicted: ");
    const bool found = name_classes(out, section->result, is_never_predicted);
    buffer_add_byte(out, '.');
    return found;
}

static bool find_empty_sets(const SectionBuilder *section, Buffer *out) {
    const Result *const result = section->result;
    buffer_printf(out,
                  "Records that rightly have no label (%s) score 0 in the samples row; "
                  "--zero-division 1 or nan changes that.",
                  section_count(section, result->cases.empty).string);
    return result->cases.empty > FAR_BELOW * result->records && !result->context->is_grouped &&
           result->context->options->zero_division == 0;
}

static bool find_weak_group(const SectionBuilder *section, Buffer *out) {
    const Results *const groups = &section->evaluation->groups;
    const WeakGroup weak = across_weakest(groups->items, groups->count);
    if (!weak.group)
        return false;
    buffer_printf(out,
                  "Group \"%s\" is worse than the rest by more than chance: accuracy %s against %s "
                  "(%s, allowing for %zu groups).",
                  keys_shown(weak.group).string, section_real(section, weak.accuracy).string,
                  section_real(section, weak.rest_accuracy).string, verdict_p(weak.p).string,
                  groups->count);
    return true;
}

static bool find_best_model(const SectionBuilder *section, Buffer *out) {
    const Results *const models = &section->evaluation->groups;
    if (models->count < 2 || section->result->context->keys.count > 1)
        return false;
    const Query sort = section->options->sort;
    const Query query = sort.metric && query_better(&sort) != BETTER_NEITHER
                            ? sort
                            : query_named(headline_of_models(section->result));
    Keyed *const order = order_groups(models, &query, true);
    const Result *const best = &models->items[(size_t)order[0].value],
                        *const next = &models->items[(size_t)order[1].value];
    release(order);
    const double lead = fabs(query_value(&query, best) - query_value(&query, next));
    buffer_printf(out, "The best by %s is %s, ahead of %s by %s%s.", glyph_shown(query.name).string,
                  keys_shown(best).string, keys_shown(next).string,
                  section_real(section, lead).string,
                  best->rival ? "" : "; --against tells whether that is more than chance");
    return lead > 0;
}

size_t findings_collect(SectionBuilder *section, Text findings[MOST_FINDINGS]) {
    static const struct {
        bool (*find)(const SectionBuilder *, Buffer *);
        bool is_of_models;
    } FINDERS[] = {{find_best_model, true}, {find_inversion},    {find_no_gain},
                   {find_weak_group},       {find_stray_labels}, {find_failing_small_classes},
                   {find_unpredicted},      {find_empty_sets}};
    const bool are_models = keys_are_models(section->result->context);
    size_t count = 0;
    Buffer sentence = {};
    for (size_t i = 0; i < COUNT_OF(FINDERS) && count < MOST_FINDINGS; i++, sentence.size = 0)
        if (FINDERS[i].is_of_models == are_models && FINDERS[i].find(section, &sentence))
            findings[count++] = arena_copy(section->arena, buffer_text(&sentence));
    buffer_free(&sentence);
    return count;
}
