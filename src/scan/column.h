/* Column: one raw field of each of a run of rows, as offsets into the bytes that were read. */
#ifndef CMX_SCAN_COLUMN_H
#define CMX_SCAN_COLUMN_H

#include "base/text_cache.h"

/* Input is followed by this many readable bytes, so that hot loops need not watch for its end. */
enum { PADDING = 128 };

/* Rows come in batches, which a kernel may overfill by the bytes of one STEP. */
enum { BATCH_ROWS = 512, STEP = 64, MOST_ROWS = BATCH_ROWS + STEP };

/* The offset just past a separator or newline, where the next field starts. */
typedef uint32_t Cut;

typedef struct {
    const char *text;
    const Cut *starts, *ends;
    size_t stride; /* cuts per row */
} Column;

ALWAYS_INLINE Text column_field(Column column, size_t row) {
    const Cut start = column.starts[row * column.stride];
    return (Text){column.text + start, column.ends[row * column.stride] - start - 1};
}

/* Looks up `count` fields. Returns whether all were found. */
bool column_recall(Column column, size_t count, const TextCache *cache, Id *ids);

/* The same for a batch's predictions, which are mostly spelt like the `known` truths beside them,
 * and then take their ids. Those that are NO_ID pass for found. */
bool column_recall_beside(Column column, size_t count, const TextCache *cache, Id *ids,
                          Column known, const Id *known_ids);

/* As number_parse, with blanks or quotes allowed around each. Returns whether all were numbers. */
bool column_numbers(Column column, size_t count, double *numbers);

#endif
