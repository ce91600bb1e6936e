/* Sketch: the distribution of several streams of scores, in a bounded number of cells.
 *
 * A score's key (see key_of) falls in a region: one per sign and exponent, and between 0.5 and 1
 * one per exponent of 1 - score, so that saturated models stay apart. Each region of each stream
 * drops just enough low bits of its keys to have at most `cap` cells, and the cap halves until the
 * regions together fit the budget. The outcome depends on the set of scores alone, so sketches
 * merge exactly. */
#ifndef CMX_COUNT_SKETCH_H
#define CMX_COUNT_SKETCH_H

#include "base/pairs.h"
#include "base/sort.h"

/* A cell is a key without its dropped bits. A region is direct if every cell that it could hold has
 * its own weight, and hashed otherwise. */
typedef struct {
    uint64_t tag;    /* the stream and the region's number */
    uint64_t prefix; /* the bits that all its keys share */
    double *weights; /* if hashed, one that means nothing, so that hot loops need not ask */
    uint16_t *ticks; /* ones that are yet to join the weights; these stay in the cache */
    Keyed *slots;    /* NULL if direct; cell 0 is vacant */
    double *dropped; /* for sum_add_in_table: by slot if hashed, and else by weight */
    uint32_t weight_mask, slot_mask;
    uint32_t used; /* if direct, as of the last settling */
    unsigned char dropped_bits, key_bits, slot_shift;
    bool is_hashed;
} Region;

typedef struct {
    size_t budget;
    size_t cap; /* 0 until the budget is first passed */
    Pairs ids;
    LIST(Region) regions;
    Id *recent; /* a cache in front of `ids` */
    size_t used, used_after_settling;
    bool is_unsettled;
} Sketch;

/* `weights` is NULL for ones. */
void sketch_add(Sketch *sketch, Id stream, const double *scores, const double *weights,
                size_t count);

/* Adds cells that another sketch held in one region. */
void sketch_add_cells(Sketch *sketch, Id stream, unsigned dropped_bits, const Keyed *cells,
                      size_t count);

/* Whether some region could hold these cells. */
bool sketch_cells_are_sound(unsigned dropped_bits, const Keyed *cells, size_t count);

/* Adding lets the budget slip a little. This restores it, for reading. */
void sketch_settle(Sketch *sketch);

/* Copies the region's `used` cells, in no useful order. */
void region_read(const Region *region, Keyed *cells);
Id region_stream(const Region *region);

/* Equal for regions that cover the same scores, and rises with them. */
uint64_t region_rank(const Region *region);

/* `score` itself, or the lower edge of the widest merged cell that would hold it. */
double sketch_edge_below(const Sketch *sketch, double score);

/* Keeps the budget. */
void sketch_clear(Sketch *sketch);

#endif
