/* Sums: what is known exactly about a stream of scores, however many they are. */
#ifndef CMX_COUNT_SUMS_H
#define CMX_COUNT_SUMS_H

#include "base/sum.h"

#include <stddef.h>

enum { CALIBRATION_BINS = 10 };

/* Up to here a score counts as a probability of 1: fastText prints 1.00001. */
constexpr double MOST_PROBABILITY = (double)1.0001;

/* Saved counts list the sums in this order. After the weights, scores are clamped to [0, 1]. */
typedef enum {
    WEIGHT_BELOW_MINUS_ONE,
    WEIGHT_BELOW_ZERO, /* and not below -1 */
    WEIGHT_IN_BIN,
    WEIGHT_ABOVE_ONE = WEIGHT_IN_BIN + CALIBRATION_BINS,
    WEIGHT_REACHING_THRESHOLD,
    SCORES_IN_BIN,
    SQUARES_IF_NEGATIVE = SCORES_IN_BIN + CALIBRATION_BINS,
    SQUARES_IF_POSITIVE,
    LOSS_IF_NEGATIVE,
    LOSS_IF_POSITIVE,
    SUM_COUNT,
} SumName;

typedef struct {
    Sum of[SUM_COUNT];
} Sums;

enum { MOST_SUMMED = 512 };

/* Adds up to MOST_SUMMED scores. `weights` is null for ones, and `threshold` may be NaN. */
void sums_add(Sums *sums, const double *scores, const double *weights, size_t count,
              double threshold);
void sums_merge(Sums *sums, const Sums *other);

/* The total of the sums from `first` to `last`. */
double sums_span(const Sums *sums, size_t first, size_t last);
double sums_weight(const Sums *sums);

#endif
