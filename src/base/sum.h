/* Sum: adds reals and keeps what rounding drops, so that their order hardly matters. */
#ifndef CMX_BASE_SUM_H
#define CMX_BASE_SUM_H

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

#endif
