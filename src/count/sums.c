#include "count/sums.h"

#include "base/compiler.h"

#include <float.h>
#include <math.h>

/* Loops keep LANES separate totals, which lets a compiler use vectors without reordering a sum. */
enum { ZONES = WEIGHT_ABOVE_ONE + 1, LANES = 4, FACTORS = 16 };

/* As scikit-learn clips them, so that a certain miss has a finite loss. */
ALWAYS_INLINE double clipped(double probability) {
    const double raised = MAX(probability, DBL_EPSILON);
    return MIN(raised, 1 - DBL_EPSILON);
}

/* A logarithm costs far more than a product, and FACTORS clipped probabilities cannot underflow. */
static double loss_of(const double *probabilities, const double *weights, size_t count) {
    double loss = 0;
    size_t at = 0;
    for (; !weights && at + LANES * FACTORS <= count; at += LANES * FACTORS) {
        double products[LANES] = {1, 1, 1, 1};
        for (size_t i = at; i < at + LANES * FACTORS; i += LANES)
            UNROLL for (size_t lane = 0; lane < LANES; lane++) products[lane] *=
                probabilities[i + lane];
        for (size_t lane = 0; lane < LANES; lane++)
            loss -= log(products[lane]);
    }
    for (; at < count; at++)
        loss -= (weights ? weights[at] : 1) * log(probabilities[at]);
    return loss;
}

ALWAYS_INLINE void add(Sums *sums, const double *scores, const double *weights, size_t count,
                       double threshold) {
    double clamped[MOST_SUMMED], hits[MOST_SUMMED], misses[MOST_SUMMED];
    int zones[MOST_SUMMED];
    for (size_t i = 0; i < count; i++) {
        const double raised = MAX(scores[i], 0), score = MIN(raised, 1);
        const double bin = MIN(score * CALIBRATION_BINS, CALIBRATION_BINS - 1);
        const double outside =
            (scores[i] > 1 ? 1.0 : 0) - (scores[i] < 0 ? 1.0 : 0) - (scores[i] < -1 ? 1.0 : 0);
        zones[i] = WEIGHT_IN_BIN + (int)(bin + outside);
        clamped[i] = score;
        hits[i] = clipped(score);
        misses[i] = clipped(1 - score);
    }

    struct {
        double weight, score;
    } by_zone[ZONES] = {{0}};
    double if_negative = 0, if_positive = 0, reaching = 0;
    for (size_t i = 0; i < count; i++) {
        const double weight = weights ? weights[i] : 1, score = clamped[i];
        by_zone[zones[i]].weight += weight;
        by_zone[zones[i]].score += weight * score;
        if_negative += weight * score * score;
        if_positive += weight * (1 - score) * (1 - score);
    }
    for (size_t i = 0; !isnan(threshold) && i < count; i++)
        reaching += (weights ? weights[i] : 1) * (scores[i] >= threshold);

    for (size_t zone = 0; zone < ZONES; zone++)
        sum_add(&sums->of[zone], by_zone[zone].weight);
    for (size_t bin = 0; bin < CALIBRATION_BINS; bin++)
        sum_add(&sums->of[SCORES_IN_BIN + bin], by_zone[WEIGHT_IN_BIN + bin].score);
    sum_add(&sums->of[WEIGHT_REACHING_THRESHOLD], reaching);
    sum_add(&sums->of[SQUARES_IF_NEGATIVE], if_negative);
    sum_add(&sums->of[SQUARES_IF_POSITIVE], if_positive);
    sum_add(&sums->of[LOSS_IF_NEGATIVE], loss_of(misses, weights, count));
    sum_add(&sums->of[LOSS_IF_POSITIVE], loss_of(hits, weights, count));
}

void sums_add(Sums *sums, const double *scores, const double *weights, size_t count,
              double threshold) {
    if (!weights && count == MOST_SUMMED)
        add(sums, scores, NULL, MOST_SUMMED, threshold);
    else
        add(sums, scores, weights, count, threshold);
}

void sums_merge(Sums *sums, const Sums *other) {
    for (size_t i = 0; i < SUM_COUNT; i++)
        sum_add(&sums->of[i], sum_value(other->of[i]));
}

double sums_span(const Sums *sums, size_t first, size_t last) {
    double total = 0;
    for (size_t i = first; i <= last; i++)
        total += sum_value(sums->of[i]);
    return total;
}

double sums_weight(const Sums *sums) {
    return sums_span(sums, WEIGHT_BELOW_MINUS_ONE, WEIGHT_ABOVE_ONE);
}
