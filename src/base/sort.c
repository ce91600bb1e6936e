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

/* Deals by the highest bits that differ, so evenly spread keys take a pass or two, however long. */
static void deal(Keyed *items, Keyed *spare, size_t count) {
    uint64_t differing = 0;
    for (size_t i = 1; i < count; i++)
        differing |= items[i].key ^ items[0].key;
    if (!differing)
        return;
    const unsigned top = 64 - leading_zeros(differing);
    const unsigned bits = MIN(top, MIN(64 - leading_zeros(count), MOST_DIGIT_BITS));
    const unsigned shift = top - bits;
    const size_t piles = (size_t)1 << bits;

    uint32_t next[(1 << MOST_DIGIT_BITS) + 1];
    memset(next, 0, (piles + 1) * sizeof *next);
    for (size_t i = 0; i < count; i++)
        next[(items[i].key >> shift & (piles - 1)) + 1]++;
    for (size_t pile = 1; pile < piles; pile++)
        next[pile] += next[pile - 1];
    for (size_t i = 0; i < count; i++)
        spare[next[items[i].key >> shift & (piles - 1)]++] = items[i];
    memcpy(items, spare, count * sizeof *items);

    for (size_t pile = 0, start = 0; pile < piles; start = next[pile++])
        if (next[pile] - start > FEW)
            deal(items + start, spare, next[pile] - start);
}

void sort_keyed(Keyed *items, size_t count) {
    if (count > FEW) {
        Keyed *const spare = reallocate(NULL, count, sizeof *spare);
        deal(items, spare, count);
        release(spare);
    }
    insertion_sort(items, count);
}
