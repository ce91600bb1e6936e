/* The rules behind doubts, one file for each thing that may have been misread. */
#ifndef CMX_REPORT_DOUBT_RULES_H
#define CMX_REPORT_DOUBT_RULES_H

#include "base/glyph.h"
#include "report/doubts.h"
#include "report/layout.h"

/* Fewer records prove nothing. */
enum { SOME_RECORDS = 20 };

/* The distinct labels of one column, or of both. */
typedef struct {
    size_t labels, numbers;
    size_t undeclared, fractions; /* neither --classes nor a column of --probs explains these */
    Text first;
} LabelCounts;

typedef struct {
    LabelCounts truths, preds, shared, only_preds;
} LabelSurvey;

PRINTF_LIKE(3) void doubt_add(Doubts *doubts, Severity severity, const char *format, ...);

/* For what more records may yet explain. */
static inline Severity doubt_unless_excerpt(const Result *all) {
    return all->context->options->is_excerpt ? SEVERITY_NOTE : SEVERITY_TROUBLE;
}

/* For what leaves no sense in a report, where a live one should go on. */
static inline Severity doubt_refusal(const Result *all) {
    return all->context->options->is_excerpt ? SEVERITY_TROUBLE : SEVERITY_FATAL;
}

LabelSurvey doubt_survey(const Classes *classes);
void doubt_columns(Doubts *doubts, const Result *all, LabelSurvey survey);
void doubt_lines(Doubts *doubts, const Result *all);
void doubt_spellings(Doubts *doubts, const Result *all, LabelSurvey survey);
void doubt_scores(Doubts *doubts, const Result *all, LabelSurvey survey);
void doubt_bounds(Doubts *doubts, const Evaluation *evaluation);
void doubt_views(Doubts *doubts, const Result *all, const ReportOptions *report);
void doubt_without_truth(Doubts *doubts, const Result *all, const ReportOptions *report,
                         const Conditions *required);
void doubt_names(Doubts *doubts, const Result *all);
void doubt_queries(Doubts *doubts, const Result *all, const ReportOptions *report,
                   const Conditions *required);

#endif
