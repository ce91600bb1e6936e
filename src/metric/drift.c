#include "metric/drift.h"

#include "count/packed.h"

enum { DECILES = 10 };

typedef LIST(RankingPart) Parts;

/* Results are numbered: all, and then each group. */
static Result *result_at(const Model *model, size_t place) {
    return place ? &model->evaluation->groups.items[place - 1] : &model->evaluation->all;
}

static size_t place_of(const Model *model, const Result *result) {
    return result == &model->evaluation->all
               ? 0
               : 1 + (size_t)(result - model->evaluation->groups.items);
}

static bool is_counted(const Model *model, Id row) {
    const Id truth = model->map.truth_class[tally_group_and_truth(model->map.tally, row).second];
    return truth != CLASS_IGNORED && truth != CLASS_STRAY;
}

static int by_label(const void *a, const void *b) {
    const Label *const x = ((const Predicted *)a)->label, *const y = ((const Predicted *)b)->label;
    return classes_compare(x->text, x->number, y->text, y->number);
}

void drift_count_labels(const Model *model) {
    const Tally *const tally = model->map.tally;
    const ResultContext *const context = model->evaluation->context;
    if (context->task->needs_threshold)
        return;
    Cells weights = {}; /* by place and label */
    const Cell *cell;
    for (CellWalk walk = {}; (cell = cells_next(&tally->cells, &walk));) {
        const Id label = model->map.label[tally_pred_and_versus(tally, cell->column).first];
        if (!is_counted(model, cell->row) ||
            context->classes.labels.items[label].class == CLASS_NONE)
            continue;
        cells_add(&weights, (Cell){0, label, cell->weight});
        if (context->is_grouped)
            cells_add(&weights, (Cell){1 + tally_group_and_truth(tally, cell->row).first, label,
                                       cell->weight});
    }
    for (CellWalk walk = {}; (cell = cells_next(&weights, &walk));)
        APPEND(result_at(model, cell->row)->predicted) =
            (Predicted){&context->classes.labels.items[cell->column], cell->weight};
    cells_free(&weights);
    for (size_t place = 0; place <= model->evaluation->groups.count; place++) {
        Result *const result = result_at(model, place);
        if (result->predicted.count)
            qsort(result->predicted.items, result->predicted.count, sizeof(Predicted), by_label);
    }
}

/* The weights of both models in one class, or in one decile. */
typedef struct {
    double of[2];
} Bin;

/* Jensen and Shannon's, in bits. NaN if either model has no weight. */
static double distance(const Bin *bins, size_t count) {
    double totals[2] = {}, divergence = 0;
    for (size_t i = 0; i < 2 * count; i++)
        totals[i % 2] += bins[i / 2].of[i % 2];
    if (totals[0] == 0 || totals[1] == 0)
        return NAN;
    for (size_t i = 0; i < count; i++) {
        const double shares[2] = {bins[i].of[0] / totals[0], bins[i].of[1] / totals[1]};
        for (size_t side = 0; side < 2; side++)
            if (shares[side] > 0)
                divergence += shares[side] * log2(2 * shares[side] / (shares[0] + shares[1])) / 2;
    }
    return sqrt(MIN(MAX(divergence, 0), 1));
}

static bool predicts_only(const Result *result, const char *words) {
    for (size_t i = 0; i < result->predicted.count; i++)
        if (!text_among(result->predicted.items[i].label->text, words))
            return false;
    return true;
}

/* With no truths to go by, one model's booleans still pair with the other's 1 and 0. */
static double drift_of_labels(const Result *ours) {
    const Result *const sides[2] = {ours, ours->rival};
    Classes spelling = {};
    for (size_t side = 0; side < 2; side++)
        spelling.booleans_are_numbers |=
            sides[side]->context->classes.booleans_are_numbers ||
            (!ours->context->options->folding.literal && predicts_only(sides[side], "0 1") &&
             predicts_only(sides[1 - side], "false true"));
    Dictionary names = {};
    Bin *const bins = allocate(ours->predicted.count + ours->rival->predicted.count, sizeof *bins);
    for (size_t side = 0; side < 2; side++)
        for (size_t i = 0; i < sides[side]->predicted.count; i++) {
            const Predicted each = sides[side]->predicted.items[i];
            bins[dictionary_intern(&names, classes_spelling(&spelling, each.label->text))]
                .of[side] += each.weight;
        }
    const double drift = distance(bins, names.texts.count);
    release(bins);
    dictionary_free(&names);
    return drift;
}

/* The streams of each result. */
static Parts *gather_parts(const Model *model) {
    const Tally *const tally = model->map.tally;
    Parts *const parts = allocate(1 + model->evaluation->groups.count, sizeof *parts);
    for (Id stream = 0; stream < tally->scores.streams.count; stream++) {
        const RankingPart part = {&tally->scores.streams.items[stream], true};
        if (stream_is_empty(part.stream) || !is_counted(model, stream / 2))
            continue;
        APPEND(parts[0]) = part;
        if (model->evaluation->context->is_grouped)
            APPEND(parts[1 + tally_group_and_truth(tally, stream / 2).first]) = part;
    }
    return parts;
}

static void free_parts(const Model *model, Parts *parts) {
    for (size_t place = 0; place <= model->evaluation->groups.count; place++)
        release(parts[place].items);
    release(parts);
}

/* Falling scores, each with the weight that reaches it as `tp`. */
static CurvePoints steps_of(const Model *model, const Parts *parts) {
    const RankingSetup setup = {model->map.tally->scores.setup, .keeps_steps = true,
                                .threshold = NAN};
    return ranking_build(parts->items, parts->count, setup).steps;
}

