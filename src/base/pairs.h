/* Pairs: numbers distinct pairs of ids from 0, in order of arrival. A zeroed one is empty. */
#ifndef CMX_BASE_PAIRS_H
#define CMX_BASE_PAIRS_H

#include "base/compiler.h"
#include "base/dictionary.h"

typedef struct {
    Id first, second;
} Pair;

typedef struct {
    LIST(Pair) list; /* by id */
    Id *slots;
    size_t slot_count;

    /* Ids are dense, so most sets of pairs fill much of a grid, which takes no hash and no probe.
     */
    Id *grid;
    Id height, width;
    Pair highest;
} Pairs;

Id pairs_intern_slowly(Pairs *pairs, Pair pair);

ALWAYS_INLINE Id pairs_intern(Pairs *pairs, Id first, Id second) {
    const Id id = first < pairs->height && second < pairs->width
                      ? pairs->grid[first * pairs->width + second]
                      : NO_ID;
    return RARELY(id == NO_ID) ? pairs_intern_slowly(pairs, (Pair){first, second}) : id;
}

void pairs_free(Pairs *pairs);

#endif
