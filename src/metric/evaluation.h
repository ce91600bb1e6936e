/* Evaluation: the results behind one report, for all records and for each group. */
#ifndef CMX_METRIC_EVALUATION_H
#define CMX_METRIC_EVALUATION_H

#include "metric/result.h"

typedef struct {
    ResultContext *context;
    Result all;
    LIST(Result) groups; /* those that have records, in natural order */
} Evaluation;

void evaluation_free(Evaluation *evaluation);

#endif
