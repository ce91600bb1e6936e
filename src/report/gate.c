#include "report/gate.h"

#include "base/glyph.h"
#include "base/message.h"
#include "base/numeral.h"

enum { MOST_FAILURES_SHOWN = 10 };

typedef struct {
    const Conditions *required;
    bool aloud;
    size_t failures;
} Gate;

static void say_failure(const Condition *condition, const Result *result) {
    const ValueRange range = query_range(&condition->query, result);
    const bool inexact = range.low < range.high;
    message_error("--require %s failed%s%s%s: %s is %s%s%s%s%s",
                  glyph_shown(condition->text).string, result->group.size ? " in group " : "",
                  glyph_shown(result->group).string,
                  result->records > 0 ? "" : ", with no usable record",
                  glyph_shown(condition->query.name).string, inexact ? "somewhere from " : "",
                  isnan(range.low) ? "undefined" : numeral_exact(range.low).string,
                  inexact ? " to " : "", inexact ? numeral_exact(range.high).string : "",
                  inexact ? "; more --bins narrow that" : "");
}

static void judge(Gate *gate, const Result *results, size_t count) {
    for (size_t at = 0; at < count; at++)
        for (size_t i = 0; i < gate->required->count; i++)
            if (!condition_holds(&gate->required->items[i], &results[at]) &&
                ++gate->failures <= MOST_FAILURES_SHOWN && gate->aloud)
                say_failure(&gate->required->items[i], &results[at]);
}

static bool allows_missing(const Conditions *required) {
    const Metric *const missing = query_named("missing").metric;
    for (size_t i = 0; i < required->count; i++)
        if (required->items[i].query.metric == missing)
            return true;
    return !required->count;
}

bool gate_passes(const Conditions *required, const Evaluation *evaluation, bool aloud) {
    Gate gate = {required, aloud, 0};
    judge(&gate, evaluation->groups.items, evaluation->groups.count);
    judge(&gate, evaluation->empty_groups.items, evaluation->empty_groups.count);
    if (!evaluation->groups.count && !evaluation->empty_groups.count)
        judge(&gate, &evaluation->all, 1);
    if (aloud && gate.failures > MOST_FAILURES_SHOWN)
        message_error("--require failed %zu more times", gate.failures - MOST_FAILURES_SHOWN);

    /* A model could otherwise pass by giving no score to the hard cases. */
    const bool evades = evaluation->all.unscored > 0 && !allows_missing(required);
    if (aloud && evades)
        message_error("--require failed: %s had a truth but no score; allow that with a condition "
                      "such as 'missing<=%s'",
                      numeral_exact(evaluation->all.unscored).string,
                      numeral_exact(evaluation->all.missing).string);
    return !gate.failures && !evades;
}
