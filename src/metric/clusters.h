/* Clusters: the bootstrap of whole sets and sentences, whose labels and spans are not independent.
 */
#ifndef CMX_METRIC_CLUSTERS_H
#define CMX_METRIC_CLUSTERS_H

#include "metric/measure.h"
#include "metric/spread.h"

/* Gives its shape and its steps to a spread that has its value. Two targets are paired. */
void clusters_shape(Spread *spread, const Query *query, const Target *targets, size_t count);

#endif
