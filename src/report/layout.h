/* The table of layouts: what a report shows, and what it calls things, for each kind of case. */
#ifndef CMX_REPORT_LAYOUT_H
#define CMX_REPORT_LAYOUT_H

#include "metric/result.h"

typedef struct {
    const char *one, *many;
} Noun;

/* Lists of metrics are separated by commas. */
typedef struct {
    Noun record, class;
    const char *cases;    /* what is right or wrong as a whole */
    const char *accuracy; /* what it is a share of, where that is not plain */

    const char *f1, *trend;         /* the metrics that stand for a result, and for a time */
    const char *summary, *by_group; /* for people */
    const char *compared, *compared_among_many; /* classes */

    const char *cell;                 /* what one off the diagonal means, where that is not plain */
    const char *row_sum, *column_sum; /* the names of the matrix's margins */
    bool shows_matrix;                /* by default */
    bool has_spurious; /* predictions with no truth, which take a row of the matrix */
} ReportLayout;

const ReportLayout *layout_of(const Result *result);

/* Whether each record has one true label, as the rules about labels assume. */
static inline bool layout_is_plain(const Result *result) {
    return result->context->task->cases == CASE_LABEL;
}

#endif
