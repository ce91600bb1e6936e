#include "metric/estimate.h"

#include "metric/resample.h"
#include "metric/statistics.h"

static bool is_of_matrix(const Metric *metric) {
    return metric->basis == FROM_MATRIX || metric->basis == FROM_OUTCOMES;
}

bool query_is_resampled(const Query *query) {
    const Metric *const metric = query->metric;
    return query->bound && is_of_matrix(metric) && (query->average || metric->unit != UNIT_SHARE);
}

/* Spans come by the sentence, so not even their shares are of independent trials. */
static bool interval_is_resampled(const Query *query, const Result *result) {
    if (result->context->task->cases == CASE_SENTENCE)
        return is_of_matrix(query->metric);
    Query low = *query;
    low.bound = BOUND_LOW;
    return query_is_resampled(&low);
}

double query_interval_cost(const Query *query, const Result *result) {
    return interval_is_resampled(query, result) ? resample_cost(query, result) : 0;
}

static bool is_auc(const Metric *metric) {
    return strcmp(metric->name, "roc_auc") == 0;
}

/* Average precision is taken as a share of as many trials as would have its variance. That is too
 * small where positives are few, so they limit the trials too. */
static Ratio as_share(double value, double variance, double positives) {
    const double spread = value * (1 - value);
    const double trials = variance > 0 && spread > 1e-12
                              ? 1 / (variance / spread + 4 / (positives * positives))
                              : positives;
    return (Ratio){fmin(value, 1) * trials, trials};
}

/* DeLong's variance comes from the records that are out of order. Where those are few it shrinks
 * just as the AUC is too high, so the reach towards chance is then that of Newcombe's interval.
 * That is too cautious for a reach that is long already: FAR, or two thirds of a record. */
static void widen_auc(Spread *spread, double positives, double negatives) {
    constexpr double ENOUGH_MISPLACED = 7;
    constexpr double FAR = (double)0.095;
    const double auc = spread->value, fewer = fmin(positives, negatives);
    if (fewer * fmin(auc, 1 - auc) >= ENOUGH_MISPLACED)
        return;
    const double end =
        newcombe_bound(auc, positives, negatives, auc > 0.5 ? -spread->z : spread->z);
    spread->floor[auc > 0.5 ? DOWN : UP] = fmin(fabs(end - auc), fmax(FAR, 2 / (3 * fewer)));
}

/* Leaves out the error of merged scores. */
static Spread sampling_spread(const Query *query, Target target) {
    const Metric *const metric = query->metric;
    if (!target.result || !query_has_interval(query))
        return spread_undefined(nullptr);
    if (target.result->context->is_fractional)
        return spread_undefined(WITH_FRACTIONAL_WEIGHTS);
    const MetricInput input = measure_input(target.result, target.entry);
    const bool is_share = metric->unit == UNIT_SHARE && !query->average;
    if (interval_is_resampled(query, target.result) &&
        !(is_share && metric_measure(metric, &input).whole == 0))
        return resample_spread(query, &target, 1);
    const Ratio ratio = metric_measure(metric, &input);
    Spread spread = {ratio_value(ratio), 0, 1, target.result->context->z};
    if (ratio.obstacle || (isnan(spread.value) && ratio.whole != 0))
        return spread_undefined(ratio.obstacle);
    if (ratio.whole == 0) /* nothing is known */
        return (Spread){0.5, 0, 1, spread.z, .allowance = 1};
    if (!metric->variance)
        spread.share = ratio;
    else if (is_auc(metric))
        spread.deviation = sqrt(metric->variance(&input));
    else
        spread.share = as_share(spread.value, metric->variance(&input), input.support);
    return spread;
}

Spread estimate_spread(const Query *query, Target target) {
    Spread spread = sampling_spread(query, target);
    if (!isnan(spread.z) && query->metric->variance && spread.allowance == 0) {
        const MetricInput input = measure_input(target.result, target.entry);
        spread.allowance = ratio_value(query->metric->error(&input));
        if (is_auc(query->metric))
            widen_auc(&spread, input.support, target.result->records - input.support);
    }
    return spread;
}

/* McNemar's exact test, with the interval of Bonett and Price. That is stretched to 0 where the
 * test cannot rule 0 out. */
static Estimate paired_accuracy(const Result *result, Better better) {
    const double gained = better == BETTER_HIGHER ? result->only_first : result->only_second,
                 lost = better == BETTER_HIGHER ? result->only_second : result->only_first;
    const double padded = result->records + 2, delta = (gained - lost) / padded;
    const double deviation = sqrt(((gained + lost + 2) / padded - delta * delta) / padded);
    Estimate estimate =
        spread_finish((Spread){delta, -1, 1, result->context->z, .deviation = deviation});
    estimate.p = sign_test(gained, lost);
    if (estimate.p >= 1 - result->context->options->confidence)
        estimate.ends = (ValueRange){fmin(estimate.ends.low, 0), fmax(estimate.ends.high, 0)};
    return estimate;
}

/* DeLong's. A covariance from a sample may be too great for the variances, and is then left out. */
static Spread auc_difference(const Query *query, Target ours, Target rival) {
    const Spread a = sampling_spread(query, ours), b = sampling_spread(query, rival);
    const double apart = a.deviation * a.deviation + b.deviation * b.deviation;
    const double paired =
        ours.entry == ours.result->positive ? apart - 2 * ours.result->auc_covariance : apart;
    return (Spread){a.value - b.value, -1, 1, a.z,
                    .deviation = sqrt(paired > 1e-12 * apart ? paired
                                      : a.value == b.value   ? 0
                                                             : apart)};
}

Estimate estimate_delta(const Query *query, Target ours, Target rival, double blur) {
    const Metric *const metric = query->metric;
    const double delta = measure_value(query, ours) - measure_value(query, rival);
    if (isnan(delta) || !query_has_interval(query))
        return spread_finish(spread_undefined(nullptr));
    if (ours.result->context->is_fractional || rival.result->context->is_fractional)
        return spread_finish(spread_undefined(WITH_FRACTIONAL_WEIGHTS));
    const bool is_accuracy = metric->basis == FROM_MATRIX && metric->unit == UNIT_SHARE;
    /* Sentences keep only our own wrong edges. */
    const bool paired = ours.result->joint.count && is_of_matrix(metric) &&
                        metric->only != FOR_SPANS &&
                        !(is_accuracy && (ours.result->abstains || rival.result->abstains));
    if (paired && is_accuracy && ours.result->context->task->cases != CASE_SENTENCE)
        return paired_accuracy(ours.result, metric->better);
    Estimate estimate;
    if (paired || is_auc(metric)) {
        Spread spread = paired ? resample_spread(query, (Target[]){ours, rival}, 2)
                               : auc_difference(query, ours, rival);
        spread.allowance += blur;
        estimate = spread_finish_tested(spread);
    } else {
        estimate =
            spread_finish_pair(sampling_spread(query, ours), sampling_spread(query, rival), blur);
    }
    estimate.p = delta == 0 ? 1 : estimate.p; /* even with too few records for an interval */
    return estimate;
}
