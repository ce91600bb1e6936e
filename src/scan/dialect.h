/* Dialects: where records and fields end, and what a field says. This is the general code, which
 * the scan kernels must agree with. */
#ifndef CMX_SCAN_DIALECT_H
#define CMX_SCAN_DIALECT_H

#include "base/buffer.h"
#include "scan/column.h"

typedef enum {
    SYNTAX_LINES,  /* the whole line is the one field */
    SYNTAX_CSV,    /* a quoted field may hold newlines */
    SYNTAX_TABS,   /* a quoted field ends on its line */
    SYNTAX_BLANKS, /* likewise, with runs of blanks between fields */
    SYNTAX_JSON,
} Syntax;

typedef struct {
    Syntax syntax;
    char separator;
    bool counted; /* by uniq -c, so a space ends the first field; no kernel splits this */
} Dialect;

static inline bool dialect_equal(Dialect a, Dialect b) {
    return a.syntax == b.syntax && a.separator == b.separator && a.counted == b.counted;
}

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

/* A raw field without its padding, quotes and escapes. It may lie in `scratch`. */
Text field_text(Dialect dialect, Text raw, Buffer *scratch);

/* Whether a raw field opens a quote that it does not close, where that cannot be meant. */
bool field_is_unclosed(Dialect dialect, Text raw);

/* Whether a line has nothing but blanks and separators. */
bool line_is_empty(Dialect dialect, Text line);

#endif
