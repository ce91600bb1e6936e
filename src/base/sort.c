#include "base/sort.h"

enum { FEW = 24, MOST_DIGIT_BITS = 11, SPARSENESS_BITS = 5, MOST_CACHED = 40000 };

static void insertion_sort(Keyed *items, size_t count) {
    for (size_t i = 1; i < count; i++) {
        if (items[i - 1].key <= items[i].key)
            continue;
        const Keyed item = items[i];
        size_t at = i;
        for (; at > 0 && items[at - 1].key > item.key; at--)
            items[at] = items[at - 1];
        items[at] = item;
    }
}

/* Moves the items in the order of one digit, given how many have each value of it. */
static void scatter(Keyed *restrict to, const Keyed *restrict from, size_t count, uint32_t *next,
                    unsigned shift, size_t buckets) {
    for (uint32_t bucket = 0, start = 0; bucket < buckets; bucket++) {
        const uint32_t size = next[bucket];
        next[bucket] = start;
        start += size;
    }
    for (size_t i = 0; i < count; i++)
        to[next[from[i].key >> shift & (buckets - 1)]++] = from[i];
}

/* Sorts by the highest bits that differ, and by enough of them to part most keys. Too many for the
 * cache take one pass, which leaves runs that fit. */
static void distribute(Keyed *items, Keyed *spare, size_t count) {
    uint64_t differing = 0;
    for (size_t i = 1; i < count; i++)
        differing |= items[i].key ^ items[0].key;
    if (!differing)
        return;
    const unsigned top = 64 - leading_zeros(differing), size_bits = 64 - leading_zeros(count);
    const unsigned wanted =
        MIN(top, count > MOST_CACHED ? MOST_DIGIT_BITS : size_bits + SPARSENESS_BITS);
    const unsigned widest = MIN(size_bits + 1, MOST_DIGIT_BITS);
    const unsigned passes = (wanted + widest - 1) / widest;
    const unsigned bits = MIN(widest, (top + passes - 1) / passes);
    const unsigned lowest = top - MIN(top, passes * bits);
    const size_t buckets = (size_t)1 << bits;

    Keyed *from = items, *to = spare;
    for (unsigned pass = 0, shift = lowest; pass < passes; pass++, shift += bits) {
        uint32_t next[1 << MOST_DIGIT_BITS];
        memset(next, 0, buckets * sizeof *next);
        for (size_t i = 0; i < count; i++)
            next[from[i].key >> shift & (buckets - 1)]++;
        scatter(to, from, count, next, shift, buckets);
        Keyed *const last = from;
        from = to;
        to = last;
    }
    if (from != items)
        memcpy(items, from, count * sizeof *items);

    for (size_t i = 0; lowest && i + FEW < count; i++) {
        const uint64_t head = items[i].key >> lowest;
        if (!RARELY(items[i + FEW].key >> lowest == head))
            continue;
        size_t end = i + FEW;
        while (end < count && items[end].key >> lowest == head)
            end++;
        distribute(items + i, spare, end - i);
        i = end - 1;
    }
}

void sort_keyed(Keyed *items, size_t count) {
    if (count > FEW) {
        Keyed *const spare = reallocate(nullptr, count, sizeof *spare);
        distribute(items, spare, count);
        release(spare);
    }
    insertion_sort(items, count);
}

Keyed *sort_numbers(const double *numbers, const double *values, size_t count) {
    Keyed *const items = reallocate(nullptr, count, sizeof *items);
    for (size_t i = 0; i < count; i++)
        items[i] = (Keyed){key_of(numbers[i]), values ? values[i] : 1};
    sort_keyed(items, count);
    return items;
}
