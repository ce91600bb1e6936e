/* The rules behind doubts, one file for each thing that may have been misread. */
#ifndef CMX_REPORT_DOUBT_RULES_H
#define CMX_REPORT_DOUBT_RULES_H

#include "base/glyph.h"
#include "report/doubts.h"

/* Fewer records prove nothing. */
enum { SOME_RECORDS = 20 };

/* The distinct labels of one column, or of both. */
typedef struct {
    size_t labels, fractions, numbers;
    Text first;
} LabelCounts;

typedef struct {
    LabelCounts truths, preds, shared, only_preds;
} LabelSurvey;

PRINTF_LIKE(3) void doubt_add(Doubts *doubts, Severity severity, const char *format, ...);

LabelSurvey doubt_survey(const Classes *classes);
void doubt_labels(Doubts *doubts, const Result *all, LabelSurvey survey);
void doubt_scores(Doubts *doubts, const Result *all, LabelSurvey survey);
void doubt_views(Doubts *doubts, const Result *all, const ReportOptions *report);
void doubt_names(Doubts *doubts, const Result *all);

/* Says why a query has no value, if that is not plain from the counts. */
void doubt_query(Doubts *doubts, const Result *all, const Query *query);

#endif
