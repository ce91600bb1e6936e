#include "count/splits.h"

enum { RUN = 256, FEWEST_SORTED = 16000 };

typedef struct {
    ScoreRange range;
    double above;
} HeavyCell;

typedef struct {
    Sketch *sketch;
    double per_cell, total;
    LIST(HeavyCell) heavy; /* falling */
} Review;

static double allowance(const Review *review, double above) {
    return MIN(HEAVY_OF_ALL * review->total, HEAVY_OF_ABOVE * above) * review->per_cell;
}

static void sort_in(Sketch *sketch) {
    if (sketch->unsorted.count)
        knots_add(&sketch->splits, sketch->unsorted.items, sketch->unsorted.count);
    release(sketch->unsorted.items);
    sketch->unsorted = (ScoreRanges){};
    knots_add_points(&sketch->splits, sketch->points.items, sketch->points.count);
    release(sketch->points.items);
    memset(&sketch->points, 0, sizeof sketch->points);
}

static void find_heavy_in(Review *review, const Region *region, double above) {
    Keyed *const cells = region->is_hashed ? region_cells(region) : nullptr;
    const uint64_t first = region->prefix >> region->dropped_bits;
    for (size_t i = cells ? region->used : region->weight_mask + (size_t)1; i-- > 0;) {
        const Keyed cell = cells ? cells[i] : (Keyed){first + i, region->weights[i]};
        if (RARELY(cell.value > allowance(review, above)))
            APPEND(review->heavy) =
                (HeavyCell){sketch_range(cell.key, region->dropped_bits, cell.value), above};
        above += cell.value;
    }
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

ALWAYS_INLINE bool is_marked(const Sketch *sketch, uint64_t key) {
    const Region *const region = sketch_region(sketch, region_number(key));
    return region->ticks[key >> region->dropped_bits & region->weight_mask];
}

static bool is_heavy(const Review *review, uint64_t key) {
    size_t low = 0, high = review->heavy.count;
    while (low < high) {
        const size_t middle = (low + high) / 2;
        if (review->heavy.items[middle].range.low > key)
            low = middle + 1;
        else
            high = middle;
    }
    return low < review->heavy.count && key <= review->heavy.items[low].range.high;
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

/* An order made to defeat the thinning gets wider bounds rather than more memory. `seen` is the
 * share of the weight that has come: thinning ahead of it would leave the rest no room to merge. */
static void sort_and_thin(const Review *review, double seen) {
    Sketch *const sketch = review->sketch;
    const size_t most = 2 * (sketch->budget + review->heavy.count);
    sort_in(sketch);
    for (unsigned round = 0; sketch->splits.count > (round ? most : 0) && round < 32; round++)
        thin(review, 0.5 * seen * (1u << round));
}

static bool is_due(const Sketch *sketch) {
    return sketch->unsorted.count + sketch->points.count > MAX(sketch->splits.count, FEWEST_SORTED);
}

/* Which scores are in a crowd is too random to branch on. */
static void keep_scores(const Review *review, const double *scores, const double *weights,
                        size_t count) {
    Sketch *const sketch = review->sketch;
    const double lowest = number_of(review->heavy.items[review->heavy.count - 1].range.low);
    double unseen = weights ? 0 : (double)count;
    for (size_t i = 0; weights && i < count; i++)
        unseen += weights[i];
    for (size_t first = 0; first < count; first += RUN) {
        size_t high[RUN] = {}, high_count = 0;
        for (size_t i = first; i < MIN(first + RUN, count); i++) {
            high[high_count] = i;
            high_count += scores[i] >= lowest;
            unseen -= weights ? weights[i] : 1;
        }
        size_t kept = sketch->points.count;
        Keyed *const points = sketch->points.items =
            reserve(sketch->points.items, &sketch->points.capacity, kept + RUN, sizeof *points);
        for (const size_t *i = high; i < high + high_count; i++) {
            points[kept] = (Keyed){key_of(scores[*i]), weights ? weights[*i] : 1};
            kept += is_marked(sketch, points[kept].key);
        }
        sketch->points.count = kept;
        if (is_due(sketch))
            sort_and_thin(review, 1 - MAX(unseen, 0) / review->total);
    }
}

void splits_review(Sketch *sketch, const double *scores, const double *weights, size_t count,
                   bool is_last) {
    bool has_merged = false;
    for (size_t i = 0; i < sketch->regions.count; i++)
        has_merged |= sketch->regions.items[i].dropped_bits != 0;
    if (!has_merged)
        return;
    Review review = {sketch, 1 / (double)sketch->budget};
    find_heavy(&review);
    mark_heavy(&review, 1);
    size_t kept = 0;
    for (size_t i = 0; i < sketch->unsorted.count; i++)
        if (is_marked(sketch, sketch->unsorted.items[i].low) &&
            is_heavy(&review, sketch->unsorted.items[i].low))
            sketch->unsorted.items[kept++] = sketch->unsorted.items[i];
    if (kept < sketch->unsorted.count)
        sketch->unsorted =
            (ScoreRanges){reallocate(sketch->unsorted.items, kept, sizeof(ScoreRange)), kept, kept};
    if (review.heavy.count)
        keep_scores(&review, scores, weights, count);
    mark_heavy(&review, 0);
    if (is_last || is_due(sketch))
        sort_and_thin(&review, 1);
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
    constexpr double ROUNDING = (double)1e-12;
    Keyed *const cells = region_cells(region);
    ScoreRanges rest = {reallocate(nullptr, region->used, sizeof(ScoreRange)), 0, region->used};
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
    bool is_waiting = sketch->points.count;
    for (size_t i = 0; i < sketch->unsorted.count; i++)
        is_waiting |= (sketch->unsorted.items[i].low ^ region->prefix) >> region->key_bits == 0;
    if (is_waiting)
        sort_in(sketch);
    const ScoreRanges rest = splits_remainder(sketch, region);
    const bool is_longer = rest.count > sketch->unsorted.count;
    const ScoreRanges shorter = is_longer ? sketch->unsorted : rest;
    if (is_longer)
        sketch->unsorted = rest;
    for (size_t i = 0; i < shorter.count; i++)
        APPEND(sketch->unsorted) = shorter.items[i];
    release(shorter.items);
}
