#include "metric/threshold.h"

static const double MOSTLY = 0.95;

/* Equally good thresholds may differ by a rounding. */
static const double SAME = 1e-14;

const Step *best_step(const Result *result, const Query *query, const Condition *given,
                      size_t given_count) {
    const Ranking *const ranking = result_ranking(result);
    Entry entries[2];
    Result trial = result_for_trials(result, entries);
    const double sign = query->metric->better == BETTER_LOWER ? -1 : 1;
    const Step *best = NULL;
    double highest = 0;
    for (size_t at = 0; at < ranking->steps.count; at++) {
        const Step *const step = &ranking->steps.items[at];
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

/* The counts are known only at the edges of merged cells. */
static double nearest_counted(const Tally *tally, double threshold) {
    if (threshold == tally->setup.threshold)
        return threshold;
    return sketch_edge_below(&tally->scores.sketch, threshold);
}

static bool are_margins(const Study *study, const Ranking *ranking) {
    const bool both_signs = ranking_span(ranking, WEIGHT_BELOW_MINUS_ONE, WEIGHT_BELOW_ZERO) > 0 &&
                            ranking_span(ranking, WEIGHT_IN_BIN, WEIGHT_ABOVE_ONE) > 0;
    return both_signs &&
           (ranking_span(ranking, WEIGHT_BELOW_MINUS_ONE, WEIGHT_BELOW_MINUS_ONE) > 0 ||
            classes_find(&study->classes, text_of("-1")) != NO_ID);
}

double choose_threshold(const Study *study, ThresholdReason *reason) {
    const MetricOptions *const settings = study->settings;
    const Ranking *const ranking = result_ranking(&study->all);
    if (settings->best) {
        const Step *const best =
            best_step(&study->all, settings->best, settings->given, settings->given_count);
        *reason = best ? THRESHOLD_BEST : THRESHOLD_NONE;
        return best ? best->threshold : NAN;
    }
    const double given =
        isnan(settings->threshold) ? study->tally->setup.threshold : settings->threshold;
    if (!isnan(given)) {
        const double threshold = nearest_counted(study->tally, given);
        *reason = threshold == given ? THRESHOLD_GIVEN : THRESHOLD_MOVED;
        return threshold;
    }
    if (ranking_span(ranking, WEIGHT_IN_BIN, WEIGHT_ABOVE_ONE - 1) >=
        MOSTLY * ranking_weight(ranking)) {
        *reason = THRESHOLD_PROBABILITIES;
        return 0.5;
    }
    *reason = are_margins(study, ranking) ? THRESHOLD_MARGINS : THRESHOLD_NONE;
    return *reason == THRESHOLD_MARGINS ? 0 : NAN;
}
