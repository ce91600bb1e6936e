#include "report/gate.h"

#include "base/glyph.h"
#include "base/number.h"
#include "base/numeral.h"
#include "report/keys.h"

/* worst_ leaves out the classes that have no value, so it is no evidence about them. */
static size_t find_unjudged_class(const Query *query, const Result *result) {
    Query each = *query;
    each.average = AVERAGE_NONE;
    each.across = ACROSS_NONE;
    for (size_t i = 0; query->average == AVERAGE_WORST && i < result->count; i++)
        if (result->entries[i].support > 0 && class_is_averaged(&result->entries[i]) &&
            isnan(query_entry_value(&each, result, i)))
            return i;
    return NO_ENTRY;
}

static void fail(Gate *gate, Failure failure) {
    APPEND(gate->failures) = failure;
    for (size_t i = 0; i < gate->required->count; i++)
        if (!failure.condition || failure.condition == &gate->required->items[i])
            gate->requirements[i].holds = false;
}

static void judge(Gate *gate, const Condition *condition, const Result *result) {
    const size_t unjudged = find_unjudged_class(&condition->query, result);
    if (!condition_holds(condition, result))
        fail(gate, (Failure){FAILURE_VALUE, condition, result, NO_ENTRY,
                             fabs(query_value(&condition->query, result) - condition->bound)});
    else if (unjudged != NO_ENTRY)
        fail(gate, (Failure){FAILURE_UNDEFINED_CLASS, condition, result, unjudged, NAN});
}

/* A summary of the groups is likewise no evidence about those that it leaves out. */
static void judge_in_group(Gate *gate, const Condition *condition, const Result *group) {
    Query each = condition->query;
    each.across = ACROSS_NONE;
    if (!condition->query.across)
        judge(gate, condition, group);
    else if (isnan(query_value(&each, group)) || find_unjudged_class(&each, group) != NO_ENTRY)
        fail(gate, (Failure){FAILURE_UNDEFINED_GROUP, condition, group, NO_ENTRY, NAN});
}

static void judge_groups(Gate *gate, const Results *groups) {
    for (size_t at = 0; at < groups->count; at++)
        for (size_t i = 0; i < gate->required->count; i++)
            judge_in_group(gate, &gate->required->items[i], &groups->items[at]);
}

static bool allows_missing(const Conditions *required) {
    const Metric *const missing = query_named("missing").metric;
    for (size_t i = 0; i < required->count; i++)
        if (required->items[i].query.metric == missing)
            return true;
    return !required->count;
}

Gate gate_judge(const Conditions *required, const Evaluation *evaluation) {
    Gate gate = {required, &evaluation->all,
                 .requirements = allocate(required->count, sizeof(Requirement))};
    const bool has_groups = evaluation->groups.count || evaluation->empty_groups.count;
    for (size_t i = 0; i < required->count; i++) {
        gate.requirements[i] = (Requirement){required->items[i].text, true};
        if (required->items[i].query.across || !has_groups)
            judge(&gate, &required->items[i], &evaluation->all);
    }
    judge_groups(&gate, &evaluation->groups);
    judge_groups(&gate, &evaluation->empty_groups);

    /* A model could otherwise pass by giving no score to the hard cases. */
    if (evaluation->all.unscored > 0 && !allows_missing(required))
        fail(&gate, (Failure){FAILURE_UNSCORED, nullptr, &evaluation->all, NO_ENTRY, NAN});
    return gate;
}

void gate_free(Gate *gate) {
    release(gate->requirements);
    release(gate->failures.items);
}

/* It takes more digits where fewer would seem to belie the verdict. */
static Numeral spelled(double figure, const Condition *condition, int digits) {
    for (; digits != ALL_DIGITS && digits <= MOST_DIGITS && figure != floor(figure); digits++) {
        const Numeral rounded = numeral_fixed(figure, digits);
        const double seen = number_parse(text_of(rounded.string)), bound = condition->bound;
        if ((seen < bound) == (figure < bound) && (seen > bound) == (figure > bound))
            return rounded;
    }
    return numeral_exact(figure);
}

static Text explain_value(Arena *arena, const Condition *condition, const Result *result,
                          int digits) {
    const ValueRange range = query_range(&condition->query, result);
    const bool inexact = range.low < range.high;
    return arena_printf(
        arena, "--require %s failed%s%s%s: %s is %s%s%s%s%s", glyph_shown(condition->text).string,
        result->group.size ? " in group " : "", keys_shown(result).string,
        result->records > 0 || result->context->lacks_truth ? "" : ", with no usable record",
        glyph_shown(condition->query.name).string, inexact ? "somewhere from " : "",
        isnan(range.low) ? "undefined" : spelled(range.low, condition, digits).string,
        inexact ? " to " : "", inexact ? spelled(range.high, condition, digits).string : "",
        inexact ? "; more --bins narrow that" : "");
}

Text gate_explain(Arena *arena, const Failure *failure, int digits) {
    const Result *const result = failure->result;
    if (failure->kind == FAILURE_VALUE)
        return explain_value(arena, failure->condition, result, digits);
    if (failure->kind == FAILURE_UNSCORED)
        return arena_printf(arena,
                            "--require failed: %s had a truth but no score; allow that with a "
                            "condition such as 'missing<=%s'",
                            numeral_exact(result->unscored).string,
                            numeral_exact(result->missing).string);
    const Shown condition = glyph_shown(failure->condition->text);
    if (failure->kind == FAILURE_UNDEFINED_GROUP)
        return arena_printf(arena, "--require %s failed, since the metric is undefined in group %s",
                            condition.string, keys_shown(result).string);
    return arena_printf(
        arena, "--require %s failed%s%s, since the metric is undefined for class \"%s\"",
        condition.string, result->group.size ? " in group " : "", keys_shown(result).string,
        glyph_shown(result_class_name(result, failure->entry)).string);
}

Text gate_explain_recovery(Arena *arena, const Gate *gate, const Condition *condition, int digits) {
    const Shown text = glyph_shown(condition->text);
    if (gate->all->context->group_count && !condition->query.across)
        return arena_printf(arena, "--require %s now holds in every group", text.string);
    return arena_printf(
        arena, "--require %s now holds: %s is %s", text.string,
        glyph_shown(condition->query.name).string,
        spelled(query_value(&condition->query, gate->all), condition, digits).string);
}
