#include "metric/ranking.h"

#include "base/parallel.h"
#include "count/packed.h"
#include "metric/bounds.h"
#include "metric/precision.h"

#include <math.h>

/* A variance that is only rounding. */
constexpr double NO_SPREAD = (double)1e-28;

/* Cells alone serve while their bounds are within these, over the bins: 1e-4 and 2.4e-4 as usual.
 */
constexpr double FINE_AREAS = 13;
constexpr double FINE_KS = 32;

static double span_of(const double *sums, size_t first, size_t last) {
    double total = 0;
    for (size_t i = first; i <= last; i++)
        total += sums[i];
    return total;
}

/* The weight of one side above a point, at the least and at the most. */
typedef struct {
    const Knot *first, *next;
    double sure, possible, counted;
} RankedSide;

typedef struct {
    double spread, tied; /* what a step adds: above its key in no known order, and at its key */
} SideStep;

/* Returns the weight that was possibly above the key. */
ALWAYS_INLINE double pass_key(RankedSide *side, uint64_t key, bool *has_low) {
    const double above = side->possible;
    if (side->next != side->first && side->next[-1].key == key) {
        side->next--;
        side->sure += side->next->low;
        side->possible += side->next->high;
        *has_low |= side->next->low > 0;
    }
    return above;
}

ALWAYS_INLINE SideStep count_step(RankedSide *side, double above) {
    const double estimate = (side->sure + side->possible) / 2, more = estimate - side->counted;
    const double tied = MIN(MAX(side->sure - above, 0), more);
    side->counted = estimate;
    return (SideStep){more - tied, tied};
}

ALWAYS_INLINE uint64_t next_key(const RankedSide *side) {
    return side->next != side->first ? side->next[-1].key : 0;
}

/* Walks down the scores. Where the order is lost, a positive is taken to come in the middle. */
static void walk(Ranking *ranking, const Knots sides[2], bool whole_weights) {
    RankedSide pos = {sides[1].items,
                      sides[1].count ? sides[1].items + sides[1].count : sides[1].items};
    RankedSide neg = {sides[0].items,
                      sides[0].count ? sides[0].items + sides[0].count : sides[0].items};
    CurvePoints *const steps = &ranking->steps;
    double pairs = 0, precision = 0;
    for (uint64_t key; (key = MAX(next_key(&pos), next_key(&neg)));) {
        bool has_low = false;
        const double pos_above = pass_key(&pos, key, &has_low),
                     neg_above = pass_key(&neg, key, &has_low);
        if (!has_low)
            continue;
        const double tp = pos.counted, fp = neg.counted;
        const SideStep p = count_step(&pos, pos_above), n = count_step(&neg, neg_above);
        pairs += n.spread * (tp + p.spread / 2) + n.tied * (pos.counted - p.tied / 2);
        if (p.spread > 0) {
            const double middle = tp + (p.spread + MIN((double)whole_weights, p.spread)) / 2;
            precision += p.spread * middle / (middle + fp + n.spread / 2);
        }
        precision += p.tied * pos.counted / (pos.counted + neg.counted);
        CurvePoint step = {number_of(key), pos.counted, neg.counted,
                           MAX(pos.possible - pos.sure, neg.possible - neg.sure) / 2};
        if (step.slack > 0 && whole_weights)
            step = (CurvePoint){step.threshold, floor(step.tp), floor(step.fp), ceil(step.slack)};
        step.slack = step.slack > 1e-12 * (step.tp + step.fp) || step.slack >= 1 ? step.slack : 0;
        APPEND(*steps) = step;
    }
    ranking->auc = pairs / (pos.counted * neg.counted);
    ranking->average_precision = precision / pos.counted;
}

/* The weight at the top of a side if that is at `key`, and else 0. It takes no branch, since no
 * processor can guess which side comes next. */
ALWAYS_INLINE double take_top(const Knot *top, uint64_t key, size_t *left) {
    const bool is_there = top->key == key;
    *left -= is_there;
    return double_of(bits_of(top->low) & -(uint64_t)is_there);
}

