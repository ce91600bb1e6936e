/* Pairs: numbers distinct pairs of ids from 0, in order of arrival. A zeroed one is empty. */
#ifndef CMX_BASE_PAIRS_H
#define CMX_BASE_PAIRS_H

#include "base/dictionary.h"

typedef struct {
    Id first, second;
} Pair;

typedef struct {
    LIST(Pair) list; /* by id */
    Id *slots;
    size_t slot_count;
} Pairs;

Id pairs_intern(Pairs *pairs, Id first, Id second);
void pairs_free(Pairs *pairs);

#endif
