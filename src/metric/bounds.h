/* How far the figures of a ranking can be from the truth, given only the ranges of its scores. */
#ifndef CMX_METRIC_BOUNDS_H
#define CMX_METRIC_BOUNDS_H

#include "metric/ranking.h"

/* Sets the errors of a ranking that has its figures. */
void bounds_measure(Ranking *ranking, const Knots *positives, const Knots *negatives,
                    bool whole_weights);

/* A threshold that was chosen elsewhere, and may not move, can fall inside a cell. This gives the
 * operating point of a ranking that was built from these parts its slack there. */
void bounds_place_threshold(Ranking *ranking, const RankingPart *parts, size_t count,
                            RankingSetup setup);

bool bounds_have_slack(const CurvePoint *steps, size_t count);

#endif
