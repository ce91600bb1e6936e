#include "base/pairs.h"

#include "base/hash.h"

ALWAYS_INLINE Id *slot_for(const Pairs *pairs, Pair pair) {
    for (size_t at = (size_t)(hash_word((uint64_t)pair.first << 32 | pair.second) >> 32);; at++) {
        Id *const slot = &pairs->slots[at & (pairs->slot_count - 1)];
        if (*slot == NO_ID || memcmp(&pairs->list.items[*slot], &pair, sizeof pair) == 0)
            return slot;
    }
}

NEVER_INLINE void grow(Pairs *pairs) {
    pairs->slot_count = MAX(1024, 4 * pairs->slot_count);
    release(pairs->slots);
    pairs->slots =
        memset(allocate(pairs->slot_count, sizeof(Id)), 0xFF, pairs->slot_count * sizeof(Id));
    for (Id id = 0; id < pairs->list.count; id++)
        *slot_for(pairs, pairs->list.items[id]) = id;
}

Id pairs_intern(Pairs *pairs, Id first, Id second) {
    if (RARELY(3 * pairs->list.count >= pairs->slot_count))
        grow(pairs);
    const Pair pair = {first, second};
    Id *const slot = slot_for(pairs, pair);
    if (RARELY(*slot == NO_ID)) {
        *slot = (Id)pairs->list.count;
        APPEND(pairs->list) = pair;
    }
    return *slot;
}

void pairs_free(Pairs *pairs) {
    release(pairs->list.items);
    release(pairs->slots);
    *pairs = (Pairs){0};
}
