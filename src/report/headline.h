/* The metrics that stand for a result, where there is room for few. */
#ifndef CMX_REPORT_HEADLINE_H
#define CMX_REPORT_HEADLINE_H

#include "report/section.h"

/* The positive class's f1, else macro_f1. */
const char *headline_f1(const Result *all);

/* What is followed over time: accuracy, or with no labels roc_auc, or with no truth drift. */
const char *headline_over_time(const Result *all);

/* What models are ranked by: the area under their curve if both have one, else that F1. */
const char *headline_of_models(const Result *all);

/* Whether an interval that nobody asked for is worth its time. */
bool headline_is_affordable(const Query *query, const Result *result);

/* Whether there are only predictions, so that drift is all there is to say. */
bool headline_lacks_truth(const Result *all);

#endif
