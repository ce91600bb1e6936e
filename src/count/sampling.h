/* Offers the records of a batch to a tally's examples. */
#ifndef CMX_COUNT_SAMPLING_H
#define CMX_COUNT_SAMPLING_H

#include "count/tally.h"

/* Does nothing for lines that can no longer be quoted. */
void sampling_offer(Tally *tally, const Batch *batch);

#endif