static double total_of(CurvePoints steps) {
    return steps.count ? steps.items[steps.count - 1].tp : 0;
}

/* A decile is the least score that has so many tenths of the weight at or below it. */
typedef struct {
    bool is_known;
    double edges[DECILES - 1]; /* falling */
    double weights[DECILES];
    ScoreRange true_edges[DECILES - 1];
    double error;
} Deciles;

/* A bin holds the scores above one edge and up to the next. */
static void fill_bins(CurvePoints steps, const double *edges, double weights[DECILES]) {
    for (size_t i = 0, bin = 0; i < steps.count; i++) {
        while (bin < DECILES - 1 && steps.items[i].threshold <= edges[bin])
            bin++;
        weights[bin] += steps.items[i].tp - (i ? steps.items[i - 1].tp : 0);
    }
}

static Knots knots_of(const Model *model, const Parts *parts) {
    const StreamSetup setup = model->map.tally->scores.setup;
    Stream pooled = {};
    for (size_t i = 0; i < parts->count; i++)
        stream_merge(&pooled, setup, parts->items[i].stream);
    packed_open(&pooled, setup);
    const Knots knots = stream_knots(&pooled, true, nullptr);
    stream_free(&pooled);
    return knots;
}

/* The keys between which each true decile lies, falling. */
static void bound_edges(const Knots *knots, double total, ScoreRange edges[DECILES - 1]) {
    double sure = 0, possible = 0;
    size_t lows = 0, highs = 0;
    for (size_t at = knots->count; at-- > 0;) {
        sure += knots->items[at].low;
        possible += knots->items[at].high;
        while (highs < DECILES - 1 && possible * DECILES > total * (double)(highs + 1))
            edges[highs++].high = knots->items[at].key;
        while (lows < DECILES - 1 && sure * DECILES > total * (double)(lows + 1))
            edges[lows++].low = knots->items[at].key;
    }
}

/* How far the shares in `weights` can be from those between the true deciles. The divergence is at
 * most half the sum of (p - q)^2 / (p + q). */
static double bound_bins(const Knots *knots, const ScoreRange *edges, const double *weights) {
    double total = 0, counted = 0, sure = 0, possible = 0, above = 0, divergence = 0;
    for (size_t i = 0; i < DECILES; i++)
        total += weights[i];
    for (size_t i = 0, lows = knots->count, highs = lows; i < DECILES; i++) {
        double below = 0;
        if (i < DECILES - 1) {
            for (; lows && knots->items[lows - 1].key > edges[i].high; lows--)
                sure += knots->items[lows - 1].low;
            for (; highs && knots->items[highs - 1].key > edges[i].low; highs--)
                possible += knots->items[highs - 1].high;
            counted += weights[i];
            below = fmax(result_rest(counted, sure), result_rest(possible, counted));
        }
        const double doubt = above + below;
        if (doubt > 0)
            divergence += doubt * doubt / fmax(2 * weights[i] - doubt, doubt) / (2 * total);
        above = below;
    }
    return sqrt(divergence);
}

static Deciles deciles_of(const Model *model, const Parts *parts) {
    const CurvePoints steps = steps_of(model, parts);
    Deciles deciles = {true};
    for (size_t i = 0, at = 0; steps.count && i < DECILES - 1; i++) {
        while (at + 1 < steps.count &&
               steps.items[at].tp * DECILES <= total_of(steps) * (double)(i + 1))
            at++;
        deciles.edges[i] = steps.items[at].threshold;
    }
    fill_bins(steps, deciles.edges, deciles.weights);
    const Knots knots = knots_of(model, parts);
    bound_edges(&knots, total_of(steps), deciles.true_edges);
    deciles.error = bound_bins(&knots, deciles.true_edges, deciles.weights);
    release(knots.items);
    release(steps.items);
    return deciles;
}

static void measure_scores(const Model *ours, const Model *rival) {
    Parts *const our_parts = gather_parts(ours), *const rival_parts = gather_parts(rival);
    Deciles *const known = allocate(1 + rival->evaluation->groups.count, sizeof *known);
    for (size_t place = 0; place <= ours->evaluation->groups.count; place++) {
        Result *const result = result_at(ours, place);
        if (!result->rival)
            continue;
        const size_t theirs = place_of(rival, result->rival);
        if (!known[theirs].is_known)
            known[theirs] = deciles_of(rival, &rival_parts[theirs]);
        const CurvePoints steps = steps_of(ours, &our_parts[place]);
        double weights[DECILES] = {};
        fill_bins(steps, known[theirs].edges, weights);
        release(steps.items);
        Bin bins[DECILES];
        for (size_t i = 0; i < DECILES; i++)
            bins[i] = (Bin){{weights[i], known[theirs].weights[i]}};
        result->drift = distance(bins, DECILES);

        /* The distance obeys the triangle inequality, so the errors of the two models add. */
        const Knots knots = knots_of(ours, &our_parts[place]);
        result->drift_error =
            fmin(known[theirs].error + bound_bins(&knots, known[theirs].true_edges, weights), 1);
        release(knots.items);
    }
    release(known);
    free_parts(ours, our_parts);
    free_parts(rival, rival_parts);
}

/* Labels are compared where both models have them. */
void drift_measure(const Model *ours, const Model *rival) {
    const Task *const a = ours->evaluation->context->task, *const b =
                                                               rival->evaluation->context->task;
    if (!a->needs_threshold && !b->needs_threshold) {
        for (size_t place = 0; place <= ours->evaluation->groups.count; place++)
            if (result_at(ours, place)->rival)
                result_at(ours, place)->drift = drift_of_labels(result_at(ours, place));
    } else if (task_scores_positive(a) && task_scores_positive(b)) {
        measure_scores(ours, rival);
    }
}
