/* Dialects: where records and fields end, and what a field says. This is the general code, which
 * the scan kernels must agree with. */
#ifndef CMX_SCAN_DIALECT_H
#define CMX_SCAN_DIALECT_H

#include "base/buffer.h"
#include "scan/column.h"

typedef enum {
    SPLIT_LINES,  /* the whole line is the one field */
    SPLIT_CSV,    /* a quoted field may hold newlines */
    SPLIT_TABS,   /* a quoted field ends on its line */
    SPLIT_BLANKS, /* likewise, with runs of blanks between fields */
} Splitting;

typedef struct {
    Splitting splitting;
    char separator;
    bool counted; /* by uniq -c, so a space ends the first field; no kernel splits this */
} Dialect;

static inline bool dialect_equal(Dialect a, Dialect b) {
    return a.splitting == b.splitting && a.separator == b.separator && a.counted == b.counted;
}

#define WHOLE_LINES ((Dialect){SPLIT_LINES, '\n'})
#define BYTE_ORDER_MARK "\xEF\xBB\xBF"

typedef LIST(Cut) Cuts;

/* ' ' means runs of blanks. */
Dialect dialect_of(char separator);

/* Whether `text` starts as uniq -c leaves a line that has other separators than blanks. */
bool is_counted(Dialect dialect, Text text);

/* Sets `cuts` to 0, then the end of each field of the first record, and returns that record's size
 * with its newline. Returns 0 if it is unfinished; when `final`, no quote can close later. */
size_t split_record(Dialect dialect, Text text, bool final, Cuts *cuts);

static inline Text cut_field(const char *record, const Cuts *cuts, size_t index) {
    return column_field((Column){record, cuts->items, cuts->items + 1, 1}, index);
}

/* The size of the whole records that `text` starts with. */
size_t whole_records(Dialect dialect, Text text, bool final);

/* A raw field without its padding, quotes and escapes. It may lie in `scratch`. \N is empty. */
Text field_text(Text raw, Buffer *scratch);

/* Whether a line has nothing but blanks and separators. */
bool line_is_empty(Dialect dialect, Text line);

#endif
