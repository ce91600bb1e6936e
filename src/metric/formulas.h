/* The formulas of the metrics that take more than a line. */
#ifndef CMX_METRIC_FORMULAS_H
#define CMX_METRIC_FORMULAS_H

#include "metric/registry.h"

double formula_correct(const Result *result);
double formula_wrong(const Result *result);
double formula_cost(const MetricInput *input);

/* Penalties. */
double formula_cell_cost(const Result *result, size_t truth, size_t pred);
double formula_distance(const Result *result, size_t truth, size_t pred);
double formula_squared_distance(const Result *result, size_t truth, size_t pred);
double formula_absolute_error(const Result *result, size_t truth, size_t pred);

Ratio formula_mae(const MetricInput *input);
Ratio formula_hamming_loss(const MetricInput *input);
Ratio formula_samples_precision(const MetricInput *input);
Ratio formula_samples_recall(const MetricInput *input);
Ratio formula_samples_f1(const MetricInput *input);
Ratio formula_samples_jaccard(const MetricInput *input);
Ratio formula_balanced_accuracy(const MetricInput *input);
Ratio formula_mcc(const MetricInput *input);
Ratio formula_kappa(const MetricInput *input);
Ratio formula_kappa_linear(const MetricInput *input);
Ratio formula_kappa_quadratic(const MetricInput *input);
Ratio formula_brier(const MetricInput *input);
Ratio formula_log_loss(const MetricInput *input);
Ratio formula_ece(const MetricInput *input);
Ratio formula_top_ece(const MetricInput *input);

#endif
