#include "count/examples.h"

#include <math.h>

enum { MOST_EXAMPLES = 1 << 16 };

static bool survives(const Examples *examples, uint64_t priority) {
    return priority <= UINT64_MAX >> examples->thinning;
}

/* Without -t the threshold is settled later, as 0 or 0.5, so each side of both keeps scores. */
static Bucket *bucket_for(Examples *examples, const Example *example) {
    const double score = example->score;
    const int side =
        isnan(examples->threshold) ? (score >= 0) + (score >= 0.5) : score >= examples->threshold;
    const Id id = pairs_intern(&examples->ids, example->row,
                               example->pred == NO_ID ? NO_ID - (Id)side : example->pred);
    if (id == examples->buckets.count)
        APPEND(examples->buckets) = (Bucket){};
    return &examples->buckets.items[id];
}

bool examples_want(Examples *examples, const Example *example) {
    if (!survives(examples, example->priority))
        return false;
    const Bucket *const bucket = bucket_for(examples, example);
    if (bucket->count == examples->wanted &&
        example->priority >= bucket->items[bucket->count - 1].priority)
        return false;

    /* A sentence may make the same error twice. */
    for (size_t i = 0; i < bucket->count; i++)
        if (bucket->items[i].priority == example->priority)
            return false;
    return true;
}

static void keep(Examples *examples, Example example) {
    Bucket *const bucket = bucket_for(examples, &example);
    if (bucket->count == examples->wanted) {
        release(bucket->items[--bucket->count].bytes);
        examples->count--;
    }
    size_t at = bucket->count;
    for (APPEND(*bucket) = example; at && bucket->items[at - 1].priority > example.priority; at--)
        bucket->items[at] = bucket->items[at - 1];
    bucket->items[at] = example;
    examples->count++;
}

/* Halving every line's chance bounds the memory, and large cells still keep theirs. */
static void thin(Examples *examples, unsigned thinning) {
    Examples old = *examples;
    *examples = (Examples){.wanted = old.wanted, .threshold = old.threshold, .thinning = thinning};
    for (Bucket *bucket = old.buckets.items;
         bucket && bucket < old.buckets.items + old.buckets.count; bucket++)
        for (size_t i = 0; i < bucket->count && survives(examples, bucket->items[i].priority);
             i++) {
            keep(examples, bucket->items[i]);
            bucket->items[i].bytes = nullptr;
        }
    examples_clear(&old);
}

void examples_add(Examples *examples, Example example, Text line) {
    example.size = MIN(line.size, LONGEST_EXAMPLE);
    example.bytes = memcpy(reallocate(nullptr, example.size, 1), line.bytes, example.size);
    keep(examples, example);
    while (examples->count > MOST_EXAMPLES)
        thin(examples, examples->thinning + 1);
}

void examples_merge(Examples *examples, const Examples *other, const Id *rows,
                    const Id *spellings) {
    if (other->thinning > examples->thinning)
        thin(examples, other->thinning);
    for (size_t id = 0; id < other->buckets.count; id++)
        for (size_t i = 0; i < other->buckets.items[id].count; i++) {
            Example example = other->buckets.items[id].items[i];
            example.row = rows[example.row];
            example.pred = example.pred == NO_ID ? NO_ID : spellings[example.pred];
            if (examples_want(examples, &example))
                examples_add(examples, example, (Text){example.bytes, example.size});
        }
}

void examples_clear(Examples *examples) {
    for (size_t id = 0; id < examples->buckets.count; id++) {
        for (size_t i = 0; i < examples->buckets.items[id].count; i++)
            release(examples->buckets.items[id].items[i].bytes);
        release(examples->buckets.items[id].items);
    }
    release(examples->buckets.items);
    pairs_free(&examples->ids);
    *examples = (Examples){.wanted = examples->wanted, .threshold = examples->threshold};
}
