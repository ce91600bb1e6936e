/* The second layer of a sketch: which cells are heavy, and what is kept of their insides. */
#ifndef CMX_COUNT_SPLITS_H
#define CMX_COUNT_SPLITS_H

#include "count/sketch.h"

/* A cell is heavy past the lesser of these shares, each over the budget: of all the weight, which
 * bounds the error of AUC, and of the weight above it, which bounds that of average precision. */
enum { HEAVY_OF_ALL = 16, HEAVY_OF_ABOVE = 112 };

/* Adds those of a round's scores that lie in heavy cells, and thins the splits if that is due. */
void splits_review(Sketch *sketch, const double *scores, const double *weights, size_t count,
                   bool is_last);

/* What is unsplit of a region's cells, in rising order, for the caller to release. */
ScoreRanges splits_remainder(const Sketch *sketch, const Region *region);

/* Moves that to the splits, for a region that is about to drop more bits. */
void splits_keep_region(Sketch *sketch, Region *region);

/* The first of the splits' knots from a key up. */
size_t splits_find(const Sketch *sketch, uint64_t key);

#endif
