/* Draws: what a cell's count is in each replicate of a Poisson bootstrap. Their cost does not grow
 * with the count, and they depend on nothing but it and the seed. */
#ifndef CMX_METRIC_DRAWS_H
#define CMX_METRIC_DRAWS_H

#include <stdint.h>

enum { REPLICATES = 2000 };

/* A zeroed one is ready. */
typedef struct {
    uint64_t state;
    double normal[REPLICATES / 2]; /* the upper quantiles, once they are needed */
    double counts[REPLICATES];
} Draws;

/* Fills `counts` for the next cell. */
void draws_next(Draws *draws, double mean);

#endif
