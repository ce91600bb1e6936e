/* Chooses the threshold that turns scores into predictions. */
#ifndef CMX_METRIC_THRESHOLD_H
#define CMX_METRIC_THRESHOLD_H

#include "metric/query.h"

/* NaN if there is none. The study's `all` has a ranking. */
double choose_threshold(const Study *study, ThresholdReason *reason);

/* The highest of the best steps among those where the conditions hold, or NULL. */
const Step *best_step(const Result *result, const Query *query, const Condition *given,
                      size_t given_count);

#endif
