/* Journal: records kept one by one, so that the latest of them can be counted on their own. A
 * zeroed one is empty. */
#ifndef CMX_COUNT_JOURNAL_H
#define CMX_COUNT_JOURNAL_H

#include "base/buffer.h"
#include "count/tally.h"

/* Records that have the same fields. */
typedef struct {
    size_t count, score_count, score_stride;
    Buffer truths, preds, groups, versus, weights, classes;
    double *scores;
} Chapter;

typedef struct {
    size_t position; /* records before it */
    Aside aside;
} Margin;

typedef struct {
    LIST(Chapter) chapters;
    LIST(Margin) margins;
    size_t count;
} Journal;

void journal_add(Journal *journal, Records records);
void journal_add_aside(Journal *journal, Aside aside);

/* Counts what came after the first `skipped` records into the tally that gave out their ids. */
void journal_replay(const Journal *journal, size_t skipped, Tally *tally);

size_t journal_bytes(const Journal *journal);
void journal_free(Journal *journal);

#endif
