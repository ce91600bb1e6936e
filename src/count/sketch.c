#include "count/sketch.h"

#include "base/wide.h"
#include "count/splits.h"

enum { RUN = 256 };

NEVER_INLINE Region *add_region(Sketch *sketch, uint64_t key) {
    APPEND(sketch->regions) = region_for(key);
    sketch->places[region_number(key)] = (uint16_t)sketch->regions.count;
    return &sketch->regions.items[sketch->regions.count - 1];
}

ALWAYS_INLINE Region *region_of(Sketch *sketch, uint32_t number, uint64_t key) {
    const size_t place = sketch->places[number];
    return RARELY(!place) ? add_region(sketch, key) : &sketch->regions.items[place - 1];
}

/* A region that has dropped bits holds more distinct scores than any cap still to come. */
static void lower_cap(Sketch *sketch) {
    for (; sketch->cap > 1; sketch->cap /= 2) {
        uint64_t demand = 0;
        for (size_t i = 0; i < sketch->regions.count; i++) {
            const Region *const region = &sketch->regions.items[i];
            demand += region->dropped_bits ? sketch->cap : MIN(sketch->cap, region->used);
        }
        if (demand <= sketch->budget)
            return;
    }
}

/* Sorting spares it growing by steps: more scores can only drop more bits, so the regions take at
 * once the shape that they would come to. */
static void fill_sorted(Sketch *sketch, const double *scores, const double *weights, size_t count) {
    Keyed *const keys = sort_numbers(scores, weights, count);
    size_t distinct = 0;
    for (size_t i = 0; i < count; distinct++) {
        const uint64_t key = keys[i].key;
        Sum weight = {keys[i++].value};
        for (; i < count && keys[i].key == key; i++)
            sum_add(&weight, keys[i].value);
        keys[distinct] = (Keyed){key, sum_value(weight)};
        region_of(sketch, region_number(key), key)->used++;
    }
    lower_cap(sketch);
    const Keyed *next = keys;
    for (size_t i = 0; i < sketch->regions.count; i++) {
        Region *const region = &sketch->regions.items[i];
        const size_t taken = region->used;
        size_t left = taken;
        const unsigned bits = region_bits_to_drop(next, &left, sketch->cap);
        region->used = 0;
        region_reshape(region, bits, left);
        region_add_keys(region, next, taken);
        next += taken;
    }
    release(keys);
}

Sketch *sketch_new(size_t budget, const double *scores, const double *weights, size_t count) {
    Sketch *const sketch = allocate(1, sizeof *sketch);
    sketch->budget = budget;
    sketch->cap = (size_t)2 << (63 - leading_zeros(budget));
    if (count > budget)
        fill_sorted(sketch, scores, weights, count);
    else
        sketch_add(sketch, scores, weights, count);
    return sketch;
}

void sketch_free(Sketch *sketch) {
    if (!sketch)
        return;
    for (size_t i = 0; i < sketch->regions.count; i++)
        region_free(&sketch->regions.items[i]);
    release(sketch->regions.items);
    release(sketch->splits.items);
    release(sketch->unsorted.items);
    release(sketch->points.items);
    release(sketch);
}

/* Works in passes that each do little, so that vectors serve and the cache misses overlap. */
ALWAYS_INLINE void add_run(Sketch *sketch, const double *scores, const double *weights,
                           size_t count) {
    uint64_t keys[RUN], cells[RUN];
    uint32_t numbers[RUN], rest[RUN];
    for (size_t i = 0; i < count; i++) {
        keys[i] = key_of(scores[i]);
        numbers[i] = region_number(keys[i]);
    }
    uint16_t *ticks[RUN];
    size_t rest_count = 0;
    UNROLL_TWICE for (uint32_t i = 0; i < count; i++) {
        Region *const region = region_of(sketch, numbers[i], keys[i]);
        const uint64_t place = keys[i] >> region->dropped_bits & region->weight_mask;
        if (weights)
            region_add_directly(region, place, weights[i]);
        else
            PREFETCH(ticks[i] = &region->ticks[place]);
        rest[rest_count] = i;
        rest_count += region->is_hashed;
    }
    const size_t ones = weights ? 0 : count;
    UNROLL for (size_t i = 0; i < ones; i++) {
        if (RARELY(!++*ticks[i])) {
            const Region *const region = sketch_region(sketch, numbers[i]);
            region->weights[ticks[i] - region->ticks] += UINT16_MAX + 1;
        }
    }

    Keyed *homes[RUN];
    Region *owners[RUN];
    for (size_t j = 0; j < rest_count; j++) {
        owners[j] = &sketch->regions.items[sketch->places[numbers[rest[j]]] - 1];
        cells[j] = keys[rest[j]] >> owners[j]->dropped_bits;
        homes[j] = region_home(owners[j], cells[j]);
        PREFETCH(homes[j]);
    }
    uint32_t lost[RUN];
    size_t lost_count = 0;
    for (uint32_t j = 0; j < rest_count; j++) {
        homes[j] += homes[j]->key != cells[j]; /* the next slot, which at the end is a spare */
        const bool is_lost = homes[j]->key != cells[j];
        if (!weights)
            homes[j]->value += (const double[]){1, 0}[is_lost];
        else if (!is_lost)
            region_add_to_slot(owners[j], homes[j], weights[rest[j]]);
        lost[lost_count] = j;
        lost_count += is_lost;
    }
    /* The first pass gave these to their regions' totals, as adding them will again. */
    for (const uint32_t *j = lost; j < lost + lost_count; j++)
        *owners[*j]->weights -= weights ? weights[rest[*j]] : 1;
    for (const uint32_t *j = lost; j < lost + lost_count; j++)
        region_add(owners[*j], cells[*j], weights ? weights[rest[*j]] : 1);
}

