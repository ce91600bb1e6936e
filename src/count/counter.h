/* Counter: the last stage, which adds batches to a tally or keeps them in a journal. */
#ifndef CMX_COUNT_COUNTER_H
#define CMX_COUNT_COUNTER_H

#include "count/journal.h"
#include "record/stage.h"

typedef struct {
    Stage stage;
    bool is_journaled; /* the tally then only gives out ids */
    Tally tally;
    Journal journal;
    uint64_t records, bad; /* since the start of the run */
} Counter;

void counter_init(Counter *counter, TallySetup setup, bool is_journaled);
void counter_free(Counter *counter);

/* Hands over the tally and the journal, and goes on with empty ones and a new vocabulary. */
void counter_detach(Counter *counter, Tally *tally, Journal *journal);

/* Moves all that `other` has counted here. */
void counter_absorb(Counter *counter, Counter *other);

#endif
