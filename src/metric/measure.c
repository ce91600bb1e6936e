#include "metric/measure.h"

MetricInput measure_input(const Result *result, size_t entry) {
    const ClassCounts *const counts = entry == NO_ENTRY ? nullptr : &result->entries[entry];
    return (MetricInput){result, result_outcomes(result, entry), counts ? counts->support : 0,
                         counts ? counts->ranking : nullptr};
}

static double measure_entry(const Query *query, const Result *result, size_t entry) {
    const MetricInput input = measure_input(result, entry);
    return ratio_value(metric_measure(query->metric, &input));
}

static double pooled_value(const Query *query, const Result *result) {
    Result pooled = *result;
    MetricInput total = {.result = &pooled, .ranking = result->pooled};
    pooled.records = 0;
    for (size_t i = 0; i < result->count; i++) {
        if (!class_is_averaged(&result->entries[i]))
            continue;
        const Outcomes o = result_outcomes(result, i), sum = total.outcomes;
        total.outcomes = (Outcomes){sum.tp + o.tp, sum.fp + o.fp, sum.fn + o.fn, sum.tn + o.tn};
        total.support += result->entries[i].support;
        pooled.records += result->records;
    }
    return ratio_value(metric_measure(query->metric, &total));
}

/* Zero would be a harsh stand-in for the ranking of a class with no records, so it gets none. */
static double mean_value(const Query *query, const Result *result) {
    const bool ranked = query->metric->basis == FROM_RANKING;
    if (ranked ? !result->context->task->scores_each_class : !result_is_classified(result))
        return NAN;
    if (metric_why_unfit(query->metric, result->context->task))
        return NAN;
    Ratio mean = {};
    for (size_t i = 0; i < result->count; i++) {
        if (!class_is_averaged(&result->entries[i]))
            continue;
        double value = measure_entry(query, result, i);
        value = isnan(value) && !ranked ? result->context->options->zero_division : value;
        const double weight = query->average == AVERAGE_MACRO ? 1 : result->entries[i].support;
        if (!isnan(value))
            mean = (Ratio){mean.part + weight * value, mean.whole + weight};
    }
    return ratio_value(mean);
}

static double worst_value(const Query *query, const Result *result) {
    if (query->metric->basis == FROM_RANKING && !result->context->task->scores_each_class)
        return NAN;
    double worst = NAN;
    for (size_t i = 0; i < result->count; i++)
        if (class_is_averaged(&result->entries[i]))
            worst = (query->metric->better == BETTER_HIGHER ? fmin : fmax)(
                worst, measure_entry(query, result, i));
    return worst;
}

double measure_value(const Query *query, Target target) {
    if (!target.result)
        return NAN;
    switch (query->average) {
    case AVERAGE_NONE:
        return measure_entry(query, target.result, target.entry);
    case AVERAGE_MICRO:
        return pooled_value(query, target.result);
    case AVERAGE_WORST:
        return worst_value(query, target.result);
    default:
        return mean_value(query, target.result);
    }
}

static Target target_named(const Result *result, Text name) {
    const Id class = classes_find(&result->context->classes, name);
    return class == NO_ID ? (Target){} : (Target){result, result_find(result, class)};
}

Target measure_target(const Query *query, const Result *result) {
    if (query->class.size)
        return target_named(result, query->class);
    if (query_needs_positive(query) && !result->context->classes.has_positive &&
        result->records > 0)
        return (Target){};
    return (Target){result, result->positive};
}

Target measure_rival(const Query *query, const Result *result, size_t entry) {
    if (!result->rival)
        return (Target){};
    if (!query_needs_positive(query) || entry == NO_ENTRY)
        return measure_target(query, result->rival);
    const Id class = result->entries[entry].class;
    if (class_is_real(class))
        return target_named(result->rival, class_label(&result->context->classes, class)->text);
    return (Target){result->rival, result_find(result->rival, class)};
}
