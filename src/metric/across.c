#include "metric/across.h"

#include "metric/formulas.h"
#include "metric/query.h"
#include "metric/statistics.h"

double query_across(const Query *query, const Result *groups, size_t count) {
    Query each = *query;
    each.across = ACROSS_NONE;
    double defined = 0, mean = 0, squares = 0, least = INFINITY, most = -INFINITY;
    for (size_t i = 0; i < count; i++) {
        const double value = query_value(&each, &groups[i]), gap = value - mean;
        if (isnan(value))
            continue;
        mean += gap / ++defined;
        squares += gap * (value - mean);
        least = fmin(least, value);
        most = fmax(most, value);
    }
    const double summaries[ACROSS_COUNT] = {
        [ACROSS_MEAN] = mean,
        [ACROSS_SD] = defined > 1 ? sqrt(squares / (defined - 1)) : NAN,
        [ACROSS_MIN] = least,
        [ACROSS_MAX] = most,
        [ACROSS_GAP] = most - least,
    };
    return defined > 0 ? summaries[query->across] : NAN;
}

/* Fisher's exact test holds for a group of any size, and Bonferroni's factor for any number. */
WeakGroup across_weakest(const Result *groups, size_t count) {
    WeakGroup weakest = {.p = 1};
    if (count < 2 || groups->context->is_fractional ||
        groups->context->task->cases == CASE_SENTENCE)
        return weakest;
    double records = 0, wrong = 0;
    for (size_t i = 0; i < count; i++) {
        records += groups[i].records;
        wrong += formula_wrong(&groups[i]);
    }
    if (isnan(wrong))
        return weakest;
    for (const Result *group = groups; group < groups + count; group++) {
        const double own = formula_wrong(group), size = group->records;
        const double certain = floor(own - 2 * group->slack);
        const WeakGroup here = {group, 1 - own / size, 1 - (wrong - own) / (records - size),
                                (double)count * fisher_tail(certain, size, wrong, records)};
        if (here.p < 1 - group->context->options->confidence &&
            (here.p < weakest.p || (here.p == weakest.p && here.accuracy < weakest.accuracy)))
            weakest = here;
    }
    return weakest;
}
