#include "record/store.h"

bool store_fits(const BatchStore *store, const Batch *batch) {
    bool fits = store->score_count == batch->score_count && !store->weights == !batch->weights &&
                !store->rival_scores == !batch->rival_scores &&
                !store->classes == !batch->classes &&
                (!batch->classes ||
                 memcmp(store->classes, batch->classes, batch->score_count * sizeof(Id)) == 0);
    for (size_t field = 0; field < IDS_COUNT; field++)
        fits = fits && !store->ids[field] == !batch->ids[field];
    return fits || !store->capacity;
}

static void grow(BatchStore *store, const Batch *batch, size_t capacity) {
    store->score_count = batch->score_count;
    for (size_t field = 0; field < IDS_COUNT; field++)
        if (batch->ids[field])
            store->ids[field] = reallocate(store->ids[field], capacity, sizeof(Id));
    if (batch->weights)
        store->weights = reallocate(store->weights, capacity, sizeof(double));
    if (batch->rival_scores)
        store->rival_scores = reallocate(store->rival_scores, capacity, sizeof(double));
    if (batch->scores)
        store->scores = reallocate(store->scores, capacity, store->score_count * sizeof(double));
    if (batch->classes && !store->classes)
        store->classes = memcpy(allocate(batch->score_count, sizeof(Id)), batch->classes,
                                batch->score_count * sizeof(Id));
    for (size_t column = store->score_count; column-- > 1;)
        memmove(store->scores + column * capacity, store->scores + column * store->capacity,
                store->count * sizeof(double));
    store->capacity = capacity;
}

void store_add(BatchStore *store, const Batch *batch) {
    assert(store_fits(store, batch));
    const size_t at = store->count, count = batch->count;
    if (at + count > store->capacity)
        grow(store, batch, MAX(at + count, 2 * at));
    for (size_t field = 0; field < IDS_COUNT; field++)
        if (batch->ids[field])
            memcpy(store->ids[field] + at, batch->ids[field], count * sizeof(Id));
    if (batch->weights)
        memcpy(store->weights + at, batch->weights, count * sizeof(double));
    if (batch->rival_scores)
        memcpy(store->rival_scores + at, batch->rival_scores, count * sizeof(double));
    for (size_t column = 0; column < store->score_count; column++)
        memcpy(store->scores + column * store->capacity + at, batch_scores(batch, column),
               count * sizeof(double));
    store->count += count;
}

Batch store_batch(const BatchStore *store) {
    Batch batch = {FATE_RECORD,
                   store->count,
                   1,
                   .weights = store->weights,
                   .scores = store->scores,
                   .score_count = store->score_count,
                   .score_stride = store->capacity,
                   .rival_scores = store->rival_scores,
                   .classes = store->classes};
    for (size_t field = 0; field < IDS_COUNT; field++)
        batch.ids[field] = store->ids[field];
    return batch;
}

void store_free(BatchStore *store) {
    for (size_t field = 0; field < IDS_COUNT; field++)
        release(store->ids[field]);
    release(store->classes);
    release(store->weights);
    release(store->scores);
    release(store->rival_scores);
    *store = (BatchStore){0};
}
