/* Sketch: the distribution of one stream of scores, in bounded memory. It has two layers.
 *
 * The cells count every score. Each region drops just enough low bits of its keys to have at most
 * `cap` cells, and the cap halves until the regions together fit the budget. So the cells depend on
 * the set of scores alone, and merge exactly.
 *
 * The splits say where in a heavy cell its scores lie. Scores come in rounds. Each is counted in
 * its cell at once, and when the round is reviewed, those in cells that are now heavy also join the
 * splits. What a cell took while it was light stays unsplit, and so is never more than a cell's
 * allowance: a small share of all the weight, and near the top of the weight above it. Cells that
 * merge leave what they knew in the splits. The splits are thinned by the same allowance, never
 * across the edge of a cell, and are dropped from a cell that is light again. Only they depend on
 * the order. */
#ifndef CMX_COUNT_SKETCH_H
#define CMX_COUNT_SKETCH_H

#include "count/knots.h"
#include "count/region.h"

typedef struct {
    size_t budget, cap;
    LIST(Region) regions;
    uint16_t places[REGION_NUMBERS]; /* in `regions`, from 1 */
    Knots splits;
    ScoreRanges unsorted; /* splits that are yet to join the others */
    LIST(Keyed) points;   /* and such single scores */
} Sketch;

/* It has these scores, as after sketch_add. */
Sketch *sketch_new(size_t budget, const double *scores, const double *weights, size_t count);
void sketch_free(Sketch *sketch);

/* `weights` is null for ones. */
void sketch_add(Sketch *sketch, const double *scores, const double *weights, size_t count);

/* Ends a round, given all its scores again, and brings the sketch within its budget. Only after the
 * last can it be read. */
void sketch_review(Sketch *sketch, const double *scores, const double *weights, size_t count,
                   bool is_last);

/* Adds ranges that another sketch held in one region: whole cells, or splits. A review follows. */
void sketch_add_ranges(Sketch *sketch, unsigned dropped_bits, const ScoreRange *ranges,
                       size_t count);

/* Gives each region in rising order as such ranges: what is unsplit of its cells, and its splits.
 */
typedef void RangeVisitor(void *context, unsigned dropped_bits, const ScoreRange *ranges,
                          size_t count);
void sketch_visit(const Sketch *sketch, RangeVisitor *visit, void *context);

/* Its cells; or with `with_splits`, all that it knows. They are no finer than those of `other`,
 * which may be null, as it must be for splits. */
Knots sketch_knots(const Sketch *sketch, bool with_splits, const Sketch *other);

size_t sketch_cell_count(const Sketch *sketch);

/* The cell that would hold a key. The sketch may be null, and then holds each key apart. */
ScoreRange sketch_cell_of(const Sketch *sketch, uint64_t key);

static inline Region *sketch_region(const Sketch *sketch, uint32_t number) {
    return sketch->places[number] ? &sketch->regions.items[sketch->places[number] - 1] : nullptr;
}

static inline ScoreRange sketch_range(uint64_t cell, unsigned dropped_bits, double weight) {
    return (ScoreRange){cell << dropped_bits, ((cell + 1) << dropped_bits) - 1, weight};
}

#endif
