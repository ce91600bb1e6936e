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
    LIST(Passage) quotes; /* with --examples, one for each line of the stores */
    Arena words;          /* of the quotes */
    size_t count;         /* of records */
} Journal;

/* The records of spans are their tokens, though a sentence is never cut. */
size_t journal_records(const Batch *batch);

/* Without a rival, asides lose their scores, so that a flood of them takes no room. */
void journal_add(Journal *journal, const Batch *batch, const TallySetup *setup);

/* Counts what came after the first `skipped` records into the tally that gave out their ids. */
void journal_replay(const Journal *journal, size_t skipped, Tally *tally);
void journal_free(Journal *journal);

#endif
