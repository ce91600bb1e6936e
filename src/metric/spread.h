/* Spread: how far chance may have taken an estimate from the truth. Its interval and its test come
 * from the same reach, so they never disagree. */
#ifndef CMX_METRIC_SPREAD_H
#define CMX_METRIC_SPREAD_H

#include "metric/query.h"

enum { DOWN, UP };

typedef struct {
    double value, least, most;
    double z;             /* of the interval that is wanted; NaN if there is none */
    const char *obstacle; /* then why, or null */

    /* The first of these that is set gives its shape. */
    Ratio share;       /* Wilson's */
    Keyed *replicates; /* sorted, less their mean */
    size_t replicate_count;
    double deviation;

    double bias;
    double stretch;   /* the share by which the shape is too narrow, much as for Student's t */
    double step[2];   /* the most that one more record could move it, down and up */
    double floor[2];  /* the least reach, down and up */
    double allowance; /* added to either reach */
} Spread;

typedef struct {
    ValueRange ends;
    double p; /* of a difference */
    const char *obstacle;
} Estimate;

static inline Spread spread_undefined(const char *obstacle) {
    return (Spread){NAN, .z = NAN, .obstacle = obstacle};
}

/* Sets the shape and the bias from the values of replicates. Undefined ones are left out, but too
 * many of them leave the spread undefined. */
void spread_take_replicates(Spread *spread, const double *values, size_t count);

/* These free the spreads. The second is for a difference, and the third for the difference of
 * independent estimates, in the way of Newcombe. */
Estimate spread_finish(Spread spread);
Estimate spread_finish_tested(Spread spread);
Estimate spread_finish_pair(Spread ours, Spread rival, double allowance);

#endif
