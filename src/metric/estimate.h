/* Chooses the method behind an interval or a test. */
#ifndef CMX_METRIC_ESTIMATE_H
#define CMX_METRIC_ESTIMATE_H

#include "metric/measure.h"
#include "metric/spread.h"

/* To be finished by the caller. */
Spread estimate_spread(const Query *query, Target target);

/* Of ours less the rival's, which merged scores may have left off by `blur`. */
Estimate estimate_delta(const Query *query, Target ours, Target rival, double blur);

#endif
