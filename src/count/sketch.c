#include "count/sketch.h"

#include "base/sum.h"
#include "base/wide.h"

#include <math.h>

enum {
    MANTISSA_BITS = 52,
    RECENT_BITS = 11,
    RUN = 256,
    HALF = 0xBFE /* the top bits of 0.5's key */
};

/* Between 0.5 and 1, how many ones lead the mantissa: that says how near 1 a score is. It is read
 * off the exponent of the distance from 1, since vectors cannot count bits. */
ALWAYS_INLINE uint64_t nearness(uint64_t key) {
    const double distance = 0x1.fffffffffffffp-1 - double_of(key ^ SIGN_BIT);
    const uint64_t ones = 1021 - (bits_of(MAX(distance, 0x1p-54)) >> MANTISSA_BITS);
    return ones & -(uint64_t)(key >> MANTISSA_BITS == HALF);
}

ALWAYS_INLINE uint64_t tag_for(Id stream, uint64_t key) {
    return (uint64_t)stream << 32 | key >> MANTISSA_BITS << 6 | nearness(key);
}

static unsigned varying_bits(uint64_t key) {
    const unsigned fixed = key >> MANTISSA_BITS == HALF ? (unsigned)nearness(key) + 1 : 0;
    return MANTISSA_BITS - MIN(fixed, MANTISSA_BITS);
}

Id region_stream(const Region *region) {
    return (Id)(region->tag >> 32);
}

uint64_t region_rank(const Region *region) {
    return region->tag & UINT32_MAX;
}

/* Those of a direct region come in order. */
void region_read(const Region *region, Keyed *cells) {
    const Region own = *region;
    for (size_t i = 0, count = 0; count < own.used; i++) {
        const Keyed cell = own.is_hashed
                               ? own.slots[i]
                               : (Keyed){(own.prefix >> own.dropped_bits) + i, own.weights[i]};
        assert(own.is_hashed || !own.ticks[i]); /* it is settled */
        cells[count] = cell;
        count += bits_of(cell.value) != 0;
    }
}

static void recount(Sketch *sketch, Region *region) {
    if (region->is_hashed)
        return;
    const size_t count = region->weight_mask + (size_t)1;
    uint32_t used = 0;
    for (size_t i = 0; i < count; i++) {
        region->weights[i] += region->ticks[i];
        used += region->weights[i] > 0;
    }
    memset(region->ticks, 0, count * sizeof *region->ticks);
    sketch->used += (size_t)used - region->used;
    region->used = used;
}

ALWAYS_INLINE Keyed *home_of(const Region *region, uint64_t cell) {
    return &region->slots[cell * GOLDEN >> region->slot_shift];
}

ALWAYS_INLINE void add_directly(Region *region, uint64_t cell, double weight) {
    const size_t place = cell & region->weight_mask;
    sum_add_in_table(&region->weights[place], weight, &region->dropped, place,
                     region->weight_mask + (size_t)1);
}

ALWAYS_INLINE void add_to_slot(Region *region, Keyed *slot, double weight) {
    sum_add_in_table(&slot->value, weight, &region->dropped, (size_t)(slot - region->slots),
                     region->slot_mask + (size_t)1);
}

/* There must be room for the cell. */
ALWAYS_INLINE void put(Sketch *sketch, Region *region, uint64_t cell, double weight) {
    if (!region->is_hashed) {
        add_directly(region, cell, weight);
        return;
    }
    Keyed *slot = home_of(region, cell);
    while (slot->key != cell && slot->key)
        slot = &region->slots[(size_t)(slot + 1 - region->slots) & region->slot_mask];
    region->used += !slot->key;
    sketch->used += !slot->key;
    slot->key = cell;
    add_to_slot(region, slot, weight);
}

static Keyed *cells_of(Sketch *sketch, Region *region) {
    recount(sketch, region);
    Keyed *const cells = reallocate(NULL, region->used, sizeof *cells);
    region_read(region, cells);
    return cells;
}

