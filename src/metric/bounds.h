/* How far the figures of a ranking can be from the truth, given only the ranges of its scores. */
#ifndef CMX_METRIC_BOUNDS_H
#define CMX_METRIC_BOUNDS_H

#include "metric/ranking.h"

/* Sets the errors of a ranking that has its figures. */
void bounds_measure(Ranking *ranking, const Knots *positives, const Knots *negatives,
                    bool whole_weights);

#endif