/* The same walk, where each score is known exactly. */
static void walk_exactly(Ranking *ranking, const Knots sides[2]) {
    static const Knot END;
    const Knot *const negatives = sides[0].items, *const positives = sides[1].items;
    CurvePoint *const steps = ranking->steps.items;
    size_t count = ranking->steps.count;
    double tp = 0, fp = 0, pairs = 0, precision = 0;
    for (size_t i = sides[1].count, j = sides[0].count; i || j;) {
        const Knot *const pos = i ? &positives[i - 1] : &END, *const neg =
                                                                  j ? &negatives[j - 1] : &END;
        const uint64_t key = MAX(pos->key, neg->key);
        const double p = take_top(pos, key, &i), n = take_top(neg, key, &j);
        tp += p;
        fp += n;
        pairs += n * (tp - p / 2);
        precision += p * tp / (tp + fp);
        steps[count++] = (CurvePoint){number_of(key), tp, fp};
    }
    ranking->steps.count = count;
    ranking->auc = pairs / (tp * fp);
    ranking->average_precision = precision / tp;
}

static void start_steps(CurvePoints *steps, const Knots sides[2]) {
    uint64_t top = 0;
    for (size_t side = 0; side < 2; side++)
        top = MAX(top, sides[side].count ? sides[side].items[sides[side].count - 1].key : 0);
    steps->count = 0;
    if (top && top < key_of(INFINITY))
        APPEND(*steps) = (CurvePoint){INFINITY};
}

/* Records that all rank alike would prove their AUC exactly. So, as in Agresti and Coull's
 * interval, two more are ranked above the whole other side, and two below it. */
static double padded_variance(double auc, double records) {
    const double padded = records + 4, mean = (records * auc + 2) / padded;
    const double squares =
        records * (auc - mean) * (auc - mean) + 2 * (mean * mean + (1 - mean) * (1 - mean));
    return squares / (padded * padded);
}

/* DeLong's variance, from how much of the other side each record is ranked above. */
static void measure_spread(Ranking *ranking, double positives, double negatives) {
    double among_positives = 0, among_negatives = 0, widest = 0;
    CurvePoint before = {};
    for (const CurvePoint *step = ranking->steps.items;
         step && step < ranking->steps.items + ranking->steps.count; before = *step++) {
        const double of_positive = 1 - (before.fp + step->fp) * (0.5 / negatives) - ranking->auc;
        const double of_negative = (before.tp + step->tp) * (0.5 / positives) - ranking->auc;
        among_positives += (step->tp - before.tp) * of_positive * of_positive;
        among_negatives += (step->fp - before.fp) * of_negative * of_negative;
        const double gap = fabs(step->tp * negatives - step->fp * positives);
        widest = MAX(gap, widest);
    }
    ranking->ks = widest / (positives * negatives);
    const bool has_spread = positives > 1 && negatives > 1 &&
                            among_positives / positives + among_negatives / negatives > NO_SPREAD;
    ranking->auc_variance = has_spread ? among_positives / (positives * (positives - 1)) +
                                             among_negatives / (negatives * (negatives - 1))
                                       : padded_variance(ranking->auc, positives) +
                                             padded_variance(ranking->auc, negatives);
}

/* The negatives and the positives, which are made ready side by side. */
typedef struct {
    const RankingPart *parts;
    size_t count;
    RankingSetup setup;
    size_t threads;
    Ranking *ranking;
    Stream pooled[2];
    const Stream *streams[2];
    bool with_splits;
    Knots knots[2];
} Sides;

static void find_knots(void *context, size_t side) {
    Sides *const sides = context;
    sides->knots[side] = stream_knots(sides->streams[side], sides->with_splits,
                                      sides->with_splits ? nullptr : sides->streams[1 - side]);
}

static void rank(Sides *both) {
    parallel_each(2, both->threads, find_knots, both);
    Ranking *const ranking = both->ranking;
    const Knots *const sides = both->knots;
    const Stream *const *const streams = both->streams;
    const bool whole_weights = both->setup.whole_weights;
    const bool is_exact = !streams[0]->sketch && !streams[1]->sketch;
    CurvePoints *const steps = &ranking->steps;
    steps->items =
        reserve(steps->items, &steps->capacity,
                (sides[0].count + sides[1].count) / (is_exact ? 1 : 2) + 1, sizeof(CurvePoint));
    start_steps(steps, sides);
    if (is_exact)
        walk_exactly(ranking, sides);
    else
        walk(ranking, sides, whole_weights);
    const CurvePoint all =
        ranking->steps.count ? ranking->steps.items[ranking->steps.count - 1] : (CurvePoint){};
    measure_spread(ranking, all.tp, all.fp);
    ranking->average_precision_variance =
        precision_variance(ranking->steps, ranking->average_precision);
    ranking->auc_error = 0 * ranking->auc;
    ranking->average_precision_error = 0 * ranking->average_precision;
    ranking->ks_error = 0;
    if (!is_exact)
        bounds_measure(ranking, &sides[1], &sides[0], whole_weights);
    release(sides[0].items);
    release(sides[1].items);
}