static void free_tables(Region *region) {
    release(region->weights);
    release(region->ticks);
    release(region->slots);
    release(region->dropped);
    region->dropped = NULL;
}

/* Gives a region room for `count` cells, and puts its own back, which it frees. */
static void refill(Sketch *sketch, Region *region, Keyed *cells, unsigned dropped_bits,
                   size_t count) {
    const Region old = *region;
    const unsigned possible = region->key_bits - dropped_bits;
    const unsigned bits = 64 - leading_zeros(count + count / 2 + 4);
    free_tables(region);
    region->dropped_bits = (unsigned char)dropped_bits;
    region->is_hashed = possible > bits + 1;
    region->weight_mask = region->is_hashed ? 0 : UINT32_MAX >> 1 >> (31 - possible);
    region->weights = allocate(region->weight_mask + (size_t)1, sizeof *region->weights);
    region->ticks = allocate(region->weight_mask + (size_t)1, sizeof *region->ticks);
    region->slot_shift = (unsigned char)(64 - bits);
    region->slot_mask = UINT32_MAX >> (32 - bits);
    region->slots =
        region->is_hashed ? allocate(((size_t)1 << bits) + 1, sizeof *region->slots) : NULL;
    region->used = 0;
    sketch->used -= old.used;
    for (size_t i = 0; i < old.used; i++)
        put(sketch, region, cells[i].key >> (dropped_bits - old.dropped_bits), cells[i].value);
    recount(sketch, region);
    release(cells);
}

static bool is_crowded(const Region *region, size_t more) {
    return region->is_hashed && region->used + more > region->slot_mask / 4 * 3;
}

NEVER_INLINE void insert(Sketch *sketch, Region *region, uint64_t key, double weight) {
    if (is_crowded(region, 1))
        refill(sketch, region, cells_of(sketch, region), region->dropped_bits, region->used + 1);
    put(sketch, region, key >> region->dropped_bits, weight);
}

NEVER_INLINE Id find_region(Sketch *sketch, uint64_t tag, uint64_t key) {
    const Id id = pairs_intern(&sketch->ids, (Id)(tag >> 32), (Id)tag);
    if (id == sketch->regions.count) {
        const unsigned bits = varying_bits(key);
        APPEND(sketch->regions) = (Region){.tag = tag,
                                           .prefix = key >> bits << bits,
                                           .key_bits = (unsigned char)bits,
                                           .is_hashed = true};
        refill(sketch, &sketch->regions.items[id], NULL, 0, 2);
    }
    return id;
}

/* Whether the cells would still pass the cap with `more` bits dropped. */
static bool still_pass_cap(const Sketch *sketch, const Region *region, const Keyed *cells,
                           unsigned more) {
    const size_t possible = (size_t)1 << (region->key_bits - region->dropped_bits - more);
    bool *const taken = allocate(possible, sizeof *taken);
    size_t count = 0;
    for (size_t i = 0; i < region->used; i++)
        taken[cells[i].key >> more & (possible - 1)] = true;
    for (size_t i = 0; i < possible; i++)
        count += taken[i];
    release(taken);
    return count > sketch->cap;
}

/* Drops the fewest bits that leave at most `cap` cells. */
static void coarsen(Sketch *sketch, Region *region) {
    Keyed *const cells = cells_of(sketch, region);
    const unsigned left = region->key_bits - region->dropped_bits;
    const unsigned safe = left - (63 - leading_zeros(sketch->cap)); /* leaves room for just `cap` */
    if (still_pass_cap(sketch, region, cells, safe - 1)) {          /* as evenly spread scores do */
        refill(sketch, region, cells, region->dropped_bits + safe, sketch->cap);
        return;
    }
    sort_keyed(cells, region->used);
    size_t parted_by[64] = {0}; /* neighbours, by the highest bit in which they differ */
    for (size_t i = 1; i < region->used; i++)
        parted_by[63 - leading_zeros(cells[i - 1].key ^ cells[i].key)]++;
    size_t count = region->used;
    unsigned more = 0;
    while (count > sketch->cap)
        count -= parted_by[more++];
    refill(sketch, region, cells, region->dropped_bits + more, count);
}

