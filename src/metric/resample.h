/* The bootstrap of a matrix, or of the joint cells of two. Every metric of the same cells meets the
 * same replicates. */
#ifndef CMX_METRIC_RESAMPLE_H
#define CMX_METRIC_RESAMPLE_H

#include "metric/measure.h"
#include "metric/spread.h"

/* Of one target, or with two of the first less its paired rival. */
Spread resample_spread(const Query *query, const Target *targets, size_t count);

/* For one target, in the time it takes to read a record. */
double resample_cost(const Query *query, const Result *result);

#endif
