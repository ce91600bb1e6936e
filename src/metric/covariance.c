#include "metric/covariance.h"

#include <math.h>

typedef struct {
    ScorePair pair;
    const bool *is_positive;
    double
        placements[2]; /* how much of the other side it is ranked rightly against, less the AUC */
} Point;

typedef LIST(Point) Points;

static void add_points(Points *points, const PairedRow *row) {
    size_t count;
    ScorePair *const pairs = score_pairs_represent(row->pairs, &count);
    for (size_t i = 0; i < count; i++)
        APPEND(*points) = (Point){pairs[i], row->is_positive};
    release(pairs);
}

/* Leaves the points in the order of that model's scores. */
static void sort_points(Points *points, size_t model) {
    Keyed *const order = reallocate(nullptr, points->count, sizeof *order);
    Point *const sorted = reallocate(nullptr, points->count, sizeof *sorted);
    for (size_t i = 0; i < points->count; i++)
        order[i] = (Keyed){key_of(points->items[i].pair.scores[model]), (double)i};
    sort_keyed(order, points->count);
    for (size_t i = 0; i < points->count; i++)
        sorted[i] = points->items[(size_t)order[i].value];
    release(order);
    release(points->items);
    *points = (Points){sorted, points->count, points->count};
}

static void weigh_sides(const Points *points, size_t model, double sides[2]) {
    sides[0] = sides[1] = 0;
    for (size_t i = 0; i < points->count; i++)
        sides[points->items[i].is_positive[model]] += points->items[i].pair.weight;
}

static void place_points(Points *points, size_t model) {
    sort_points(points, model);
    Point *const end = points->items + points->count;
    double totals[2], below[2] = {}, auc = 0;
    weigh_sides(points, model, totals);
    for (Point *first = points->items, *next = first; first < end;) {
        double tied[2] = {};
        for (; next < end && next->pair.scores[model] == first->pair.scores[model]; next++)
            tied[next->is_positive[model]] += next->pair.weight;
        const double placements[2] = {1 - (below[1] + tied[1] / 2) / totals[1],
                                      (below[0] + tied[0] / 2) / totals[0]};
        for (; first < next; first++)
            first->placements[model] = placements[first->is_positive[model]];
        auc += tied[1] * placements[1];
        below[0] += tied[0];
        below[1] += tied[1];
    }
    for (Point *point = points->items; point < end; point++)
        point->placements[model] -= auc / totals[1];
}

static double moment(const Points *points, const double sides[2], size_t a, size_t b) {
    Sum sums[2] = {{}};
    for (const Point *point = points->items; point < points->items + points->count; point++)
        sum_add(&sums[point->is_positive[0]],
                point->pair.weight * point->placements[a] * point->placements[b]);
    return sum_value(sums[0]) / (sides[0] * (sides[0] - 1)) +
           sum_value(sums[1]) / (sides[1] * (sides[1] - 1));
}

double covariance_of_aucs(const PairedRows *rows, const Ranking *ours, const Ranking *rival) {
    Points points = {};
    bool is_whole = true;
    for (size_t i = 0; i < rows->count; i++) {
        add_points(&points, &rows->items[i]);
        is_whole = is_whole && !rows->items[i].pairs->thinning;
    }
    double sides[2], covariance = 0;
    weigh_sides(&points, 0, sides);
    if (sides[0] > 1 && sides[1] > 1) {
        place_points(&points, 0);
        place_points(&points, 1);
        covariance = moment(&points, sides, 0, 1);
        const bool is_exact = is_whole && sides[0] + sides[1] >= ranking_weight(ours) &&
                              ours->auc_error == 0 && rival->auc_error == 0;
        if (!is_exact)
            covariance *= sqrt(ours->auc_variance / moment(&points, sides, 0, 0) *
                               rival->auc_variance / moment(&points, sides, 1, 1));
    }
    release(points.items);
    return isfinite(covariance) ? covariance : 0;
}
