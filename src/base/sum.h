/* Sum: adds reals and keeps what rounding drops, so that their order hardly matters. */
#ifndef CMX_BASE_SUM_H
#define CMX_BASE_SUM_H

#include "base/alloc.h"
#include "base/compiler.h"

typedef struct {
    double rounded, dropped;
} Sum;

static inline void sum_add(Sum *sum, double term) {
    const double total = sum->rounded + term;
    const double taken = total - sum->rounded;
    sum->dropped += (sum->rounded - (total - taken)) + (term - taken);
    sum->rounded = total;
}

static inline double sum_value(Sum sum) {
    return sum.rounded + sum.dropped;
}

/* The same for the total at `place` in a table of `count` plain doubles, which can be read at any
 * time. What they drop lies in `*dropped`, which stays null while every sum is exact, as those of
 * whole numbers are. A table that moves may release it: that costs one rounding. */
ALWAYS_INLINE void sum_add_in_table(double *total, double term, double **dropped, size_t place,
                                    size_t count) {
    assert(place < count);
    Sum sum = {*total, *dropped ? (*dropped)[place] : 0};
    sum_add(&sum, term);
    *total = sum_value(sum);
    if (RARELY(!*dropped && sum.dropped != 0))
        *dropped = allocate(count, sizeof **dropped);
    if (*dropped)
        (*dropped)[place] = sum.dropped - (*total - sum.rounded);
}

#endif
