/* Rates: how often something happens in a simulation, and whether that is often enough. */
#ifndef CMX_TESTS_RATES_H
#define CMX_TESTS_RATES_H

#include "check.h"
#include "metric/statistics.h"

#include <stdlib.h>

static inline size_t trials_or(size_t usual) {
    const char *const trials = getenv("TRIALS");
    return trials ? strtoul(trials, nullptr, 10) : usual;
}

typedef struct {
    double hits, tries;
} Rate;

static inline void rate_note(Rate *rate, bool defined, bool hit) {
    rate->tries += defined;
    rate->hits += defined && hit;
}

/* Fails only if chance cannot explain the distance from the limits. */
static inline void rate_check(const char *what, Rate rate, double least, double most) {
    printf("  %s %.3f of %.0f", what, rate.hits / rate.tries, rate.tries);
    CHECK_THAT(binomial_tail(rate.tries - rate.hits, rate.tries, 1 - least) > 1e-4, "too low");
    CHECK_THAT(binomial_tail(rate.hits, rate.tries, most) > 1e-4, "too high");
}

#endif
