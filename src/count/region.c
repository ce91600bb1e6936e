#include "count/region.h"

#include "base/wide.h"

#include <math.h>

enum { LANES = 8 };

static size_t weight_count(const Region *region) {
    return region->weight_mask + (size_t)1;
}

/* Those of a direct region come in order. */
static Keyed *copy_cells(const Region *region) {
    const Region own = *region;
    Keyed *const cells = reallocate(nullptr, own.used, sizeof *cells);
    for (size_t i = 0, count = 0; count < own.used; i++) {
        const Keyed cell = own.is_hashed
                               ? own.slots[i]
                               : (Keyed){(own.prefix >> own.dropped_bits) + i, own.weights[i]};
        assert(own.is_hashed || !own.ticks[i]);
        cells[count] = cell;
        count += bits_of(cell.value) != 0;
    }
    return cells;
}

Keyed *region_cells(const Region *region) {
    Keyed *const cells = copy_cells(region);
    if (region->is_hashed)
        sort_keyed(cells, region->used);
    return cells;
}

ALWAYS_INLINE void join_ticks(double *restrict weights, const uint16_t *restrict ticks,
                              size_t count, uint32_t *used) {
    uint64_t filled = 0;
    for (size_t i = 0; i < count; i++) {
        weights[i] += ticks[i];
        filled += bits_of(weights[i]) != 0;
    }
    *used = (uint32_t)filled;
}

BUILD_TWICE(recount, join_ticks,
            (double *weights, const uint16_t *ticks, size_t count, uint32_t *used),
            (weights, ticks, count, used))

void region_recount(Region *region) {
    uint32_t filled;
    recount(region->weights, region->ticks, weight_count(region), &filled);
    memset(region->ticks, 0, weight_count(region) * sizeof *region->ticks);
    region->used = region->is_hashed ? region->used : filled;
}

ALWAYS_INLINE void weigh_in_lanes(const double *weights, size_t count, RegionWeight *weight) {
    double totals[LANES] = {}, heaviest[LANES] = {};
    for (size_t at = 0; at + LANES <= count; at += LANES)
        for (size_t lane = 0; lane < LANES; lane++) {
            totals[lane] += weights[at + lane];
            heaviest[lane] = MAX(weights[at + lane], heaviest[lane]);
        }
    for (size_t lane = 0; lane < LANES; lane++) {
        const double rest = lane < count % LANES ? weights[count - 1 - lane] : 0;
        weight->total += totals[lane] + rest;
        weight->heaviest = MAX(MAX(heaviest[lane], rest), weight->heaviest);
    }
}

BUILD_TWICE(weigh, weigh_in_lanes, (const double *weights, size_t count, RegionWeight *weight),
            (weights, count, weight))

RegionWeight region_weigh(const Region *region) {
    RegionWeight weight = {};
    weigh(region->weights, weight_count(region), &weight);
    return weight;
}

/* There must be room for the cell. */
ALWAYS_INLINE void put_in_slot(Region *region, uint64_t cell, double weight) {
    Keyed *slot = region_home(region, cell);
    while (slot->key != cell && slot->key)
        slot = &region->slots[(size_t)(slot + 1 - region->slots) & region->slot_mask];
    region->used += !slot->key;
    slot->key = cell;
    region_add_to_slot(region, slot, weight);
}

ALWAYS_INLINE void put(Region *region, uint64_t cell, double weight) {
    region_add_directly(region, cell, weight);
    if (region->is_hashed)
        put_in_slot(region, cell, weight);
}

void region_free(Region *region) {
    release(region->weights);
    release(region->ticks);
    release(region->slots);
    release(region->dropped);
    release(region->slot_dropped);
    region->dropped = region->slot_dropped = nullptr;
}

void region_reshape(Region *region, unsigned dropped_bits, size_t count) {
    assert(dropped_bits >= region->dropped_bits && dropped_bits <= region->key_bits);
    if (region->weights)
        region_recount(region);
    const Region old = *region;
    Keyed *const cells = copy_cells(region);
    const unsigned possible = region->key_bits - dropped_bits;
    const unsigned bits = 64 - leading_zeros(count + count / 2 + 4);
    region_free(region);
    region->dropped_bits = (unsigned char)dropped_bits;
    region->is_hashed = possible > bits + 1;
    region->weight_mask = region->is_hashed ? 0 : UINT32_MAX >> 1 >> (31 - possible);
    region->weights = allocate(region->weight_mask + (size_t)1, sizeof *region->weights);
    region->ticks = allocate(region->weight_mask + (size_t)1, sizeof *region->ticks);
    region->slot_shift = (unsigned char)(64 - bits);
    region->slot_mask = UINT32_MAX >> (32 - bits);
    region->slots =
        region->is_hashed ? allocate(((size_t)1 << bits) + 1, sizeof *region->slots) : nullptr;
    region->used = 0;
    for (size_t i = 0; i < old.used; i++)
        put(region, cells[i].key >> (dropped_bits - old.dropped_bits), cells[i].value);
    region_recount(region);
    release(cells);
}

Region region_for(uint64_t key) {
    const unsigned bits = region_key_bits(key);
    Region region = {
        .prefix = key >> bits << bits, .key_bits = (unsigned char)bits, .is_hashed = true};
    region_reshape(&region, 0, 2);
    return region;
}

void region_make_room(Region *region, size_t more) {
    if (region->is_hashed && region->used + more > region->slot_mask / 4 * 3)
        region_reshape(region, region->dropped_bits, region->used + more);
}

void region_add(Region *region, uint64_t cell, double weight) {
    region_make_room(region, 1);
    put(region, cell, weight);
}

void region_add_keys(Region *region, const Keyed *keys, size_t count) {
    for (size_t i = 0; i < count; i++)
        put(region, keys[i].key >> region->dropped_bits, keys[i].value);
}

unsigned region_bits_to_drop(const Keyed *cells, size_t *count, size_t cap) {
    size_t parted_by[64] = {}; /* neighbours, by the highest bit in which they differ */
    for (size_t i = 1; i < *count; i++)
        parted_by[63 - leading_zeros(cells[i - 1].key ^ cells[i].key)]++;
    unsigned bits = 0;
    while (*count > cap)
        *count -= parted_by[bits++];
    return bits;
}

bool region_is_sound(unsigned dropped_bits, uint64_t low, uint64_t high, uint64_t other) {
    return dropped_bits <= region_key_bits(low) && low <= high &&
           low >> dropped_bits == high >> dropped_bits &&
           region_number(low) == region_number(other) &&
           (isfinite(number_of(low)) || (isinf(number_of(low)) && !dropped_bits));
}
