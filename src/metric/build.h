/* The way from a tally to results. Nothing after this sees a tally. */
#ifndef CMX_METRIC_BUILD_H
#define CMX_METRIC_BUILD_H

#include "count/tally.h"
#include "metric/evaluation.h"

/* A large matrix may read the settled tally's cells, so free the evaluation before they change. */
Evaluation evaluation_build(const Tally *tally, const MetricOptions *options);

#endif
