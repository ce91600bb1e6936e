/* The sampling variance of average precision. */
#ifndef CMX_METRIC_PRECISION_H
#define CMX_METRIC_PRECISION_H

#include "metric/ranking.h"

/* What a bootstrap of the records tends to: the sum of the squares of their influences. */
double precision_variance(CurvePoints steps, double average_precision);

#endif
