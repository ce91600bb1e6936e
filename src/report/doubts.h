/* Doubts: what a study shows about input that parsed but may have been misread. */
#ifndef CMX_REPORT_DOUBTS_H
#define CMX_REPORT_DOUBTS_H

#include "base/arena.h"
#include "metric/query.h"

typedef enum {
    SEVERITY_NOTE,
    SEVERITY_TROUBLE, /* the report is printed, and the status is 2 */
    SEVERITY_FATAL,   /* no report makes sense */
} Severity;

typedef struct {
    Severity severity;
    const char *topic; /* the same pointer for remarks that differ only in their details */
    Text message;
    bool is_of_bad_line; /* so --strict and --skip-bad apply */
} Remark;

typedef struct {
    LIST(Remark) list;
    Arena arena;
} Remarks;

PRINTF_LIKE(3) void remark(Remarks *remarks, Severity severity, const char *format, ...);
void remarks_free(Remarks *remarks);

void doubt_study(Remarks *remarks, const Study *study);

/* Says why a query has no value, if that is not plain from the counts. */
void doubt_query(Remarks *remarks, const Study *study, const Query *query);

#endif
