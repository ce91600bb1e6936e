/* Draws: what a cell's count is in each replicate of a Poisson bootstrap. Their cost does not grow
 * with the count, and they depend on nothing but it and the seed. */
#ifndef CMX_METRIC_DRAWS_H
#define CMX_METRIC_DRAWS_H

#include <stddef.h>
#include <stdint.h>

enum { REPLICATES = 2000 };

/* Past these, a normal curve with the same bias and variance stands in for replicates. */
enum { MOST_DRAWN_KINDS = 1200, MOST_DRAWN_CLASSES = 200 };

/* A zeroed one is ready. */
typedef struct {
    uint64_t state;
    double normal[REPLICATES / 2]; /* the upper quantiles, once they are needed */
    double counts[REPLICATES];
} Draws;

/* Fills `counts` for the next cell. */
void draws_next(Draws *draws, double mean);

static inline void draws_add(double *restrict sums, double amount, const double *restrict counts,
                             size_t count) {
    for (size_t i = 0; i < count; i++)
        sums[i] += amount * counts[i];
}

#endif
