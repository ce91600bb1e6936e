#include "metric/spread.h"

#include "metric/statistics.h"

/* Beyond this z too few replicates lie, so the tail is continued as a normal one. */
constexpr double FARTHEST_REPLICATE = (double)2.6;
constexpr double MOST_UNDEFINED = (double)0.025;

/* In records. Without it, two equal shares of 8 records are called different 7.7% of the time. */
constexpr double CONTINUITY = 0.25;

/* Here a p becomes 0. */
constexpr double FARTHEST_Z = 40;

void spread_take_replicates(Spread *spread, const double *values, size_t count) {
    Keyed *const kept = allocate(count, sizeof *kept);
    size_t defined = 0;
    double total = 0;
    for (size_t i = 0; i < count; i++)
        if (!isnan(values[i])) {
            kept[defined++] = (Keyed){key_of(values[i]), values[i] - spread->value};
            total += values[i] - spread->value;
        }
    if ((double)(count - defined) > MOST_UNDEFINED * (double)count) {
        release(kept);
        *spread = spread_undefined("with so few records that a resample often has no value");
        return;
    }
    sort_keyed(kept, defined);
    spread->bias = total / (double)defined;
    for (size_t i = 0; i < defined; i++)
        kept[i].value -= spread->bias;
    spread->replicates = kept;
    spread->replicate_count = defined;
}

static double percentile(const Spread *spread, double z) {
    const double within = fmax(fmin(z, FARTHEST_REPLICATE), -FARTHEST_REPLICATE);
    const double place = erfc(-within / M_SQRT2) / 2 * (double)(spread->replicate_count - 1);
    const Keyed *const below = &spread->replicates[(size_t)place];
    const double value =
        below[0].value + (place - floor(place)) * (below[1].value - below[0].value);
    return within == z ? value : value * z / within;
}

/* A resample holds no kind of record that the sample lacks, though about z * z of them could have
 * been missed. Adding cubes makes the ends for a rare count those of a Poisson's mid-p interval,
 * and soon leaves a larger count alone. */
static double end_of(const Spread *spread, int way, double z) {
    const double sign = way == UP ? 1 : -1;
    double end;
    if (spread->share.whole > 0) {
        end = wilson_bound(spread->share.part, spread->share.whole, sign * z);
    } else {
        const double offset =
            spread->replicates ? percentile(spread, sign * z) : sign * z * spread->deviation;
        const double seen = fmax(sign * (offset * (1 + spread->stretch) - spread->bias), 0),
                     unseen = z * z * spread->step[way];
        end = spread->value +
              sign * (unseen > 0 ? cube_root(seen * seen * seen + unseen * unseen * unseen) : seen);
    }
    if (spread->floor[way] > 0 && sign * (end - spread->value) < spread->floor[way])
        end = spread->value + sign * spread->floor[way];
    return fmax(fmin(end + sign * spread->allowance, spread->most), spread->least);
}

typedef struct {
    const Spread *ours, *rival; /* the rival is null if ours is already the difference */
    double allowance;
} Difference;

static double difference_end(Difference difference, int way, double z) {
    const Spread *const ours = difference.ours, *const rival = difference.rival;
    if (!rival)
        return end_of(ours, way, z);
    const double a = end_of(ours, way, z) - ours->value, b = end_of(rival, !way, z) - rival->value;
    const double reach = sqrt(a * a + b * b) + difference.allowance;
    return ours->value - rival->value + (way == UP ? reach : -reach);
}

/* From the z at which the interval just reaches 0. Means of the same terms may differ by a
 * rounding. */
static double difference_p(Difference difference) {
    const double delta = difference.ours->value - (difference.rival ? difference.rival->value : 0);
    if (fabs(delta) < 1e-14)
        return 1;
    double low = 0, high = FARTHEST_Z;
    for (int step = 0; step < 60; step++) {
        const double z = (low + high) / 2;
        *(difference_end(difference, delta < 0 ? UP : DOWN, z) * delta > 0 ? &low : &high) = z;
    }
    return erfc(low / M_SQRT2);
}

static Estimate finish(Difference difference, bool tested) {
    const Spread *const ours = difference.ours, *const rival = difference.rival;
    Estimate estimate = {
        {NAN, NAN}, NAN, rival && !ours->obstacle ? rival->obstacle : ours->obstacle};
    if (!isnan(ours->z) && !(rival && isnan(rival->z)))
        estimate = (Estimate){
            {difference_end(difference, DOWN, ours->z), difference_end(difference, UP, ours->z)},
            tested ? difference_p(difference) : NAN};
    release(ours->replicates);
    if (rival)
        release(rival->replicates);
    return estimate;
}

Estimate spread_finish(Spread spread) {
    return finish((Difference){&spread}, false);
}

Estimate spread_finish_tested(Spread spread) {
    return finish((Difference){&spread}, true);
}

Estimate spread_finish_pair(Spread ours, Spread rival, double allowance) {
    if (ours.share.whole > 0 && rival.share.whole > 0)
        allowance += CONTINUITY * (1 / ours.share.whole + 1 / rival.share.whole);
    return finish((Difference){&ours, &rival, allowance}, true);
}
