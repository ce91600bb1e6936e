/* Rows: turns a block of whole records into batches of raw fields, one column per role. */
#ifndef CMX_SCAN_ROWS_H
#define CMX_SCAN_ROWS_H

#include "detect/schema.h"
#include "scan/json.h"
#include "scan/kernel.h"

typedef struct {
    const Layout *layout;
    Text text;
    size_t next; /* where the next batch starts in `text` */

    /* The batch. A bad row has a fault and empty fields. */
    size_t count;
    const char *base;
    const Cut *cuts;
    size_t stride;
    const Fault *faults; /* or NULL, if the rows lie in `cuts` as they were split */

    /* For --truth, to tell whether two files have as many rows, and their empty lines alike. */
    uint64_t given, gaps, gap_digest;

    Cuts split, packed;
    Fault packed_faults[MOST_ROWS];
    Json json;
    Id *nodes; /* by role */
} Rows;

void rows_init(Rows *rows, const Layout *layout);
void rows_free(Rows *rows);

/* `text` is followed by PADDING. */
void rows_start(Rows *rows, Text text);

/* Makes sure that there is a batch. False at the end of the text. */
bool rows_fill(Rows *rows);

/* Drops the first rows of the batch. */
void rows_consume(Rows *rows, size_t count);

Column rows_column(const Rows *rows, size_t role);
Text rows_line(const Rows *rows, size_t row);

static inline Fault rows_fault(const Rows *rows, size_t row) {
    return rows->faults ? rows->faults[row] : FAULT_NONE;
}

#endif
