/* Rows: a block of whole records as runs of raw fields, one column for each field of the layout.
 * Every line of the block is in exactly one row, blank lines and comments too. One that fails a
 * filter has FAULT_UNWANTED, and its fields can still be read.
 *
 * Ignored lines among the others break a run into tiny batches. So a caller that needs only their
 * number may set `sheds` after rows_start, and most of them are then counted in `shed` instead. */
#ifndef CMX_SCAN_ROWS_H
#define CMX_SCAN_ROWS_H

#include "scan/fault.h"
#include "scan/filter.h"

typedef struct {
    const Layout *layout;
    void *parser; /* the syntax's own */
    Text text;
    size_t next; /* where the next run starts in `text` */

    size_t count;
    const char *base;
    const Cut *cuts;
    size_t stride;
    const Fault *faults; /* or null, if the rows lie in `cuts` as they were split */
    bool has_faults;

    uint64_t inner_lines; /* the lines so far that did not start a row */
    uint64_t met;         /* with keys, a bit for each field that some row has had */

    bool sheds;
    size_t shed;

    FilterTest *tests; /* by filter */
    Cuts packed, sifted;
    Fault packed_faults[MOST_ROWS];
} Rows;

void rows_init(Rows *rows, const Layout *layout);
void rows_free(Rows *rows);

/* `text` is followed by PADDING. */
void rows_start(Rows *rows, Text text);

/* Makes sure that there are rows. False at the end of the text. */
bool rows_fill(Rows *rows);

/* Drops the first rows. */
void rows_consume(Rows *rows, size_t count);

Column rows_column(const Rows *rows, size_t field);
Text rows_line(const Rows *rows, size_t row);

static inline Fault rows_fault(const Rows *rows, size_t row) {
    return rows->faults ? rows->faults[row] : FAULT_NONE;
}

/* A bit for each filter that a row fails for want of its field, or 0 if it fails one otherwise. */
uint8_t rows_lacked_filters(Rows *rows, size_t row);

static inline uint64_t rows_field_bit(size_t field) {
    return UINT64_C(1) << MIN(field, 63);
}

/* For the syntaxes, whose rows have about this many fields in all. */
enum { ROWS_FIELDS = 4096, FEWEST_ROWS = 32 };

/* How many rows a run may have where each has its fields listed. */
static inline size_t rows_most_keyed(const Rows *rows) {
    return MIN(BATCH_ROWS, FEWEST_ROWS + ROWS_FIELDS / layout_field_count(rows->layout));
}

/* Makes room for rows whose fields are listed one by one. */
void rows_begin_packing(Rows *rows, size_t most);

/* Such a row holds the start and end of its line, and then of each field. */
enum { LINE_CUTS = 2 };

static inline Cut *rows_packed(const Rows *rows, size_t row) {
    return rows->packed.items + row * rows->stride;
}

/* Gives such a row a fault, and leaves its fields as they are. */
static inline void rows_mark(Rows *rows, size_t row, Fault fault) {
    rows->packed_faults[row] = fault;
    rows->has_faults = true;
}

/* The same, but it empties them. */
void rows_blank(Rows *rows, size_t row, Fault fault);

/* Makes a run of such rows from the next lines, with no field set, and returns their text. */
Text rows_pack_lines(Rows *rows);

/* Adds such a row, and returns where the two cuts of each field go. With a fault they start empty.
 */
static inline Cut *rows_pack(Rows *rows, Cut start, Cut end, Fault fault) {
    Cut *const row = rows_packed(rows, rows->count);
    rows->packed_faults[rows->count++] = FAULT_NONE;
    row[0] = start;
    row[1] = end;
    if (RARELY(fault))
        rows_blank(rows, rows->count - 1, fault);
    return row + LINE_CUTS;
}

#endif
