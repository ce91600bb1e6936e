/* The metrics that stand for a result, where there is room for few. */
#ifndef CMX_REPORT_HEADLINE_H
#define CMX_REPORT_HEADLINE_H

#include "report/section.h"

/* Whether the report is about the positive class. Among sets and spans, -P only names a class. */
bool headline_is_positive(const Result *all);

/* That class's f1, else the layout's. */
const char *headline_f1(const Result *all);

/* What models are ranked by: the area under their curve if both have one, else that F1. */
const char *headline_of_models(const Result *all);

/* Whether an interval that nobody asked for is worth its time. */
bool headline_is_affordable(const Query *query, const Result *result);

/* Whether there are only predictions, so that drift is all there is to say. */
bool headline_is_drift(const SectionBuilder *section);

#endif
