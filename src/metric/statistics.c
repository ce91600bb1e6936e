#include "metric/statistics.h"

#include <math.h>

/* Past this variance the exact sum would take seconds, and the normal curve is good to 1e-7. */
constexpr double MOST_SUMMED_VARIANCE = 1e13;

double normal_quantile(double confidence) {
    double low = 0, high = 40;
    for (int step = 0; step < 64; step++) {
        const double z = (low + high) / 2;
        *(erfc(z / M_SQRT2) > 1 - confidence ? &low : &high) = z;
    }
    return low;
}

double wilson_bound(double successes, double trials, double z) {
    if (!(trials > 0))
        return NAN;
    if (successes == (z < 0 ? 0 : trials))
        return successes / trials;
    const double spread = z * sqrt(successes * (trials - successes) / trials + z * z / 4);
    return (successes + z * z / 2 + spread) / (trials + z * z);
}

/* log(n!) less Stirling's approximation of it. */
static double stirling_error(double n) {
    if (n < 30)
        return lgamma(n + 1) - (n + 0.5) * log(n) + n - log(2 * M_PI) / 2;
    const double square = n * n;
    return (1.0 / 12 - (1.0 / 360 - (1.0 / 1260 - 1.0 / 1680 / square) / square) / square) / n;
}

/* x log(x / mean) + mean - x, by a series where those terms would cancel. */
static double deviance(double x, double mean) {
    const double v = (x - mean) / (x + mean);
    if (fabs(v) > 0.1)
        return x * log(x / mean) + mean - x;
    double sum = (x - mean) * v, power = 2 * x * v;
    for (int odd = 3; odd < 24; odd += 2)
        sum += (power *= v * v) / odd;
    return sum;
}

/* The saddle-point form, since differences of lgamma lose all accuracy at billions of trials. */
static double binomial_chance(double k, double n, double p) {
    if (k == 0 || k == n)
        return exp(n * (k == 0 ? log1p(-p) : log(p)));
    const double exponent = stirling_error(n) - stirling_error(k) - stirling_error(n - k) -
                            deviance(k, n * p) - deviance(n - k, n * (1 - p));
    return exp(exponent) * sqrt(n / (2 * M_PI * k * (n - k)));
}

/* From `k`, which is above the mean, until the terms no longer count. */
static double sum_upwards(double k, double n, double p) {
    double sum = 1, term = 1;
    for (long long step = 0; k + (double)step < n && term > sum * 1e-18; step++)
        sum += term *= (n - k - (double)step) / (k + (double)step + 1) * (p / (1 - p));
    return sum * binomial_chance(k, n, p);
}

double binomial_tail(double successes, double trials, double chance) {
    if (isnan(successes + chance))
        return NAN;
    if (successes <= 0 || chance >= 1)
        return 1;
    const double mean = trials * chance, variance = mean * (1 - chance);
    if (variance > MOST_SUMMED_VARIANCE)
        return erfc((successes - 0.5 - mean) / sqrt(2 * variance)) / 2;
    return successes > mean ? sum_upwards(successes, trials, chance)
                            : 1 - sum_upwards(trials - successes + 1, trials, 1 - chance);
}

double sign_test(double a, double b) {
    return fmin(1, 2 * binomial_tail(fmax(a, b), a + b, 0.5));
}

double fisher_tail(double hits, double drawn, double marked, double total) {
    const double share = drawn / total, unmarked = total - marked, mean = marked * share;
    if (hits <= mean)
        return 1;
    const double variance = mean * (1 - share) * unmarked / total;
    if (variance > MOST_SUMMED_VARIANCE)
        return erfc((hits - 0.5 - mean) / sqrt(2 * variance)) / 2;
    double sum = 1, term = 1;
    for (long long step = 0; term > sum * 1e-18; step++) {
        const double k = hits + (double)step;
        sum += term *= (marked - k) * (drawn - k) / ((k + 1) * (unmarked - drawn + k + 1));
    }
    return sum * binomial_chance(hits, marked, share) *
           binomial_chance(drawn - hits, unmarked, share) / binomial_chance(drawn, total, share);
}

double cube_root(double number) {
    int exponent;
    frexp(number, &exponent);
    double root = ldexp(1, exponent / 3);
    for (int step = 0; step < 8; step++)
        root = (2 * root + number / (root * root)) / 3;
    return root;
}

/* The variance is Hanley and McNeil's, with the mean of the two sizes for both. */
double newcombe_bound(double auc, double positives, double negatives, double z) {
    double inside = auc, outside = z > 0;
    for (int step = 0; step < 60; step++) {
        const double t = (inside + outside) / 2;
        const double shared = ((positives + negatives) / 2 - 1) * ((1 - t) / (2 - t) + t / (1 + t));
        const double variance = t * (1 - t) * (1 + shared) / (positives * negatives);
        *((t - auc) * (t - auc) < z * z * variance ? &inside : &outside) = t;
    }
    return inside;
}
