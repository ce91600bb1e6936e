/* What every format does with a table: fetch its rows, and spell its numbers and the time. */
#ifndef CMX_FORMAT_VALUE_H
#define CMX_FORMAT_VALUE_H

#include "base/numeral.h"
#include "format/format.h"

/* Room for any row of the table, for the caller to free. It starts as the first row, if there is
 * one, which tells the columns of numbers from those of text. */
Value *row_buffer(const Table *table);

static inline size_t body_rows(const Table *table) {
    return table->rows - table->footer_rows;
}

static inline size_t body_columns(const Table *table) {
    return table->columns - table->footer_columns;
}

static inline bool has_plot(const Table *table) {
    return table->plot || table->trend;
}

static inline Quotes quotes_of(const Table *table, size_t row) {
    return table->quotes ? table->quotes[row] : (Quotes){};
}

static inline bool is_number(const Value *value) {
    return value->kind != VALUE_BLANK && value->kind != VALUE_TEXT;
}

/* A number as people see it: rounded by its kind, and "-" if it is undefined. */
Numeral value_rounded(const Value *value, int digits);

static inline void add_numeral(Buffer *out, Numeral numeral) {
    /* Copying all of it takes a few moves, where copying `size` bytes would take a call. */
    memcpy(buffer_room(out, sizeof numeral.string), numeral.string, sizeof numeral.string);
    out->size += numeral.size;
}

/* ISO 8601, in UTC, to the millisecond. */
Numeral timestamp(const struct timespec *time);

#endif