/* Several parts merge into `pooled`, which gives what one stream of all their scores would. */
static const Stream *side_of(const RankingPart *parts, size_t count, bool positive,
                             StreamSetup setup, Stream *pooled) {
    const Stream *only = pooled;
    size_t found = 0;
    for (size_t i = 0; i < count; i++)
        if (parts[i].positive == positive && !found++)
            only = parts[i].stream;
    if (found <= 1 && !only->packed)
        return only;
    for (size_t i = 0; i < count; i++)
        if (parts[i].positive == positive)
            stream_merge(pooled, setup, parts[i].stream);
    packed_open(pooled, setup);
    return pooled;
}

static void open_side(void *context, size_t side) {
    Sides *const sides = context;
    const StreamSetup setup = sides->setup.streams;
    sides->streams[side] = side_of(sides->parts, sides->count, side, setup, &sides->pooled[side]);
    const Sums sums = stream_sums(sides->streams[side], setup.threshold);
    for (size_t i = 0; i < SUM_COUNT; i++)
        (side ? sides->ranking->positives : sides->ranking->negatives)[i] = sum_value(sums.of[i]);
}

Ranking ranking_build(const RankingPart *parts, size_t count, RankingSetup setup) {
    Ranking ranking = {};
    size_t size = 0;
    for (size_t i = 0; i < count; i++)
        size += stream_size(parts[i].stream);
    Sides sides = {parts, count, setup, stream_threads(setup.streams, size), &ranking};
    parallel_each(2, sides.threads, open_side, &sides);
    uint64_t edge = key_of(setup.threshold);
    for (size_t side = 0; side < 2; side++)
        edge = MIN(edge, sketch_cell_of(sides.streams[side]->sketch, key_of(setup.threshold)).low);

    /* The cells do not depend on the order of the scores, so the splits are only for need. */
    const double bins = (double)setup.streams.bins;
    rank(&sides);
    sides.with_splits =
        fmax(ranking.auc_error, ranking.average_precision_error) > FINE_AREAS / bins ||
        ranking.ks_error > FINE_KS / bins;
    if (sides.with_splits)
        rank(&sides);

    const bool moves = setup.may_move && setup.threshold != setup.streams.threshold;
    if (!isnan(setup.threshold))
        ranking.operating = ranking_at(&ranking, moves ? number_of(edge) : setup.threshold,
                                       setup.streams.threshold);
    if (!setup.keeps_steps) {
        release(ranking.steps.items);
        ranking.steps = (CurvePoints){};
    }
    stream_free(&sides.pooled[0]);
    stream_free(&sides.pooled[1]);
    return ranking;
}

CurvePoint ranking_at(const Ranking *ranking, double threshold, double counted) {
    if (threshold == counted || threshold == 0 || threshold == 0.5) {
        const size_t first = threshold == counted ? WEIGHT_REACHING_THRESHOLD
                             : threshold == 0     ? WEIGHT_IN_BIN
                                                  : WEIGHT_IN_BIN + CALIBRATION_BINS / 2;
        const size_t last = MAX(first, WEIGHT_ABOVE_ONE);
        return (CurvePoint){threshold, span_of(ranking->positives, first, last),
                            span_of(ranking->negatives, first, last)};
    }

    CurvePoint caught = {};
    for (size_t i = 0; i < ranking->steps.count && ranking->steps.items[i].threshold >= threshold;
         i++)
        caught = ranking->steps.items[i];
    return (CurvePoint){threshold, caught.tp, caught.fp, caught.slack};
}

double ranking_span(const Ranking *ranking, size_t first, size_t last) {
    return span_of(ranking->positives, first, last) + span_of(ranking->negatives, first, last);
}

double ranking_weight(const Ranking *ranking) {
    return ranking_span(ranking, WEIGHT_BELOW_MINUS_ONE, WEIGHT_ABOVE_ONE);
}

bool ranking_has_probabilities(const Ranking *ranking) {
    return ranking_span(ranking, WEIGHT_BELOW_MINUS_ONE, WEIGHT_BELOW_ZERO) == 0 &&
           ranking_span(ranking, WEIGHT_ABOVE_ONE, WEIGHT_ABOVE_ONE) == 0;
}

CalibrationBin ranking_bin(const Ranking *ranking, size_t bin) {
    const size_t weight = WEIGHT_IN_BIN + bin, scores = SCORES_IN_BIN + bin;
    return (CalibrationBin){ranking_span(ranking, weight, weight),
                            ranking_span(ranking, scores, scores), ranking->positives[weight]};
}
