/* Drift: how far a model's predictions lie from its rival's, whether or not they have truths. */
#ifndef CMX_METRIC_DRIFT_H
#define CMX_METRIC_DRIFT_H

#include "metric/rival.h"

/* Fills `predicted` in each result. */
void drift_count_labels(const Model *model);

/* Fills `drift` in each of our results that has a rival. */
void drift_measure(const Model *ours, const Model *rival);

#endif
