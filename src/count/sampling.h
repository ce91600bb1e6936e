/* Offers the records of a batch to a tally's examples. */
#ifndef CMX_COUNT_SAMPLING_H
#define CMX_COUNT_SAMPLING_H

#include "count/tally.h"

/* What an example of line `i` would quote. It borrows from the batch. */
Passage sampling_passage(const Batch *batch, size_t i);

/* Does nothing for lines that can no longer be quoted. */
void sampling_offer(Tally *tally, const Batch *batch);

#endif
