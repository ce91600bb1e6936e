/* The draws are evenly spaced quantiles in a random order, which is quicker than independent draws
 * and leaves less noise. Being whole numbers, they hide the last bits of libc's functions. */
#include "metric/draws.h"

#include <math.h>
#include <stddef.h>

/* From here a normal curve with a term for its skew gives the same quantiles. */
constexpr double LARGE_MEAN = 200;

static double level_of(size_t index) {
    return ((double)index + 0.5) / REPLICATES;
}

static void fill_exactly(double *counts, double mean) {
    double count = 0, chance = exp(-mean), reached = chance;
    for (size_t i = 0; i < REPLICATES; i++) {
        const double level = level_of(i);
        while (reached < level)
            reached += chance *= mean / ++count;
        counts[i] = count;
    }
}

/* By Halley's method, each from the one before. */
static void find_normal(double *normal) {
    double z = 0;
    for (size_t i = 0; i < REPLICATES / 2; i++) {
        double step = 1;
        while (fabs(step) > 1e-5) {
            step = (erfc(z / M_SQRT2) / 2 - level_of(REPLICATES / 2 - 1 - i)) * sqrt(2 * M_PI) *
                   exp(z * z / 2);
            z += step / (1 - z * step / 2);
        }
        normal[i] = z;
    }
}

static void fill_nearly(Draws *draws, double mean) {
    if (draws->normal[0] == 0)
        find_normal(draws->normal);
    const double deviation = sqrt(mean);
    for (size_t i = 0; i < REPLICATES / 2; i++) {
        const double z = draws->normal[i], skew = (z * z - 1) / 6 + 0.5;
        draws->counts[2 * i] = mean + floor(skew + z * deviation);
        draws->counts[2 * i + 1] = mean + floor(skew - z * deviation);
    }
}

void draws_next(Draws *draws, double mean) {
    if (mean < LARGE_MEAN)
        fill_exactly(draws->counts, mean);
    else
        fill_nearly(draws, mean);
    uint64_t state = draws->state;
    for (size_t i = REPLICATES - 1; i > 0; i--) {
        state = state * UINT64_C(6364136223846793005) + UINT64_C(1442695040888963407);
        const size_t other = (size_t)((state >> 32) * (i + 1) >> 32);
        const double count = draws->counts[other];
        draws->counts[other] = draws->counts[i];
        draws->counts[i] = count;
    }
    draws->state = state;
}
