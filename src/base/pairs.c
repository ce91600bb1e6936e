#include "base/pairs.h"

#include "base/hash.h"

ALWAYS_INLINE Id *slot_for(const Pairs *pairs, Pair pair) {
    for (size_t at = (size_t)(hash_word((uint64_t)pair.first << 32 | pair.second) >> 32);; at++) {
        Id *const slot = &pairs->slots[at & (pairs->slot_count - 1)];
        if (*slot == NO_ID || memcmp(&pairs->list.items[*slot], &pair, sizeof pair) == 0)
            return slot;
    }
}

static Id *vacant_ids(size_t count) {
    return memset(allocate(count, sizeof(Id)), 0xFF, count * sizeof(Id));
}

NEVER_INLINE void grow(Pairs *pairs) {
    pairs->slot_count = MAX(1024, 4 * pairs->slot_count);
    release(pairs->slots);
    pairs->slots = vacant_ids(pairs->slot_count);
    for (Id id = 0; id < pairs->list.count; id++)
        *slot_for(pairs, pairs->list.items[id]) = id;
}

static uint64_t side_for(Id highest) {
    uint64_t side = 1;
    while (side <= highest)
        side *= 2;
    return side;
}

/* The grid stays as it is where a larger one would be mostly empty. */
static void widen_grid(Pairs *pairs) {
    enum { CELLS_PER_PAIR = 16, MOST_CELLS = 1 << 18 };
    const size_t most = MIN(CELLS_PER_PAIR * pairs->list.count, MOST_CELLS);
    if ((uint64_t)pairs->highest.first * pairs->highest.second >= most)
        return;
    const uint64_t height = side_for(pairs->highest.first), width = side_for(pairs->highest.second);
    if (height * width > most)
        return;
    pairs->height = (Id)height;
    pairs->width = (Id)width;
    release(pairs->grid);
    pairs->grid = vacant_ids((size_t)(height * width));
    for (Id id = 0; id < pairs->list.count; id++)
        pairs->grid[pairs->list.items[id].first * width + pairs->list.items[id].second] = id;
}

NEVER_INLINE void add(Pairs *pairs, Pair pair) {
    const Id id = (Id)pairs->list.count;
    APPEND(pairs->list) = pair;
    pairs->highest =
        (Pair){MAX(pairs->highest.first, pair.first), MAX(pairs->highest.second, pair.second)};
    if (pair.first < pairs->height && pair.second < pairs->width)
        pairs->grid[pair.first * pairs->width + pair.second] = id;
    if (pairs->highest.first >= pairs->height || pairs->highest.second >= pairs->width)
        widen_grid(pairs);
}

Id pairs_intern_slowly(Pairs *pairs, Pair pair) {
    if (RARELY(3 * pairs->list.count >= pairs->slot_count))
        grow(pairs);
    Id *const slot = slot_for(pairs, pair);
    if (RARELY(*slot == NO_ID)) {
        *slot = (Id)pairs->list.count;
        add(pairs, pair);
    }
    return *slot;
}

void pairs_free(Pairs *pairs) {
    release(pairs->list.items);
    release(pairs->slots);
    release(pairs->grid);
    *pairs = (Pairs){};
}
