#include "metric/wholes.h"

/* `all` counts every label, and `kept` those that are not excluded. */
static void add_set(CaseSums *sums, SetShape all, SetShape kept, double weight) {
    const double hits = kept.hits, true_labels = hits + kept.missed,
                 predicted = hits + kept.spurious, either = true_labels + kept.spurious;
    sums->right += all.missed || all.spurious ? 0 : weight;
    sums->wrong_labels += weight * ((double)all.missed + all.spurious);
    sums->unpredicted += predicted > 0 ? 0 : weight;
    sums->untrue += true_labels > 0 ? 0 : weight;
    sums->empty += either > 0 ? 0 : weight;
    if (!kept.hits)
        return;
    sums->precision += weight * hits / predicted;
    sums->recall += weight * hits / true_labels;
    sums->f1 += weight * 2 * hits / (true_labels + predicted);
    sums->jaccard += weight * hits / either;
}

static void add_to_shape(SetShape *shape, Pair item) {
    const bool is_true = class_is_real(item.first), is_predicted = class_is_real(item.second);
    shape->hits += is_true && is_predicted;
    shape->missed += is_true && !is_predicted;
    shape->spurious += !is_true && is_predicted;
}

static void add_sampled_set(CaseSums *sums, const Classes *classes, const Pair *items, size_t count,
                            double weight) {
    SetShape all = {}, kept = {};
    for (size_t i = 0; i < count; i++) {
        add_to_shape(&all, items[i]);
        if (!class_is_excluded(classes, MIN(items[i].first, items[i].second)))
            add_to_shape(&kept, items[i]);
    }
    add_set(sums, all, kept, weight);
}

Result wholes_single(const Result *result, const SampledCase *one, bool of_rival) {
    const ResultContext *const context = result->context;
    Result single = {of_rival ? result->rival->context : context, .records = 1};
    if (context->task->cases == CASE_SET) {
        add_sampled_set(&single.cases, &single.context->classes,
                        context->items[of_rival] + one->first_item, one->item_count, 1);
        return single;
    }
    single.records = one->sentence.tokens;
    single.cases = (CaseSums){.right = of_rival ? one->sentence.rival_right_tokens
                                                : one->sentence.right_tokens,
                              .sentences = 1,
                              .wrong_edges = of_rival ? NAN : (double)one->sentence.wrong_edges};
    return single;
}

/* Puts the results that a group's cases are in into `results`. Returns how many. */
static size_t results_of(Evaluation *evaluation, Id group, Result *results[2]) {
    results[0] = &evaluation->all;
    if (!evaluation->context->is_grouped)
        return 1;
    results[1] = &evaluation->groups.items[group];
    return 2;
}

static void add_total(Result *result, Total total, double weight) {
    const bool of_sets = result->context->task->cases == CASE_SET;
    double *const sums[TOTAL_COUNT] = {
        [TOTAL_CASES] = of_sets ? &result->records : &result->cases.sentences,
        [TOTAL_MISSING] = &result->missing,
        [TOTAL_UNANSWERED] = &result->unanswered,
        [TOTAL_TOKENS] = &result->records,
        [TOTAL_RIGHT_TOKENS] = &result->cases.right,
        [TOTAL_WRONG_EDGES] = &result->cases.wrong_edges,
    };
    if (sums[total])
        *sums[total] += weight;
}

static void gather_totals(Evaluation *evaluation, const Cases *cases) {
    Result *results[2];
    const Cell *cell;
    for (CellWalk walk = {}; (cell = cells_next(&cases->totals, &walk));)
        for (size_t i = results_of(evaluation, cell->row, results); i-- > 0;)
            add_total(results[i], (Total)cell->column, cell->weight);
}

typedef struct {
    SetShape shape;
    Id group;
    double weight;
} Shaped;

static int by_shape(const void *a, const void *b) {
    const Shaped *const x = a, *const y = b;
    const double xs[] = {x->shape.hits, x->shape.missed, x->shape.spurious, x->weight},
                 ys[] = {y->shape.hits, y->shape.missed, y->shape.spurious, y->weight};
    for (size_t i = 0; i < COUNT_OF(xs); i++)
        if (xs[i] != ys[i])
            return xs[i] < ys[i] ? -1 : 1;
    return 0;
}

/* Fractions are added in one order, so that the last digit does not depend on the input's. */
static void gather_shapes(Evaluation *evaluation, const Cases *cases) {
    LIST(Shaped) shapes = {};
    const Cell *cell;
    for (CellWalk walk = {}; (cell = cells_next(&cases->shapes, &walk));)
        APPEND(shapes) = (Shaped){cases_shape(cases, cell->column), cell->row, cell->weight};
    if (shapes.count)
        qsort(shapes.items, shapes.count, sizeof(Shaped), by_shape);
    Result *results[2];
    for (size_t at = 0; at < shapes.count; at++) {
        const Shaped each = shapes.items[at];
        for (size_t i = results_of(evaluation, each.group, results); i-- > 0;)
            add_set(&results[i]->cases, each.shape, each.shape, each.weight);
    }
    release(shapes.items);
}

