#include "record/store.h"

bool store_fits(const BatchStore *store, const Batch *batch) {
    bool fits = store->score_count == batch->score_count && !store->weights == !batch->weights &&
                !store->rival_scores == !batch->rival_scores &&
                !store->sentences == !batch->sentences && !store->classes == !batch->classes &&
                (!batch->classes ||
                 memcmp(store->classes, batch->classes, batch->score_count * sizeof(Id)) == 0);
    for (size_t field = 0; field < IDS_COUNT; field++)
        fits = fits && !store->ids[field] == !batch->ids[field];
    for (size_t field = 0; field < IDS_RANK; field++)
        fits = fits && !store->lists[field].starts.items == !batch->lists[field].starts;
    return fits || !store->capacity;
}

static void grow(BatchStore *store, const Batch *batch, size_t capacity) {
    store->score_count = batch->score_count;
    for (size_t field = 0; field < IDS_COUNT; field++)
        if (batch->ids[field])
            store->ids[field] = reallocate(store->ids[field], capacity, sizeof(Id));
    if (batch->sentences)
        store->sentences = reallocate(store->sentences, capacity, sizeof(Sentence));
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

/* Lines that have no values get empty lists. */
static void add_lists(ListColumn *column, size_t at, const Batch *batch, Lists lists) {
    for (size_t line = 0; line < batch->count; line++) {
        const size_t length = batch->fate <= FATE_ASIDE ? lists_length(lists, line) : 0;
        Id *const ids = list_column_put(column, at + line, length);
        if (length)
            memcpy(ids, lists_at(lists, line), length * sizeof(Id));
    }
}

void store_add(BatchStore *store, const Batch *batch) {
    assert(store_fits(store, batch));
    const size_t at = store->count, count = batch->count;
    if (at + count > store->capacity)
        grow(store, batch, MAX(at + count, 2 * at));
    for (size_t field = 0; field < IDS_COUNT; field++)
        if (batch->ids[field])
            memcpy(store->ids[field] + at, batch->ids[field], count * sizeof(Id));
    for (size_t field = 0; field < IDS_RANK; field++)
        if (batch->lists[field].starts)
            add_lists(&store->lists[field], at, batch, batch->lists[field]);
    if (batch->sentences)
        memcpy(store->sentences + at, batch->sentences, count * sizeof(Sentence));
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
                   .sentences = store->sentences,
                   .weights = store->weights,
                   .scores = store->scores,
                   .score_count = store->score_count,
                   .score_stride = store->capacity,
                   .rival_scores = store->rival_scores,
                   .classes = store->classes};
    for (size_t field = 0; field < IDS_COUNT; field++)
        batch.ids[field] = store->ids[field];
    for (size_t field = 0; field < IDS_RANK; field++)
        batch.lists[field] = list_column_view(&store->lists[field]);
    return batch;
}

void store_free(BatchStore *store) {
    for (size_t field = 0; field < IDS_COUNT; field++)
        release(store->ids[field]);
    for (size_t field = 0; field < IDS_RANK; field++)
        list_column_free(&store->lists[field]);
    release(store->sentences);
    release(store->classes);
    release(store->weights);
    release(store->scores);
    release(store->rival_scores);
    *store = (BatchStore){};
}
