#include "metric/threshold.h"

#include <assert.h>

constexpr double MOSTLY = (double)0.95;

/* Equally good thresholds may differ by a rounding. */
constexpr double SAME = (double)1e-14;

/* Steps are ruled out by the stretch, when they fall short by far more than a rounding. */
enum { STRETCH = 48 };
constexpr double CLEARLY = (double)1e-9;

typedef struct {
    Result trial;
    bool abstains;
    const Query *query;
    const Condition *given;
    size_t given_count;
    const CurvePoint *best;
    double highest;
} Search;

static double merit_at(Search *search, CurvePoint step) {
    if (search->abstains)
        search->trial.covered = step;
    else
        result_split(&search->trial, step);
    const double value = query_value(search->query, &search->trial);
    return search->query->metric->better == BETTER_LOWER ? -value : value;
}

static void try_step(Search *search, const CurvePoint *step) {
    const double merit = merit_at(search, *step);
    bool wins =
        search->best ? merit > search->highest + SAME * fabs(search->highest) : !isnan(merit);
    for (size_t i = 0; wins && i < search->given_count; i++)
        wins = condition_holds(&search->given[i], &search->trial);
    if (wins) {
        search->best = step;
        search->highest = merit;
    }
}

/* Whether it is never the worse for a true positive more, or a false one less. */
static bool is_monotone(const Query *query) {
    return query->metric->basis == FROM_OUTCOMES && query->metric->better != BETTER_NEITHER &&
           !query->bound && !query->average;
}

/* A sample of the steps shows what the best must reach. No step of a stretch beats the true
 * positives at its end together with the false ones at its start. */
const CurvePoint *threshold_best(const Result *result, const Query *query, const Condition *given,
                                 size_t given_count) {
    const bool abstains = query_varies_coverage(query, given, given_count);
    const bool prunes = !abstains && is_monotone(query);
    const CurvePoints steps = (abstains ? result->confidence : result_ranking(result))->steps;
    ClassCounts entries[2];
    Search search = {abstains ? result_covering(result, (CurvePoint){})
                              : result_for_trials(result, entries),
                     abstains, query, given, given_count};
    for (size_t at = 0; prunes && at < steps.count; at += (size_t)4 * STRETCH)
        try_step(&search, &steps.items[at]);
    const double needed = search.best ? search.highest - CLEARLY * (1 + fabs(search.highest)) : NAN;
    search.best = nullptr;
    for (size_t first = 0; first < steps.count; first += STRETCH) {
        const size_t end = MIN(first + STRETCH, steps.count);
        const CurvePoint ideal = {.tp = steps.items[end - 1].tp, .fp = steps.items[first].fp};
        if (prunes && merit_at(&search, ideal) < needed)
            continue;
        for (size_t at = first; at < end; at++)
            try_step(&search, &steps.items[at]);
    }
    return search.best;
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