ALWAYS_INLINE void add_unweighted(Sketch *sketch, const double *scores, size_t count) {
    add_run(sketch, scores, nullptr, count);
}

BUILD_TWICE(add_ones, add_unweighted, (Sketch * sketch, const double *scores, size_t count),
            (sketch, scores, count))

void sketch_add(Sketch *sketch, const double *scores, const double *weights, size_t count) {
    for (size_t at = 0; at < count; at += RUN)
        if (weights)
            add_run(sketch, scores + at, weights + at, MIN(RUN, count - at));
        else
            add_ones(sketch, scores + at, MIN(RUN, count - at));
}

static void coarsen(Sketch *sketch, Region *region) {
    Keyed *const cells = region_cells(region);
    size_t count = region->used;
    const unsigned more = region_bits_to_drop(cells, &count, sketch->cap);
    release(cells);
    splits_keep_region(sketch, region);
    region_reshape(region, region->dropped_bits + more, count);
}

void sketch_review(Sketch *sketch, const double *scores, const double *weights, size_t count,
                   bool is_last) {
    for (size_t i = 0; i < sketch->regions.count; i++)
        region_recount(&sketch->regions.items[i]);
    splits_review(sketch, scores, weights, count, is_last);
    lower_cap(sketch);
    bool has_coarsened = false;
    for (size_t i = 0; i < sketch->regions.count; i++)
        if (sketch->regions.items[i].used > sketch->cap) {
            coarsen(sketch, &sketch->regions.items[i]);
            has_coarsened = true;
        }
    if (has_coarsened)
        splits_review(sketch, nullptr, nullptr, 0, is_last);
}

void sketch_add_ranges(Sketch *sketch, unsigned dropped_bits, const ScoreRange *ranges,
                       size_t count) {
    assert(count);
    Region *const region = region_of(sketch, region_number(ranges->low), ranges->low);
    if (dropped_bits > region->dropped_bits) {
        splits_keep_region(sketch, region);
        region_reshape(region, dropped_bits, region->used + count);
    }
    region_make_room(region, count);
    const uint64_t width = (UINT64_C(1) << region->dropped_bits) - 1;
    for (const ScoreRange *range = ranges; range < ranges + count; range++) {
        region_add(region, range->low >> region->dropped_bits, range->weight);
        if (range->high - range->low < width)
            APPEND(sketch->unsorted) = *range;
    }
}

void sketch_visit(const Sketch *sketch, RangeVisitor *visit, void *context) {
    assert(!sketch->unsorted.count);
    for (uint32_t number = 0; number < REGION_NUMBERS; number++) {
        const Region *const region = sketch_region(sketch, number);
        if (!region)
            continue;
        ScoreRanges ranges = splits_remainder(sketch, region);
        const Knot *const knots = sketch->splits.items;
        const size_t end = splits_find(sketch, region->prefix + (UINT64_C(1) << region->key_bits));
        for (size_t first = splits_find(sketch, region->prefix), next = first; first < end;
             first = next) {
            while (next < end && (knots[next].key ^ knots[first].key) >> region->dropped_bits == 0)
                next++;
            ScoreRange range;
            for (RangeWalk walk = knots_walk(knots + first, next - first);
                 knots_next_range(&walk, &range);)
                APPEND(ranges) = range;
        }
        if (ranges.count)
            visit(context, region->dropped_bits, ranges.items, ranges.count);
        release(ranges.items);
    }
}

Knots sketch_knots(const Sketch *sketch, bool with_splits, const Sketch *other) {
    assert(!(with_splits && other) && !sketch->unsorted.count);
    static const Sketch UNSPLIT;
    Knots knots = {};
    knots.items = reserve(nullptr, &knots.capacity, 2 * sketch_cell_count(sketch), sizeof(Knot));
    for (uint32_t number = 0; number < REGION_NUMBERS; number++) {
        const Region *const region = sketch_region(sketch, number);
        if (!region)
            continue;
        const Region *const theirs = other ? sketch_region(other, number) : nullptr;
        const unsigned bits =
            (theirs && theirs->dropped_bits > region->dropped_bits ? theirs : region)->dropped_bits;
        const ScoreRanges cells = splits_remainder(with_splits ? sketch : &UNSPLIT, region);
        for (size_t i = 0; i < cells.count; i++)
            knots_append(&knots,
                         sketch_range(cells.items[i].low >> bits, bits, cells.items[i].weight));
        release(cells.items);
    }
    if (with_splits)
        knots_merge(&knots, &sketch->splits);
    return knots;
}

size_t sketch_cell_count(const Sketch *sketch) {
    size_t count = 0;
    for (size_t i = 0; i < sketch->regions.count; i++)
        count += sketch->regions.items[i].used;
    return count;
}

ScoreRange sketch_cell_of(const Sketch *sketch, uint64_t key) {
    const Region *const region = sketch ? sketch_region(sketch, region_number(key)) : nullptr;
    const unsigned bits = region ? region->dropped_bits : 0;
    return sketch_range(key >> bits, bits, 0);
}
