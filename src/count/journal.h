/* Journal: lines kept one by one, so that the latest records can be counted on their own. A zeroed
 * one is empty. */
#ifndef CMX_COUNT_JOURNAL_H
#define CMX_COUNT_JOURNAL_H

#include "count/tally.h"
#include "record/store.h"

/* Lines between two records that are not records, and are alike. */
typedef struct {
    size_t position; /* records before them */
    Fate fate;
    Id ids[IDS_RANK];
    double weight;
    double score, rival_score; /* or NaN */
    bool has_pred, has_versus;
} JournalAside;

typedef struct {
    LIST(BatchStore) stores;
    LIST(JournalAside) asides;
    size_t count; /* of records */
} Journal;

/* The records of spans are their tokens, though a sentence is never cut. */
size_t journal_records(const Batch *batch);

/* Without `keeps_every_score`, asides lose theirs, so that a flood of them takes no room. */
void journal_add(Journal *journal, const Batch *batch, bool keeps_every_score);

/* Counts what came after the first `skipped` records into the tally that gave out their ids. */
void journal_replay(const Journal *journal, size_t skipped, Tally *tally);
void journal_free(Journal *journal);

#endif