/* A region that has dropped bits holds more distinct scores than any cap still to come. */
static uint64_t demand(const Sketch *sketch) {
    uint64_t total = 0;
    for (const Region *region = sketch->regions.items;
         region < sketch->regions.items + sketch->regions.count; region++)
        total += region->dropped_bits ? sketch->cap : MIN(sketch->cap, region->used);
    return total;
}

void sketch_settle(Sketch *sketch) {
    if (!sketch->regions.count)
        return;
    for (size_t i = 0; i < sketch->regions.count; i++)
        recount(sketch, &sketch->regions.items[i]);
    if (!sketch->cap)
        sketch->cap = (size_t)2 << (63 - leading_zeros(sketch->budget));
    while (sketch->cap > 1 && demand(sketch) > sketch->budget)
        sketch->cap /= 2;
    for (size_t i = 0; i < sketch->regions.count; i++)
        if (sketch->regions.items[i].used > sketch->cap)
            coarsen(sketch, &sketch->regions.items[i]);
    sketch->used_after_settling = sketch->used;
    sketch->is_unsettled = false;
}

static void settle_if_due(Sketch *sketch) {
    if (sketch->used > sketch->budget &&
        sketch->used > sketch->used_after_settling + sketch->used_after_settling / 8)
        sketch_settle(sketch);
}

ALWAYS_INLINE Region *region_for(Sketch *sketch, Id *recent, uint64_t tag, uint64_t key) {
    if (RARELY(sketch->regions.items[*recent].tag != tag))
        *recent = find_region(sketch, tag, key);
    return &sketch->regions.items[*recent];
}

/* Works in passes that each do little, so that vectors serve and the cache misses overlap. */
ALWAYS_INLINE void add_run(Sketch *sketch, Id stream, const double *scores, const double *weights,
                           size_t count) {
    uint64_t keys[RUN], tags[RUN], cells[RUN];
    uint32_t guesses[RUN];
    for (size_t i = 0; i < count; i++) {
        keys[i] = key_of(scores[i]);
        tags[i] = tag_for(stream, keys[i]);
        guesses[i] =
            ((uint32_t)tags[i] + (stream << 18)) * (uint32_t)(GOLDEN >> 32) >> (32 - RECENT_BITS);
    }
    Id *const recent = sketch->recent;
    uint32_t rest[RUN];
    size_t rest_count = 0;
    UNROLL_TWICE for (uint32_t i = 0; i < count; i++) {
        Region *const region = region_for(sketch, &recent[guesses[i]], tags[i], keys[i]);
        const uint64_t place = keys[i] >> region->dropped_bits & region->weight_mask;
        if (weights && !region->is_hashed)
            add_directly(region, place, weights[i]);
        else if (!weights && RARELY(!++region->ticks[place]))
            region->weights[place] += UINT16_MAX + 1;
        rest[rest_count] = i;
        rest_count += region->is_hashed;
    }

    Keyed *homes[RUN];
    Region *owners[RUN];
    for (size_t j = 0; j < rest_count; j++) {
        const size_t i = rest[j];
        Region *const region = region_for(sketch, &recent[guesses[i]], tags[i], keys[i]);
        owners[j] = region; /* the first pass made them all, so none moves */
        cells[j] = keys[i] >> region->dropped_bits;
        homes[j] = home_of(region, cells[j]);
        PREFETCH(homes[j]);
    }
    size_t misses = 0;
    for (size_t j = 0; j < rest_count; j++) {
        homes[j] += homes[j]->key != cells[j]; /* the next slot, which at the end is a spare */
        const bool lost = homes[j]->key != cells[j];
        if (!weights)
            homes[j]->value += (const double[]){1, 0}[lost];
        else if (!lost)
            add_to_slot(owners[j], homes[j], weights[rest[j]]);
        rest[misses] = rest[j];
        misses += lost;
    }
    for (const uint32_t *i = rest; i < rest + misses; i++)
        insert(sketch, region_for(sketch, &recent[guesses[*i]], tags[*i], keys[*i]), keys[*i],
               weights ? weights[*i] : 1);
}

