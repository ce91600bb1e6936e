#include "metric/ranking.h"

#include <math.h>

/* The running totals of a walk down the scores. */
typedef struct {
    Ranking *ranking;
    double unit;                 /* the least weight that a record can have */
    double positives, negatives; /* in all */
    double widest_hidden;        /* the largest gap of recall and fpr that a merged cell may hide */
    Sum tp, fp, pairs, unsure_pairs, precision, precision_error;
} RankingTotals;

/* A variance that is only rounding. */
static const double NO_SPREAD = 1e-28;

static double span_of(const double *sums, size_t first, size_t last) {
    double total = 0;
    for (size_t i = first; i <= last; i++)
        total += sums[i];
    return total;
}

static double precision_of(double tp, double fp) {
    return tp > 0 ? tp / (tp + fp) : 0;
}

/* The order within a merged cell is lost. Precision is highest if its positives come first and
 * tied, and lowest if they come last and one by one, where a chord lies below the curve. */
static void add_precision(RankingTotals *totals, double positives, double negatives, bool merged) {
    const double tp = sum_value(totals->tp), fp = sum_value(totals->fp);
    double estimate = precision_of(tp + positives, fp + negatives);
    if (merged) {
        const double high = precision_of(tp + positives, fp);
        const double low = (precision_of(tp + totals->unit, fp + negatives) + estimate) / 2;
        estimate = precision_of(tp + (positives + totals->unit) / 2, fp + negatives / 2);
        sum_add(&totals->precision_error, positives * MAX(high - estimate, estimate - low));
    }
    sum_add(&totals->precision, positives * estimate);
}

static void take_step(RankingTotals *totals, double threshold, double positives, double negatives,
                      bool merged) {
    if (!totals->ranking->steps.count && threshold < INFINITY)
        APPEND(totals->ranking->steps) = (CurvePoint){INFINITY, 0, 0};
    if (positives > 0)
        add_precision(totals, positives, negatives, merged);
    sum_add(&totals->pairs, negatives * (sum_value(totals->tp) + positives / 2));
    sum_add(&totals->unsure_pairs, merged ? negatives * positives / 2 : 0);
    if (merged) {
        const double gap =
            sum_value(totals->tp) / totals->positives - sum_value(totals->fp) / totals->negatives;
        const double widest =
            MAX(gap + positives / totals->positives, negatives / totals->negatives - gap);
        totals->widest_hidden = MAX(widest, totals->widest_hidden);
    }
    sum_add(&totals->tp, positives);
    sum_add(&totals->fp, negatives);
    APPEND(totals->ranking->steps) =
        (CurvePoint){threshold, sum_value(totals->tp), sum_value(totals->fp)};
}

/* Lays regions that cover the same scores over one another, at the coarsest of their grains. */
static void walk_regions(RankingTotals *totals, const RankingPart *parts, size_t count) {
    size_t total = 0;
    unsigned dropped_bits = 0;
    for (size_t i = 0; i < count; i++) {
        total += parts[i].region->used;
        dropped_bits = MAX(dropped_bits, parts[i].region->dropped_bits);
    }
    Keyed *const cells = reallocate(NULL, total, sizeof *cells);
    Keyed *cell = cells;
    for (const RankingPart *part = parts; part < parts + count; part++) {
        region_read(part->region, cell);
        for (const Keyed *const end = cell + part->region->used; cell < end; cell++)
            *cell = (Keyed){cell->key >> (dropped_bits - part->region->dropped_bits),
                            part->positive ? cell->value : -cell->value};
    }
    sort_keyed(cells, total);
    while (cell > cells) {
        const uint64_t key = cell[-1].key;
        double sides[2] = {0};
        for (; cell > cells && cell[-1].key == key; cell--)
            sides[cell[-1].value > 0] += fabs(cell[-1].value);
        take_step(totals, number_of(key << dropped_bits), sides[1], sides[0], dropped_bits);
    }
    release(cells);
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
    CurvePoint before = {0};
    for (const CurvePoint *step = ranking->steps.items;
         step < ranking->steps.items + ranking->steps.count; before = *step++) {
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

static void finish(const RankingTotals *totals) {
    Ranking *const ranking = totals->ranking;
    const double positives = sum_value(totals->tp), negatives = sum_value(totals->fp);
    ranking->auc = sum_value(totals->pairs) / (positives * negatives);
    ranking->auc_error = sum_value(totals->unsure_pairs) / (positives * negatives);
    ranking->average_precision = sum_value(totals->precision) / positives;
    ranking->average_precision_error = sum_value(totals->precision_error) / positives;
    measure_spread(ranking, positives, negatives);
    ranking->ks_error = fmax(totals->widest_hidden - ranking->ks, 0);
}

/* Sums come before all regions. */
static uint64_t rank_of(const RankingPart *part) {
    return part->region ? region_rank(part->region) : UINT64_MAX;
}

static int by_ranking_then_falling(const void *a, const void *b) {
    const RankingPart *const x = a, *const y = b;
    if (x->ranking != y->ranking)
        return (uintptr_t)x->ranking < (uintptr_t)y->ranking ? -1 : 1;
    const uint64_t first = rank_of(x), second = rank_of(y);
    return first != second ? (first < second ? 1 : -1)
                           : (x->stream > y->stream) - (x->stream < y->stream);
}

static void build(const RankingPart *parts, const RankingPart *end, RankingSetup setup) {
    Ranking *const ranking = parts->ranking;
    Sums sides[2] = {0};
    for (; parts < end && parts->sums; parts++)
        sums_merge(&sides[parts->positive], parts->sums);
    for (size_t i = 0; i < SUM_COUNT; i++) {
        ranking->negatives[i] = sum_value(sides[false].of[i]);
        ranking->positives[i] = sum_value(sides[true].of[i]);
    }
    RankingTotals totals = {ranking, setup.whole_weights, sums_weight(&sides[true]),
                            sums_weight(&sides[false])};
    for (const RankingPart *next = parts; parts < end; parts = next) {
        while (next < end && rank_of(next) == rank_of(parts))
            next++;
        walk_regions(&totals, parts, (size_t)(next - parts));
    }
    finish(&totals);
    if (!isnan(setup.threshold))
        ranking->operating = ranking_at(ranking, setup.threshold, setup.counted);
    if (ranking->keeps_steps)
        return;
    release(ranking->steps.items);
    memset(&ranking->steps, 0, sizeof ranking->steps);
}

void ranking_build_all(RankingPart *parts, size_t count, RankingSetup setup) {
    if (count)
        qsort(parts, count, sizeof *parts, by_ranking_then_falling);
    for (size_t first = 0, end = 0; first < count; first = end) {
        while (end < count && parts[end].ranking == parts[first].ranking)
            end++;
        build(parts + first, parts + end, setup);
    }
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

    CurvePoint caught = {0};
    for (size_t i = 0; i < ranking->steps.count && ranking->steps.items[i].threshold >= threshold;
         i++)
        caught = ranking->steps.items[i];
    return (CurvePoint){threshold, caught.tp, caught.fp};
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
