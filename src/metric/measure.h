/* A query's plain value: its metric and average, whatever its subject and bound. */
#ifndef CMX_METRIC_MEASURE_H
#define CMX_METRIC_MEASURE_H

#include "metric/query.h"

/* What is measured. The entry matters only to a per-class metric with no average. */
typedef struct {
    const Result *result; /* null if there is no such class or rival */
    size_t entry;
} Target;

Target measure_target(const Query *query, const Result *result);

/* The rival's counterpart of our `entry`, found by its name. */
Target measure_rival(const Query *query, const Result *result, size_t entry);

MetricInput measure_input(const Result *result, size_t entry);

/* NaN if undefined. */
double measure_value(const Query *query, Target target);

#endif