ALWAYS_INLINE void add_unweighted(Sketch *sketch, Id stream, const double *scores, size_t count) {
    add_run(sketch, stream, scores, NULL, count);
}

BUILD_TWICE(add_ones, add_unweighted,
            (Sketch * sketch, Id stream, const double *scores, size_t count),
            (sketch, stream, scores, count))

void sketch_add(Sketch *sketch, Id stream, const double *scores, const double *weights,
                size_t count) {
    if (!sketch->recent && count) {
        sketch->recent = allocate(1 << RECENT_BITS, sizeof *sketch->recent);
        find_region(sketch, tag_for(stream, key_of(scores[0])), key_of(scores[0]));
    }
    sketch->is_unsettled |= count > 0;
    for (size_t at = 0; at < count; at += RUN)
        if (weights)
            add_run(sketch, stream, scores + at, weights + at, MIN(RUN, count - at));
        else
            add_ones(sketch, stream, scores + at, MIN(RUN, count - at));
    settle_if_due(sketch);
}

void sketch_add_cells(Sketch *sketch, Id stream, unsigned dropped_bits, const Keyed *cells,
                      size_t count) {
    const uint64_t key = cells[0].key << dropped_bits;
    const Id id = find_region(sketch, tag_for(stream, key), key);
    Region *const region = &sketch->regions.items[id];

    sketch->is_unsettled = true;

    /* The cells come in hash order, which would pile up in a table that is too small. */
    if (dropped_bits > region->dropped_bits || is_crowded(region, count)) {
        Keyed *const own = cells_of(sketch, region);
        refill(sketch, region, own, MAX(dropped_bits, region->dropped_bits), region->used + count);
    }
    for (size_t i = 0; i < count; i++)
        put(sketch, region, cells[i].key >> (region->dropped_bits - dropped_bits), cells[i].value);
    settle_if_due(sketch);
}

bool sketch_cells_are_sound(unsigned dropped_bits, const Keyed *cells, size_t count) {
    bool sound = count && dropped_bits <= MANTISSA_BITS;
    for (size_t i = 0; sound && i < count; i++) {
        const uint64_t key = cells[i].key << dropped_bits;
        const double edge = number_of(key);
        sound = key >> dropped_bits == cells[i].key && dropped_bits <= varying_bits(key) &&
                tag_for(0, key) == tag_for(0, cells[0].key << dropped_bits) &&
                (isfinite(edge) || (isinf(edge) && !dropped_bits)) && cells[i].value > 0;
    }
    return sound;
}

double sketch_edge_below(const Sketch *sketch, double score) {
    assert(!sketch->is_unsettled);
    const uint64_t key = key_of(score);
    unsigned dropped_bits = 0;
    for (size_t i = 0; i < sketch->regions.count; i++)
        if (region_rank(&sketch->regions.items[i]) == tag_for(0, key))
            dropped_bits = MAX(dropped_bits, sketch->regions.items[i].dropped_bits);
    return number_of(key >> dropped_bits << dropped_bits);
}

void sketch_clear(Sketch *sketch) {
    for (size_t i = 0; i < sketch->regions.count; i++)
        free_tables(&sketch->regions.items[i]);
    release(sketch->regions.items);
    release(sketch->recent);
    pairs_free(&sketch->ids);
    *sketch = (Sketch){.budget = sketch->budget};
}
