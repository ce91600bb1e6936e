#include "base/sort.h"

enum { FEW = 24, MOST_DIGIT_BITS = 11 };

static void insertion_sort(Keyed *items, size_t count) {
    for (size_t i = 1; i < count; i++) {
        const Keyed item = items[i];
        size_t at = i;
        for (; at > 0 && items[at - 1].key > item.key; at--)
            items[at] = items[at - 1];
        items[at] = item;
    }
}

/* Distributes by the highest bits that differ, so evenly spread keys take a pass or two, however
 * long. */
static void distribute(Keyed *items, Keyed *spare, size_t count) {
    uint64_t differing = 0;
    for (size_t i = 1; i < count; i++)
        differing |= items[i].key ^ items[0].key;
    if (!differing)
        return;
    const unsigned top = 64 - leading_zeros(differing);
    const unsigned bits = MIN(top, MIN(64 - leading_zeros(count), MOST_DIGIT_BITS));
    const unsigned shift = top - bits;
    const size_t buckets = (size_t)1 << bits;

    uint32_t next[(1 << MOST_DIGIT_BITS) + 1];
    memset(next, 0, (buckets + 1) * sizeof *next);
    for (size_t i = 0; i < count; i++)
        next[(items[i].key >> shift & (buckets - 1)) + 1]++;
    for (size_t bucket = 1; bucket < buckets; bucket++)
        next[bucket] += next[bucket - 1];
    for (size_t i = 0; i < count; i++)
        spare[next[items[i].key >> shift & (buckets - 1)]++] = items[i];
    memcpy(items, spare, count * sizeof *items);

    for (size_t bucket = 0, start = 0; bucket < buckets; start = next[bucket++])
        if (next[bucket] - start > FEW)
            distribute(items + start, spare, next[bucket] - start);
}

void sort_keyed(Keyed *items, size_t count) {
    if (count > FEW) {
        Keyed *const spare = reallocate(NULL, count, sizeof *spare);
        distribute(items, spare, count);
        release(spare);
    }
    insertion_sort(items, count);
}

Keyed *sort_numbers(const double *numbers, const double *values, size_t count) {
    Keyed *const items = reallocate(NULL, count, sizeof *items);
    for (size_t i = 0; i < count; i++)
        items[i] = (Keyed){key_of(numbers[i]), values ? values[i] : 1};
    sort_keyed(items, count);
    return items;
}
