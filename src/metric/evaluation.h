/* Evaluation: the results behind one report, for all records and for each group. */
#ifndef CMX_METRIC_EVALUATION_H
#define CMX_METRIC_EVALUATION_H

#include "metric/result.h"

typedef LIST(Result) Results;

typedef struct Evaluation {
    ResultContext *context;
    Result all;
    Results groups;       /* those that have records, in natural order */
    Results empty_groups; /* those whose lines were all left out */
    struct Evaluation
        *rival; /* which holds the rivals of these results, and is read through them */
} Evaluation;

void evaluation_free(Evaluation *evaluation);

#endif
