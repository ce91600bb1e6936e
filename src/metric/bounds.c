#include "metric/bounds.h"

#include "count/splits.h"

#include <math.h>

/* The weight of one side from a falling key up: at the least, and at the most. */
typedef struct {
    const Knots *knots;
    size_t next;
    double sure, possible;
} Cursor;

static Cursor cursor_on(const Knots *knots) {
    return (Cursor){knots, knots->count};
}

ALWAYS_INLINE Cursor move_to(Cursor *cursor, uint64_t key) {
    for (const Knot *knot;
         cursor->next && (knot = &cursor->knots->items[cursor->next - 1])->key >= key;
         cursor->next--) {
        cursor->sure += knot->low;
        cursor->possible += knot->high;
    }
    return *cursor;
}

/* Where a figure may lie: from `low`, over `width`. */
typedef struct {
    double low, width;
} Spread;

static double error_of(double estimate, Spread spread, double whole) {
    const double low = spread.low / whole, high = (spread.low + spread.width) / whole;
    return spread.width > 0 ? fmax(high - estimate, estimate - low) : 0 * estimate;
}

/* Each positive is best off at the top of its range with the negatives at the bottom of theirs, and
 * worst off the other way round. Its precision is highest if it ties with all positives that it
 * can, and lowest if they come one by one, where a chord lies below the curve. */
static void bound_areas(Ranking *ranking, const Knots *positives, const Knots *negatives,
                        CurvePoint all, double unit) {
    Cursor pos_top = cursor_on(positives), pos_bottom = pos_top, neg_top = cursor_on(negatives),
           neg_bottom = neg_top;
    Spread pairs = {}, precision = {};
    double before = 0;
    ScoreRange range;
    for (RangeWalk walk = knots_walk(positives->items, positives->count);
         knots_next_range(&walk, &range);) {
        const double fewest_above = move_to(&neg_top, range.high + 1).sure,
                     fewest = move_to(&neg_top, range.high).sure;
        const double most_above = move_to(&neg_bottom, range.low + 1).possible,
                     most = move_to(&neg_bottom, range.low).possible;
        pairs.low += range.weight * (all.fp - (most_above + most) / 2);
        pairs.width += range.weight * ((most_above - fewest_above) + (most - fewest)) / 2;

        const double tied = move_to(&pos_top, range.high).sure,
                     widest = move_to(&pos_bottom, range.low).possible;
        const double first = MAX(before + MIN(unit, range.weight), tied),
                     last = MAX(before + range.weight, tied);
        const double high = widest / (widest + fewest);
        const double low = ((first > 0 ? first / (first + most) : 0) + last / (last + most)) / 2;
        precision.low += range.weight * low;
        precision.width += range.low == range.high && most == fewest && widest == tied
                               ? 0
                               : range.weight * (high - low);
        before += range.weight;
    }
    ranking->auc_error = error_of(ranking->auc, pairs, all.tp * all.fp);
    ranking->average_precision_error = error_of(ranking->average_precision, precision, all.tp);
}

static void bound_ks(Ranking *ranking, const Knots *positives, const Knots *negatives,
                     CurvePoint all) {
    Cursor pos = cursor_on(positives), neg = cursor_on(negatives);
    double widest = 0, surely = 0;
    while (pos.next || neg.next) {
        const uint64_t key = MAX(pos.next ? positives->items[pos.next - 1].key : 0,
                                 neg.next ? negatives->items[neg.next - 1].key : 0);
        move_to(&pos, key);
        move_to(&neg, key);
        const double most = pos.possible * all.fp - neg.sure * all.tp,
                     least = pos.sure * all.fp - neg.possible * all.tp;
        widest = MAX(MAX(most, -least), widest);
        surely = MAX(MAX(least, -most), surely);
    }
    ranking->ks_error =
        fmax(error_of(ranking->ks, (Spread){surely, widest - surely}, all.tp * all.fp), 0);
}

void bounds_measure(Ranking *ranking, const Knots *positives, const Knots *negatives,
                    bool whole_weights) {
    if (!positives->count)
        return;
    const CurvePoint all = ranking->steps.items[ranking->steps.count - 1];
    bound_areas(ranking, positives, negatives, all, whole_weights);
    bound_ks(ranking, positives, negatives, all);
}

/* The weight of one side from a key up. A light cell's splits depend on the order, so are unused.
 */
static Spread weight_reaching(const RankingPart *parts, size_t count, bool positive, uint64_t key,
                              size_t bins) {
    Spread total = {};
    for (const RankingPart *part = parts; part < parts + count; part++) {
        if (part->positive != positive)
            continue;
        const double heavy = stream_weight(part->stream) * HEAVY_OF_ALL / (double)bins;
        Spread spread = {0, INFINITY};
        for (int with_splits = 0; with_splits < 2 && spread.width > heavy; with_splits++) {
            const Knots knots = stream_knots(part->stream, with_splits, nullptr);
            Cursor cursor = cursor_on(&knots);
            move_to(&cursor, key);
            spread = (Spread){cursor.sure, cursor.possible - cursor.sure};
            release(knots.items);
        }
        total.low += spread.low;
        total.width += spread.width > 1e-12 * spread.low || spread.width >= 1 ? spread.width : 0;
    }
    return total;
}

static bool may_have_cells(const RankingPart *parts, size_t count, size_t bins) {
    size_t scores = 0;
    for (size_t i = 0; i < count; i++) {
        if (parts[i].stream->sketch)
            return true;
        scores += parts[i].stream->count;
    }
    return count > 2 || scores > bins;
}

void bounds_place_threshold(Ranking *ranking, const RankingPart *parts, size_t count,
                            RankingSetup setup) {
    const double at = setup.threshold;
    const bool is_summed = at == setup.streams.threshold || at == 0 || at == 0.5;
    if (setup.may_move || isnan(at) || is_summed ||
        !may_have_cells(parts, count, setup.streams.bins))
        return;
    const Spread tp = weight_reaching(parts, count, true, key_of(at), setup.streams.bins),
                 fp = weight_reaching(parts, count, false, key_of(at), setup.streams.bins);
    const CurvePoint middle = {at, tp.low + tp.width / 2, fp.low + fp.width / 2,
                               MAX(tp.width, fp.width) / 2};
    ranking->operating = setup.whole_weights ? (CurvePoint){at, floor(middle.tp), floor(middle.fp),
                                                            ceil(middle.slack)}
                                             : middle;
}

bool bounds_have_slack(const CurvePoint *steps, size_t count) {
    for (size_t i = 0; i < count; i++)
        if (steps[i].slack > 0)
            return true;
    return false;
}
