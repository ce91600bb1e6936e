/* The values of queries: which estimate a name asks for, and how merged scores blur it. */
#include "metric/estimate.h"

static double figure_at(const Query *query, Target target) {
    if (!query->bound)
        return measure_value(query, target);
    const ValueRange interval = spread_finish(estimate_spread(query, target)).ends;
    return query->bound == BOUND_LOW ? interval.low : interval.high;
}

static double figure_with_counts(const Query *query, Target target, double more_tp,
                                 double more_fp) {
    const Result *const result = target.result;
    if (result->abstains) {
        const CurvePoint at = result->covered;
        const Result trial = result_covering(
            result, (CurvePoint){at.threshold, fmax(at.tp + more_tp, 0), fmax(at.fp + more_fp, 0)});
        return figure_at(query, (Target){&trial, target.entry});
    }
    ClassCounts entries[2] = {result->entries[0], result->entries[1]};
    const ClassCounts positive = entries[result->positive];
    Result trial = *result;
    trial.entries = entries;
    result_split(
        &trial,
        (CurvePoint){result->threshold, fmin(fmax(positive.tp + more_tp, 0), positive.support),
                     fmin(fmax(positive.fp + more_fp, 0), entries[1 - result->positive].support)});
    return figure_at(query, (Target){&trial, target.entry});
}

/* A metric only rises or only falls with each count, so its ends are at the corners. Near a corner
 * where it is undefined, it may be anything. */
static ValueRange range_over_slack(const Query *query, Target target) {
    const double slack = result_slack(target.result);
    ValueRange range = {INFINITY, -INFINITY};
    for (int corner = 0; corner < 4; corner++) {
        const double value = figure_with_counts(query, target, corner & 1 ? slack : -slack,
                                                corner & 2 ? slack : -slack);
        if (isnan(value))
            return query->metric->unit == UNIT_SHARE ? (ValueRange){0, 1}
                                                     : (ValueRange){-INFINITY, INFINITY};
        range = (ValueRange){fmin(value, range.low), fmax(value, range.high)};
    }
    return range;
}

static bool feels_slack(const Query *query, Target target) {
    return target.result && result_slack(target.result) > 0 && !query->metric->error;
}

static double own_value(const Query *query, Target target) {
    const double value = figure_at(query, target);
    if (!query->bound || !feels_slack(query, target) || isnan(value))
        return value;
    const ValueRange range = range_over_slack(query, target);
    return query->bound == BOUND_LOW ? range.low : range.high;
}

/* The error of a mean is at most the mean of the errors, and an interval already includes it. */
static ValueRange own_range(const Query *query, Target target) {
    const double value = own_value(query, target);
    if (query->bound || isnan(value))
        return (ValueRange){value, value};
    if (feels_slack(query, target))
        return range_over_slack(query, target);
    if (!query->metric->error)
        return (ValueRange){value, value};
    const Metric bound = {
        .basis = query->metric->basis, .better = BETTER_LOWER, .measure = query->metric->error};
    Query same = *query;
    same.metric = &bound;
    const double error = measure_value(&same, target);
    return error > 0 ? (ValueRange){fmax(value - error, 0), fmin(value + error, 1)}
                     : (ValueRange){value, value};
}

static Query with_bound(const Query *query, Bound bound) {
    Query same = *query;
    same.bound = bound;
    return same;
}

static ValueRange delta_range(const Query *query, Target ours, Target rival) {
    const Query plain = with_bound(query, BOUND_NONE);
    const ValueRange a = own_range(&plain, ours), b = own_range(&plain, rival);
    return (ValueRange){a.low - b.high, a.high - b.low};
}

static Estimate delta_estimate(const Query *query, Target ours, Target rival) {
    const ValueRange range = delta_range(query, ours, rival);
    const double delta = measure_value(query, ours) - measure_value(query, rival);
    return estimate_delta(query, ours, rival, fmax(delta - range.low, range.high - delta));
}

static Target rival_of(const Query *query, const Result *result, Target ours) {
    return measure_rival(query, result, ours.result ? ours.entry : NO_ENTRY);
}

static Comparison compare(const Query *query, const Result *result, Target ours) {
    const Target rival = rival_of(query, result, ours);
    const double value = measure_value(query, ours), other = measure_value(query, rival);
    const Estimate delta = delta_estimate(query, ours, rival);
    return (Comparison){value, other, value - other, delta.ends.low, delta.ends.high, delta.p};
}

Comparison query_compare(const Query *query, const Result *result) {
    return compare(query, result, measure_target(query, result));
}