static void gather_sample(Evaluation *evaluation, const SpellingMap *map) {
    const CaseSample *const sample = &map->tally->cases.sample;
    Pair *const items = evaluation->context->items[0] = allocate(sample->items.count, sizeof(Pair));
    for (size_t i = 0; i < sample->items.count; i++)
        items[i] = (Pair){map->truth_class[sample->items.items[i].truth],
                          map->pred_class[sample->items.items[i].pred]};
    Result *results[2];
    for (size_t at = 0; at < sample->cases.count; at++) {
        const Case *const one = &sample->cases.items[at];
        const SampledCase copy = {one->stands_for, one->first_item, one->item_count, one->sentence};
        for (size_t i = results_of(evaluation, case_group(sample, one), results);
             copy.weight > 0 && i-- > 0;)
            APPEND(results[i]->sample) = copy;
    }
    for (size_t at = 0; sample->is_partial && at < sample->strata.count; at++) {
        const Stratum *const stratum = &sample->strata.items[at];
        for (size_t i = results_of(evaluation, stratum->group, results); i-- > 0;)
            results[i]->is_sample_partial |= result_rest(stratum->weight, stratum->kept) > 0;
    }
}

/* Shapes count every label that was read, so only the sets themselves can leave one out. */
static void leave_labels_out(Result *result) {
    const ResultContext *const context = result->context;
    const bool has_ignored = context->classes.has_late_ignored;
    bool has_excluded = false;
    for (size_t i = 0; i < result->count; i++)
        has_excluded |= result->entries[i].excluded && class_occurs(&result->entries[i]);
    if (!has_excluded && !has_ignored)
        return;
    CaseSums sums = {};
    for (size_t i = 0; i < result->sample.count; i++) {
        const SampledCase *const one = &result->sample.items[i];
        add_sampled_set(&sums, &context->classes, context->items[0] + one->first_item,
                        one->item_count, one->weight);
    }
    if (result->is_sample_partial) {
        sums.precision = sums.recall = sums.f1 = sums.jaccard = NAN;
        sums.right = has_ignored ? NAN : result->cases.right;
    }
    result->cases = sums;
}

static void close_sets(Result *result, double threshold) {
    result->threshold = threshold;
    leave_labels_out(result);
    result->cases.wrong_labels = 0;
    for (size_t i = 0; i < result->count; i++)
        result->cases.wrong_labels += result->entries[i].fp + result->entries[i].fn;
}

/* Scores became sets as they were read, so saved counts cannot be given another threshold. */
static double threshold_of_sets(ResultContext *context) {
    if (!context->task->has_scores)
        return NAN;
    const bool was_given = !isnan(context->counted_threshold);
    const double threshold = was_given ? context->counted_threshold : 0.5,
                 wanted = context->options->threshold;
    context->reason = !isnan(wanted) && wanted != threshold ? THRESHOLD_MOVED
                      : was_given || !isnan(wanted)         ? THRESHOLD_GIVEN
                                                            : THRESHOLD_PROBABILITIES;
    return threshold;
}

void wholes_gather(Evaluation *evaluation, const SpellingMap *map) {
    gather_totals(evaluation, &map->tally->cases);
    gather_shapes(evaluation, &map->tally->cases);
    gather_sample(evaluation, map);
    if (evaluation->context->task->cases != CASE_SET)
        return;
    const double threshold = threshold_of_sets(evaluation->context);
    close_sets(&evaluation->all, threshold);
    for (size_t i = 0; i < evaluation->groups.count; i++)
        close_sets(&evaluation->groups.items[i], threshold);
}

void wholes_pair(ResultContext *context, const Tally *tally, const Id *classes) {
    const CaseSample *const sample = &tally->cases.sample;
    context->items[1] = allocate(sample->items.count, sizeof(Pair));
    for (size_t i = 0; i < sample->items.count; i++)
        context->items[1][i] =
            (Pair){classes[sample->items.items[i].truth], classes[sample->items.items[i].versus]};
}

Cases wholes_of_rival(const Cases *cases) {
    Cases rival = {
        .shapes = cases->rival_shapes,
        .large_shapes = cases->large_shapes,
        .lacks_swaps = true,
        .sample = {.strata = cases->sample.strata, .is_partial = cases->sample.is_partial}};
    const Cell *cell;
    for (CellWalk walk = {}; (cell = cells_next(&cases->totals, &walk));)
        if (cell->column == TOTAL_RIVAL_RIGHT_TOKENS)
            cells_add(&rival.totals, (Cell){cell->row, TOTAL_RIGHT_TOKENS, cell->weight});
        else if (cell->column == TOTAL_RIVAL_UNANSWERED)
            cells_add(&rival.totals, (Cell){cell->row, TOTAL_UNANSWERED, cell->weight});
        else if (cell->column != TOTAL_RIGHT_TOKENS && cell->column != TOTAL_UNANSWERED)
            cells_add(&rival.totals, *cell);
    for (size_t i = 0; i < cases->sample.items.count; i++) {
        const Item item = cases->sample.items.items[i];
        APPEND(rival.sample.items) = (Item){item.truth, item.versus};
    }
    for (size_t i = 0; i < cases->sample.cases.count; i++) {
        Case one = cases->sample.cases.items[i];
        one.sentence.right_tokens = one.sentence.rival_right_tokens;
        APPEND(rival.sample.cases) = one;
    }
    return rival;
}

void wholes_free_rival(Cases *rival) {
    cells_free(&rival->totals);
    release(rival->sample.items.items);
    release(rival->sample.cases.items);
}
