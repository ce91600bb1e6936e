#include "count/splits.h"

typedef struct {
    ScoreRange range;
    double above;
} HeavyCell;

typedef struct {
    Sketch *sketch;
    double total;
    LIST(HeavyCell) heavy; /* falling */
} Review;

static double allowance(const Review *review, double above) {
    return MIN(HEAVY_OF_ALL * review->total, HEAVY_OF_ABOVE * above) /
           (double)review->sketch->budget;
}

static void sort_in(Sketch *sketch) {
    if (sketch->unsorted.count)
        knots_add(&sketch->splits, sketch->unsorted.items, sketch->unsorted.count);
    release(sketch->unsorted.items);
    sketch->unsorted = (ScoreRanges){0};
}

static void find_heavy_in(Review *review, const Region *region, double above) {
    Keyed *const cells = region_cells(region);
    for (size_t i = region->used; i-- > 0; above += cells[i].value)
        if (cells[i].value > allowance(review, above))
            APPEND(review->heavy) = (HeavyCell){
                sketch_range(cells[i].key, region->dropped_bits, cells[i].value), above};
    release(cells);
}

static void find_heavy(Review *review) {
    const Sketch *const sketch = review->sketch;
    RegionWeight *const weights = allocate(sketch->regions.count, sizeof *weights);
    for (size_t i = 0; i < sketch->regions.count; i++)
        review->total += (weights[i] = region_weigh(&sketch->regions.items[i])).total;
    double above = 0;
    for (uint32_t number = REGION_NUMBERS; number-- > 0;) {
        const Region *const region = sketch_region(sketch, number);
        if (!region)
            continue;
        const RegionWeight weight = weights[region - sketch->regions.items];
        if (region->dropped_bits && weight.heaviest > allowance(review, above))
            find_heavy_in(review, region, above);
        above += weight.total;
    }
    release(weights);
}

/* The ticks are idle between rounds, so they mark the heavy cells. A hashed region has only one,
 * and the scores that it lets through by mistake are dropped with those of other light cells. */
static void mark_heavy(const Review *review, uint16_t mark) {
    for (size_t i = 0; i < review->heavy.count; i++) {
        const uint64_t key = review->heavy.items[i].range.low;
        const Region *const region = sketch_region(review->sketch, region_number(key));
        region->ticks[key >> region->dropped_bits & region->weight_mask] = mark;
    }
}

static void take_heavy_scores(const Review *review, const double *scores, const double *weights,
                              size_t count) {
    Sketch *const sketch = review->sketch;
    const double lowest = number_of(review->heavy.items[review->heavy.count - 1].range.low);
    for (size_t i = 0; i < sketch->regions.count; i++)
        *sketch->regions.items[i].ticks = 0;
    mark_heavy(review, 1);
    for (size_t i = 0; i < count; i++) {
        if (scores[i] < lowest)
            continue;
        const uint64_t key = key_of(scores[i]);
        const Region *const region = sketch_region(sketch, region_number(key));
        if (!region->ticks[key >> region->dropped_bits & region->weight_mask])
            continue;
        ScoreRanges *const taken = &sketch->unsorted;
        const double weight = weights ? weights[i] : 1;
        if (taken->count && taken->items[taken->count - 1].low == key &&
            taken->items[taken->count - 1].high == key)
            taken->items[taken->count - 1].weight += weight;
        else
            APPEND(*taken) = (ScoreRange){key, key, weight};
    }
    mark_heavy(review, 0);
}

/* Thins the knots of one cell, from `*next` down, into those from `*kept` down. */
static void thin_cell(const Review *review, HeavyCell cell, double share, Knot **next,
                      Knot **kept) {
    const Knot *const first = review->sketch->splits.items;
    double sure = cell.above, unsure = 0, carried = 0;
    for (bool is_top = true; *next > first && (*next)[-1].key >= cell.range.low; is_top = false) {
        Knot knot = *--*next;
        const bool is_bottom = *next == first || (*next)[-1].key < cell.range.low;
        unsure += knot.high;
        if (!is_top && !is_bottom && unsure <= share * allowance(review, sure)) {
            (*kept)->high += knot.high;
            carried += knot.low;
            continue;
        }
        knot.low += carried;
        carried = 0;
        unsure -= knot.low;
        sure += knot.low;
        *--*kept = knot;
    }
}

static void thin(const Review *review, double share) {
    Knots *const splits = &review->sketch->splits;
    Knot *const end = splits->items + splits->count, *next = end, *kept = end;
    for (size_t i = 0; i < review->heavy.count; i++) {
        while (next > splits->items && next[-1].key > review->heavy.items[i].range.high)
            next--;
        thin_cell(review, review->heavy.items[i], share, &next, &kept);
    }
    splits->count = (size_t)(end - kept);
    memmove(splits->items, kept, splits->count * sizeof *kept);
}

void splits_review(Sketch *sketch, const double *scores, const double *weights, size_t count) {
    bool has_merged = false;
    for (size_t i = 0; i < sketch->regions.count; i++)
        has_merged |= sketch->regions.items[i].dropped_bits != 0;
    if (!has_merged)
        return;
    Review review = {sketch};
    find_heavy(&review);
    if (review.heavy.count)
        take_heavy_scores(&review, scores, weights, count);
    sort_in(sketch);

    /* An order made to defeat the thinning gets wider bounds rather than more memory. */
    const size_t most = 2 * (sketch->budget + review.heavy.count);
    for (unsigned round = 0; sketch->splits.count > (round ? most : 0) && round < 32; round++)
        thin(&review, 0.5 * (1u << round));
    release(review.heavy.items);
}

size_t splits_find(const Sketch *sketch, uint64_t key) {
    size_t low = 0, high = sketch->splits.count;
    while (low < high) {
        const size_t middle = (low + high) / 2;
        if (sketch->splits.items[middle].key < key)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

ScoreRanges splits_remainder(const Sketch *sketch, const Region *region) {
    static const double ROUNDING = 1e-12;
    assert(!sketch->unsorted.count);
    Keyed *const cells = region_cells(region);
    ScoreRanges rest = {reallocate(NULL, region->used, sizeof(ScoreRange)), 0, region->used};
    for (size_t i = 0, knot = splits_find(sketch, region->prefix); i < region->used; i++) {
        ScoreRange cell = sketch_range(cells[i].key, region->dropped_bits, cells[i].value);
        for (; knot < sketch->splits.count && sketch->splits.items[knot].key <= cell.high; knot++)
            cell.weight -= sketch->splits.items[knot].low;
        if (cell.weight >= 0.5 || cell.weight > ROUNDING * cells[i].value)
            rest.items[rest.count++] = cell;
    }
    release(cells);
    return rest;
}

void splits_keep_region(Sketch *sketch, Region *region) {
    region_recount(region);
    if (!region->used)
        return;
    sort_in(sketch);
    const ScoreRanges rest = splits_remainder(sketch, region);
    knots_add(&sketch->splits, rest.items, rest.count);
    release(rest.items);
}
