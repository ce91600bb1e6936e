/* Backlog: the lines of a rival that have been counted, and are yet to meet ours. They keep the ids
 * of the rival's own vocabulary. A zeroed one is empty. */
#ifndef CMX_RECORD_BACKLOG_H
#define CMX_RECORD_BACKLOG_H

#include "base/buffer.h"
#include "record/list_column.h"
#include "scan/column.h"

/* Which fields a record has, as far as pairing goes. */
typedef enum {
    SHAPE_LABEL = 1,
    SHAPE_SCORE = 2, /* one, for the positive class */
    SHAPE_GROUP = 4,
    SHAPE_WEIGHT = 8,
    SHAPE_LISTS = 16, /* of truths and of predictions, in place of labels */
} Shape;

typedef struct {
    Fate fate;
    unsigned shape;
    size_t count;
    size_t first; /* of its records in the columns */
} BacklogRun;

typedef struct {
    LIST(BacklogRun) runs;
    size_t records, capacity;
    Id *truths, *preds, *groups;
    ListColumn truth_lists, pred_lists;
    double *scores, *weights;
    size_t *id_starts; /* in `id_bytes`; there is one more than records */
    Buffer id_bytes;
    size_t run, served; /* the next line */
} Backlog;

void backlog_free(Backlog *backlog);
void backlog_clear(Backlog *backlog);

/* Only records keep their values. `ids` is null where lines pair by position. */
void backlog_add(Backlog *backlog, const Batch *batch, unsigned shape, const Text *ids);

static inline bool backlog_is_empty(const Backlog *backlog) {
    return backlog->run == backlog->runs.count;
}

/* The next lines that share a fate and a shape: at least one, and at most `most`. */
Batch backlog_peek(const Backlog *backlog, size_t most);
void backlog_consume(Backlog *backlog, size_t count);

/* Of a record in a batch that was peeked at. */
static inline Text backlog_id(const Backlog *backlog, const Batch *batch, size_t line) {
    const size_t *const starts = backlog->id_starts + batch->row + line;
    return (Text){backlog->id_bytes.bytes + starts[0], starts[1] - starts[0]};
}

/* How many of its leading records have these ids. An empty id matches nothing. */
size_t backlog_count_in_step(const Backlog *backlog, const Batch *batch, const Text *ids);

/* The same for raw fields, from `row` on, as far as they are spelt as the ids are. */
size_t backlog_count_spelt_alike(const Backlog *backlog, const Batch *batch, Column column,
                                 size_t row);

#endif
