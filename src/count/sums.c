#include "count/sums.h"

#include "base/hash.h"
#include "base/wide.h"

#include <float.h>
#include <math.h>

/* Loops keep LANES separate totals, which lets a compiler use vectors without reordering a sum.
 * A lane's product of clipped probabilities cannot underflow. */
enum { ZONES = WEIGHT_ABOVE_ONE + 1, LANES = MOST_SUMMED / 16, COPIES = 4 };

/* Two loops, since compilers make branches of a minimum and a maximum together. */
ALWAYS_INLINE void clamp(double *out, const double *in, size_t count, double low, double high) {
    for (size_t i = 0; i < count; i++)
        out[i] = MAX(in[i], low);
    for (size_t i = 0; i < count; i++)
        out[i] = MIN(out[i], high);
}

/* A logarithm costs far more than a product. The exponents are added up on their own. */
ALWAYS_INLINE double log_of_product(const double *factors) {
    const uint64_t half = bits_of(0.5), fraction = (UINT64_C(1) << 52) - 1;
    double product = 1;
    int64_t exponent = 0;
    for (size_t lane = 0; lane < LANES; lane++) {
        product *= double_of((bits_of(factors[lane]) & fraction) | half);
        exponent += (int64_t)(bits_of(factors[lane]) >> 52) - (int64_t)(half >> 52);
    }
    return log(product) + (double)exponent * log(2);
}

ALWAYS_INLINE double total_of(const double *lanes) {
    double total = 0;
    for (size_t lane = 0; lane < LANES; lane++)
        total += lanes[lane];
    return total;
}

typedef struct {
    double weight, score;
} ZoneTotal;

/* Scores often crowd into one zone; copies of it keep an addition from waiting for the last. */
ALWAYS_INLINE void add_zones(Sums *sums, const double *scores, const double *clamped,
                             const double *weights, size_t count) {
    int zones[MOST_SUMMED];
    ZoneTotal terms[MOST_SUMMED], by_zone[ZONES * COPIES] = {{}};
    uint64_t differences = 0;
    for (int i = 0; i < (int)count; i++) {
        const double scaled = clamped[i] * CALIBRATION_BINS; /* rounded, also on an x87 */
        const int bin = (int)scaled;
        zones[i] = (WEIGHT_IN_BIN + MIN(bin, CALIBRATION_BINS - 1)) * COPIES + (i & (COPIES - 1));
        terms[i] =
            weights ? (ZoneTotal){weights[i], weights[i] * clamped[i]} : (ZoneTotal){1, clamped[i]};
        differences |= bits_of(scores[i]) ^ bits_of(clamped[i]);
    }
    for (size_t i = 0; i < (differences ? count : 0); i++)
        zones[i] += COPIES * ((scores[i] > MOST_PROBABILITY) - (scores[i] < 0) - (scores[i] < -1));
    UNROLL for (size_t i = 0; i < count; i++) {
        by_zone[zones[i]].weight += terms[i].weight;
        by_zone[zones[i]].score += terms[i].score;
    }
    for (size_t zone = 0; zone < ZONES; zone++) {
        ZoneTotal total = {};
        for (size_t i = zone * COPIES; i < (zone + 1) * COPIES; i++)
            total = (ZoneTotal){total.weight + by_zone[i].weight, total.score + by_zone[i].score};
        sum_add(&sums->of[zone], total.weight);
        if (zone >= WEIGHT_IN_BIN && zone < WEIGHT_ABOVE_ONE)
            sum_add(&sums->of[SCORES_IN_BIN + zone - WEIGHT_IN_BIN], total.score);
    }
}

/* The penalties if these records turn out to be `positive`, which only the report knows. Chances
 * are clipped as scikit-learn clips them, so that a certain miss has a finite loss. */
ALWAYS_INLINE void add_penalties(Sums *sums, bool positive, const double *clamped,
                                 const double *clipped, const double *weights, size_t count) {
    double squares[LANES] = {}, products[LANES], loss = 0;
    for (size_t lane = 0; lane < LANES; lane++)
        products[lane] = 1;
    for (size_t at = 0; at < count; at += LANES)
        for (size_t lane = 0, i = at; lane < MIN(LANES, count - at); lane++, i++) {
            const double chance = positive ? clipped[i] : 1 - clipped[i];
            const double miss = positive ? 1 - clamped[i] : clamped[i];
            squares[lane] += (weights ? weights[i] : 1) * miss * miss;
            if (weights)
                loss -= weights[i] * log(chance);
            else
                products[lane] *= chance;
        }
    sum_add(&sums->of[positive ? SQUARES_IF_POSITIVE : SQUARES_IF_NEGATIVE], total_of(squares));
    sum_add(&sums->of[positive ? LOSS_IF_POSITIVE : LOSS_IF_NEGATIVE],
            weights ? loss : -log_of_product(products));
}

ALWAYS_INLINE void add_all(Sums *sums, const double *scores, const double *weights, size_t count,
                           double threshold) {
    double clamped[MOST_SUMMED], clipped[MOST_SUMMED];
    clamp(clamped, scores, count, 0, 1);
    clamp(clipped, scores, count, DBL_EPSILON, 1 - DBL_EPSILON);
    add_zones(sums, scores, clamped, weights, count);
    add_penalties(sums, false, clamped, clipped, weights, count);
    add_penalties(sums, true, clamped, clipped, weights, count);
    double reaching = 0;
    for (size_t i = 0; !isnan(threshold) && i < count; i++)
        reaching += (weights ? weights[i] : 1) * (scores[i] >= threshold);
    sum_add(&sums->of[WEIGHT_REACHING_THRESHOLD], reaching);
}

ALWAYS_INLINE void add_most(Sums *sums, const double *scores, double threshold) {
    add_all(sums, scores, nullptr, MOST_SUMMED, threshold);
}

BUILD_TWICE(add_full, add_most, (Sums * sums, const double *scores, double threshold),
            (sums, scores, threshold))

void sums_add(Sums *sums, const double *scores, const double *weights, size_t count,
              double threshold) {
    assert(count <= MOST_SUMMED);
    if (!weights && count == MOST_SUMMED)
        add_full(sums, scores, threshold);
    else
        add_all(sums, scores, weights, count, threshold);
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
