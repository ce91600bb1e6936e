/* Chooses the threshold that turns scores into predictions. */
#ifndef CMX_METRIC_THRESHOLD_H
#define CMX_METRIC_THRESHOLD_H

#include "metric/query.h"

/* NaN if there is none.  */
double threshold_choose(const Result *all, ThresholdReason *reason);

/* The highest of the best steps among those where the conditions hold, or null. */
const CurvePoint *threshold_best(const Result *result, const Query *query, const Condition *given,
                                 size_t given_count);

#endif
