/* Resorter: sorts the scores of a sliding window, from their order at the last report. Those that
 * have left and come since then are few, so only they need sorting. A zeroed one is empty. */
#ifndef CMX_COUNT_RESORT_H
#define CMX_COUNT_RESORT_H

#include "count/scores.h"

typedef struct {
    double *arrived, *sorted; /* the same scores */
    size_t count;
} ScoreOrder;

typedef LIST(ScoreOrder) Resorter; /* by stream */

/* Changes nothing but the order in which scores wait in their streams. */
void resorter_sort(Resorter *resorter, Scores *scores);
void resorter_free(Resorter *resorter);

#endif
