#include "metric/threshold.h"

#include <assert.h>

static const double MOSTLY = 0.95;

/* Equally good thresholds may differ by a rounding. */
static const double SAME = 1e-14;

const CurvePoint *threshold_best(const Result *result, const Query *query, const Condition *given,
                                 size_t given_count) {
    const bool abstains = query_varies_coverage(query, given, given_count);
    const Ranking *const ranking = abstains ? result->confidence : result_ranking(result);
    ClassCounts entries[2];
    Result trial =
        abstains ? result_covering(result, (CurvePoint){0}) : result_for_trials(result, entries);
    const double sign = query->metric->better == BETTER_LOWER ? -1 : 1;
    const CurvePoint *best = NULL;
    double highest = 0;
    for (size_t at = 0; at < ranking->steps.count; at++) {
        const CurvePoint *const step = &ranking->steps.items[at];
        if (abstains)
            trial.covered = *step;
        else
            result_split(&trial, *step);
        const double value = sign * query_value(query, &trial);
        bool wins = best ? value > highest + SAME * fabs(highest) : !isnan(value);
        for (size_t i = 0; wins && i < given_count; i++)
            wins = condition_holds(&given[i], &trial);
        if (wins) {
            best = step;
            highest = value;
        }
    }
    return best;
}

static bool are_margins(const Classes *classes, const Ranking *ranking) {
    const bool both_signs = ranking_span(ranking, WEIGHT_BELOW_MINUS_ONE, WEIGHT_BELOW_ZERO) > 0 &&
                            ranking_span(ranking, WEIGHT_IN_BIN, WEIGHT_ABOVE_ONE) > 0;
    return both_signs &&
           (ranking_span(ranking, WEIGHT_BELOW_MINUS_ONE, WEIGHT_BELOW_MINUS_ONE) > 0 ||
            classes_find(classes, text_of("-1")) != NO_ID);
}

double threshold_choose(const Result *all, ThresholdReason *reason) {
    const MetricOptions *const options = all->context->options;
    const Ranking *const ranking = result_ranking(all);
    assert(ranking);
    if (options->best && !options->abstains) {
        const CurvePoint *const best =
            threshold_best(all, options->best, options->given, options->given_count);
        *reason = best ? THRESHOLD_BEST : THRESHOLD_NONE;
        return best ? best->threshold : NAN;
    }
    const double given =
        isnan(options->threshold) ? all->context->counted_threshold : options->threshold;
    if (!isnan(given)) {
        *reason = THRESHOLD_GIVEN;
        return given;
    }
    if (ranking_span(ranking, WEIGHT_IN_BIN, WEIGHT_ABOVE_ONE - 1) >=
        MOSTLY * ranking_weight(ranking)) {
        *reason = THRESHOLD_PROBABILITIES;
        return 0.5;
    }
    *reason = are_margins(&all->context->classes, ranking) ? THRESHOLD_MARGINS : THRESHOLD_NONE;
    return *reason == THRESHOLD_MARGINS ? 0 : NAN;
}
