/* BatchStore: a growing copy of batches that have the same fields. A zeroed one is empty. */
#ifndef CMX_RECORD_STORE_H
#define CMX_RECORD_STORE_H

#include "record/list_column.h"

typedef struct {
    size_t count, capacity, score_count;
    Id *ids[IDS_COUNT], *classes;
    ListColumn lists[IDS_RANK];
    Sentence *sentences;
    double *weights, *scores, *rival_scores;
} BatchStore;

bool store_fits(const BatchStore *store, const Batch *batch);
void store_add(BatchStore *store, const Batch *batch);

/* All of it, as records that came once. */
Batch store_batch(const BatchStore *store);
void store_free(BatchStore *store);

#endif
