/* Region: the cells of the scores that share a sign and an exponent or, between 0.5 and 1, the
 * exponent of 1 - score, so that saturated models stay apart. A cell is a score's key (see key_of)
 * without the bits that its region drops. */
#ifndef CMX_COUNT_REGION_H
#define CMX_COUNT_REGION_H

#include "base/sort.h"
#include "base/sum.h"

enum {
    MANTISSA_BITS = 52,
    HALF_EXPONENT = 0xBFE,
    NEARNESSES = 64,
    REGION_NUMBERS = 4096 + NEARNESSES
};

/* It is direct if every cell that it could hold has its own weight, and hashed otherwise. */
typedef struct {
    uint64_t prefix; /* the bits that all its keys share */
    double *weights; /* if hashed, one for all its cells, so that hot loops need not ask */
    uint16_t *ticks; /* ones that are yet to join the weights; these stay in the cache */
    Keyed *slots;    /* null if direct; cell 0 is vacant */
    double *dropped, *slot_dropped; /* for sum_add_in_table */
    uint32_t weight_mask, slot_mask;
    uint32_t used; /* if direct, as of the last recount */
    unsigned char dropped_bits, key_bits, slot_shift;
    bool is_hashed;
} Region;

/* Between 0.5 and 1, one more than the ones that lead the mantissa, and else 0. It is read off the
 * exponent of the distance from 1, since vectors cannot count bits. */
ALWAYS_INLINE uint64_t region_nearness(uint64_t key) {
    const double distance = 0x1.fffffffffffffp-1 - double_of(key ^ SIGN_BIT);
    const uint64_t ones = 1022 - (bits_of(MAX(distance, 0x1p-54)) >> MANTISSA_BITS);
    return ones & -(uint64_t)(key >> MANTISSA_BITS == HALF_EXPONENT);
}

/* Rises with the keys. */
ALWAYS_INLINE uint32_t region_number(uint64_t key) {
    const uint64_t exponent = key >> MANTISSA_BITS;
    return (uint32_t)(exponent + region_nearness(key) +
                      (NEARNESSES & -(uint64_t)(exponent > HALF_EXPONENT)));
}

static inline unsigned region_key_bits(uint64_t key) {
    const uint64_t fixed = region_nearness(key);
    return (unsigned)(MANTISSA_BITS - MIN(fixed, MANTISSA_BITS));
}

ALWAYS_INLINE Keyed *region_home(const Region *region, uint64_t cell) {
    return &region->slots[cell * GOLDEN >> region->slot_shift];
}

ALWAYS_INLINE void region_add_directly(Region *region, uint64_t cell, double weight) {
    const size_t place = (uint32_t)cell & region->weight_mask;
    sum_add_in_table(&region->weights[place], weight, &region->dropped, place,
                     region->weight_mask + (size_t)1);
}

ALWAYS_INLINE void region_add_to_slot(Region *region, Keyed *slot, double weight) {
    sum_add_in_table(&slot->value, weight, &region->slot_dropped, (size_t)(slot - region->slots),
                     region->slot_mask + (size_t)1);
}

/* An empty one that holds this key. */
Region region_for(uint64_t key);
void region_free(Region *region);

void region_add(Region *region, uint64_t cell, double weight);

/* Adds whole keys, for whose cells there must be room. */
void region_add_keys(Region *region, const Keyed *keys, size_t count);

void region_make_room(Region *region, size_t more);

/* Drops at least as many bits as before, and makes room for `count` cells. */
void region_reshape(Region *region, unsigned dropped_bits, size_t count);

typedef struct {
    double total, heaviest; /* the latter at most */
} RegionWeight;

/* Joins the ticks to the weights, which the two functions after it assert. */
void region_recount(Region *region);
RegionWeight region_weigh(const Region *region);

/* Its `used` cells in rising order, for the caller to release. */
Keyed *region_cells(const Region *region);

/* The fewest bits to drop from sorted, distinct cells to leave at most `cap`. Sets `*count` to
 * what is left. */
unsigned region_bits_to_drop(const Keyed *cells, size_t *count, size_t cap);

/* Whether one region could hold the keys from `low` to `high` as one cell, beside `other`. */
bool region_is_sound(unsigned dropped_bits, uint64_t low, uint64_t high, uint64_t other);

#endif
