/* Doubts: what an evaluation shows about input that parsed but may have been misread. */
#ifndef CMX_REPORT_DOUBTS_H
#define CMX_REPORT_DOUBTS_H

#include "report/view.h"

typedef enum {
    SEVERITY_NOTE,
    SEVERITY_TROUBLE, /* the report is printed, and the status is 2 */
    SEVERITY_FATAL,   /* no report makes sense */
} Severity;

typedef struct {
    Severity severity;
    const char *topic; /* the same pointer for doubts that differ only in their details */
    Text message;
    bool is_of_bad_line; /* so --strict and --skip-bad apply */
} Doubt;

typedef struct {
    LIST(Doubt) list;
    Arena arena;
} Doubts;

void doubts_free(Doubts *doubts);

void doubts_collect(Doubts *doubts, const Evaluation *evaluation, const ReportOptions *report,
                    const Conditions *required);

#endif
