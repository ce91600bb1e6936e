/* A stable radix sort of numbers by 64-bit keys, and keys that put doubles in order. */
#ifndef CMX_BASE_SORT_H
#define CMX_BASE_SORT_H

#include "base/hash.h"

typedef struct {
    uint64_t key;
    double value;
} Keyed;

void sort_keyed(Keyed *items, size_t count);

/* The keys of `numbers`, sorted, for the caller to release. `values` is null for ones. */
Keyed *sort_numbers(const double *numbers, const double *values, size_t count);

constexpr uint64_t SIGN_BIT = UINT64_C(1) << 63;

/* Keys rise with their numbers, and -0 has the key of 0. */
ALWAYS_INLINE uint64_t key_of(double number) {
    const uint64_t bits = bits_of(number + 0.0);
    return bits ^ (-(bits >> 63) | SIGN_BIT);
}

ALWAYS_INLINE double number_of(uint64_t key) {
    return double_of(key & SIGN_BIT ? key ^ SIGN_BIT : ~key);
}

#endif