Comparison query_compare_entry(const Query *query, const Result *result, size_t entry) {
    return compare(query, result, (Target){result, entry});
}

static double value_at(const Query *query, const Result *result, Target ours) {
    if (query->across)
        return query_across(query, result->context->groups, result->context->group_count);
    if (!query->subject)
        return own_value(query, ours);
    const Target rival = rival_of(query, result, ours);
    if (query->subject == SUBJECT_RIVAL)
        return own_value(query, rival);
    if (!query->bound)
        return measure_value(query, ours) - measure_value(query, rival);
    const Estimate delta = delta_estimate(query, ours, rival);
    return query->bound == BOUND_P     ? delta.p
           : query->bound == BOUND_LOW ? delta.ends.low
                                       : delta.ends.high;
}

double query_value(const Query *query, const Result *result) {
    return value_at(query, result, measure_target(query, result));
}

double query_entry_value(const Query *query, const Result *result, size_t entry) {
    return value_at(query, result, (Target){result, entry});
}

ValueRange query_interval(const Query *query, const Result *result) {
    const Target ours = measure_target(query, result);
    if (!query_has_interval(query))
        return (ValueRange){NAN, NAN};
    if (!query->across && query->subject == SUBJECT_DELTA)
        return delta_estimate(query, ours, rival_of(query, result, ours)).ends;
    if (!query->across && !query->subject && !feels_slack(query, ours))
        return spread_finish(estimate_spread(query, ours)).ends;
    const Query low = with_bound(query, BOUND_LOW), high = with_bound(query, BOUND_HIGH);
    return (ValueRange){query_value(&low, result), query_value(&high, result)};
}

/* No summary moves by more than twice as much as the group that is least sure. */
static ValueRange across_range(const Query *query, const ResultContext *context) {
    Query each = *query;
    each.across = ACROSS_NONE;
    double doubt = 0;
    for (size_t i = 0; i < context->group_count && !query->bound; i++) {
        const ValueRange range = query_range(&each, &context->groups[i]);
        const double value = query_value(&each, &context->groups[i]);
        doubt = fmax(doubt, fmax(value - range.low, range.high - value));
    }
    doubt *= query->across == ACROSS_SD || query->across == ACROSS_GAP ? 2 : 1;
    const double value = query_across(query, context->groups, context->group_count);
    return (ValueRange){value - doubt, value + doubt};
}

ValueRange query_range(const Query *query, const Result *result) {
    if (query->across)
        return across_range(query, result->context);
    const Target ours = measure_target(query, result);
    if (query->subject != SUBJECT_DELTA)
        return own_range(query, query->subject ? rival_of(query, result, ours) : ours);
    if (!query->bound)
        return delta_range(query, ours, rival_of(query, result, ours));
    const double value = value_at(query, result, ours);
    return (ValueRange){value, value};
}

static const char *own_obstacle(const Query *query, const Result *result) {
    const ResultContext *const context = result->context;
    if (query->average && query->metric->basis == FROM_RANKING && context->task->has_scores &&
        !context->task->scores_each_class)
        return "without --probs";
    if (query->average == AVERAGE_MICRO && query->metric->basis == FROM_RANKING &&
        context->task->has_scores && context->task->cases != CASE_SET)
        return "except for sets of labels";
    size_t entry = result->positive;
    if (query->class.size)
        entry = result_find(result, classes_find(&context->classes, query->class));
    else if (query->average || entry == NO_ENTRY)
        entry = result_majority(result);
    const MetricInput input = measure_input(result, entry);
    const char *const obstacle = metric_measure(query->metric, &input).obstacle;
    return !obstacle && query->bound && context->is_fractional ? WITH_FRACTIONAL_WEIGHTS : obstacle;
}

const char *query_obstacle(const Query *query, const Result *result) {
    if (query->across && !result->context->is_grouped)
        return "without -g";
    if (query->across == ACROSS_SD && result->context->group_count < 2)
        return "with fewer than two groups";
    if (query_needs_rival(query) && !result->rival)
        return result->context->options->rival ? "where the rival has no records" : NO_RIVAL;
    const char *obstacle = query->subject == SUBJECT_RIVAL ? nullptr : own_obstacle(query, result);
    if (!obstacle && query->subject)
        obstacle = own_obstacle(query, result->rival);
    if (obstacle || !query->bound || query->across)
        return obstacle;
    const Target ours = measure_target(query, result), rival = rival_of(query, result, ours);
    if (query->subject == SUBJECT_DELTA)
        return delta_estimate(query, ours, rival).obstacle;
    return spread_finish(estimate_spread(query, query->subject ? rival : ours)).obstacle;
}
