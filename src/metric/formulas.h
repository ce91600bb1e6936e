/* The formulas of the metrics that take more than a line. */
#ifndef CMX_METRIC_FORMULAS_H
#define CMX_METRIC_FORMULAS_H

#include "metric/registry.h"

double correct_records(const Result *result);
double wrong_records(const Result *result);
double total_cost(const Result *result);

Ratio balanced_accuracy(const Subject *subject);
Ratio matthews_correlation(const Subject *subject);
Ratio cohen_kappa(const Subject *subject);
Ratio linear_kappa(const Subject *subject);
Ratio quadratic_kappa(const Subject *subject);
Ratio brier_score(const Subject *subject);
Ratio log_loss(const Subject *subject);
Ratio calibration_error(const Subject *subject);

#endif
