/* The order of rows that --sort asks for. */
#ifndef CMX_REPORT_ORDER_H
#define CMX_REPORT_ORDER_H

#include "base/sort.h"
#include "metric/evaluation.h"
#include "metric/query.h"

/* These give the numbers of the rows, as the values of an array for the caller to release: the
 * worst by `sort` first, or if `reversed` the best, and either way the undefined last. With no
 * metric, the order stays. */
Keyed *order_classes(const Result *result, const Query *sort, bool reversed);
Keyed *order_groups(const Results *groups, const Query *sort, bool reversed);

#endif
