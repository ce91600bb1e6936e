#include "metric/bounds.h"
#include "metric/build.h"
#include "metric/confidence.h"
#include "metric/drift.h"
#include "metric/gather.h"
#include "metric/keys.h"
#include "metric/statistics.h"
#include "metric/threshold.h"
#include "metric/wholes.h"
#include "record/group_name.h"

/* Of two lines about one cell, the later counts. */
static void resolve_costs(ResultContext *context, const Costs *costs) {
    Pairs seen = {};
    for (size_t i = costs->list.count; i-- > 0;) {
        const Cost cost = costs->list.items[i];
        const Id truth = classes_find(&context->classes, cost.truth);
        const Id pred = text_is(cost.pred, NONE_NAME) || !cost.pred.size
                            ? CLASS_NONE
                            : classes_find(&context->classes, cost.pred);
        if (truth != NO_ID && pred != NO_ID &&
            pairs_intern(&seen, truth, pred) == context->extra_costs.count)
            APPEND(context->extra_costs) = (ExtraCost){truth, pred, cost.cost - (truth != pred)};
    }
    pairs_free(&seen);
}

/* A line with neither a truth nor a group is no sign of a group. One that weighs 0 leaves
 * only the name of its group, as do lines that are forgotten. */
static bool is_named(const Result *empty_group) {
    const ResultContext *const context = empty_group->context;
    if (!keys_have_value(empty_group->group))
        return empty_group->unscored > 0;
    return empty_group->missing + empty_group->ignored + empty_group->bad > 0 ||
           (context->is_weighted && !context->options->has_forgotten &&
            !group_is_half(empty_group->group));
}

static void order_groups(Evaluation *evaluation) {
    Results *const groups = &evaluation->groups;
    size_t kept = 0;
    for (Result *group = groups->items; group && group < groups->items + groups->count; group++)
        if (group->records > 0 || (evaluation->context->lacks_truth && group->missing > 0))
            groups->items[kept++] = *group;
        else if (is_named(group))
            APPEND(evaluation->empty_groups) = *group;
        else
            result_free(group);
    evaluation->context->groups = groups->items;
    evaluation->context->group_count = groups->count = kept;
    keys_order_groups(groups, evaluation->context);
    keys_order_groups(&evaluation->empty_groups, evaluation->context);
}

static void classify(Result *result, CurvePoint point) {
    result_split(result, point);
    Cells cells = {};
    for (Id cell = 0; cell < 4; cell++)
        cells_add(&cells, (Cell){cell / 2, cell % 2, result_cell(result, cell / 2, cell % 2)});
    matrix_free(result->matrix);
    result->matrix = matrix_of(cells);
}

static void apply_threshold(Evaluation *evaluation) {
    ResultContext *const context = evaluation->context;
    double threshold = threshold_choose(&evaluation->all, &context->reason);
    if (context->reason == THRESHOLD_GIVEN && threshold != context->counted_threshold) {
        /* The counts are known only at the edges of merged cells. */
        const double edge = result_ranking(&evaluation->all)->operating.threshold;
        context->reason = edge == threshold ? THRESHOLD_GIVEN : THRESHOLD_MOVED;
        threshold = edge;
    }
    if (!isnan(threshold))
        classify(&evaluation->all, ranking_at(result_ranking(&evaluation->all), threshold,
                                              context->counted_threshold));
}

static bool has_slack(const Ranking *ranking) {
    return ranking && bounds_have_slack(ranking->steps.items, ranking->steps.count);
}

static ResultContext *context_for(const Tally *tally, const MetricOptions *options) {
    ResultContext *const context = allocate(1, sizeof *context);
    *context = (ResultContext){
        .task = &TASKS[tally->task],
        .options = options,
        .z = tally->traits & TRAIT_FRACTIONAL ? NAN : normal_quantile(options->confidence),
        .counted_threshold = tally->setup.threshold,
        .examples_wanted = tally->setup.examples,
        .is_grouped = tally->setup.grouped,
        .has_versus = tally->setup.versus && !(tally->traits & TRAIT_UNPAIRED),
        .has_lost_pairs = tally->traits & TRAIT_UNPAIRED,
        .lacks_swaps = tally->cases.lacks_swaps,
        .key_step = tally->traits & TRAIT_UNROUNDED ? 0 : tally->setup.key_step,
        .last_record_at = tally->last_record_at,
        .has_late_truths = tally->traits & TRAIT_LATE,
        .is_weighted = tally->traits & TRAIT_WEIGHTED,
        .is_fractional = tally->traits & TRAIT_FRACTIONAL,
        .is_partial = tally->traits & TRAIT_PARTIAL,
        .is_vouched = tally->traits & TRAIT_VOUCHED,
        .score_by_name = tally->traits & TRAIT_SCORE_BY_NAME,
        .has_logits = tally->traits & TRAIT_LOGITS,
        .has_chosen_bins = tally->setup.bins != options->usual_bins,
        .has_lost_bins = tally->scores.setup.bins < tally->setup.bins,
    };
    for (size_t i = 0; i < tally->setup.keys.count; i++)
        APPEND(context->keys) = arena_copy(&context->arena, tally->setup.keys.items[i]);
    return context;
}

static Model evaluate(Evaluation *evaluation, const Tally *tally, const MetricOptions *options) {
    ResultContext *const context = context_for(tally, options);
    const SpellingMap map = spellings_resolve(&context->classes, tally, options);
    if (options->costs)
        resolve_costs(context, options->costs);
    *evaluation = (Evaluation){context};
    gather_all(evaluation, &map);
    if (context->task->needs_threshold && result_ranking(&evaluation->all))
        apply_threshold(evaluation);
    if (context->is_grouped)
        gather_groups(evaluation, &map);
    if (context->task->cases != CASE_LABEL)
        wholes_gather(evaluation, &map);
    context->lacks_truth = tally->traits & TRAIT_TRUTHLESS && evaluation->all.records == 0;
    const bool is_split = context->task->needs_threshold && !isnan(evaluation->all.threshold);
    for (size_t i = 0; is_split && i < evaluation->groups.count; i++) {
        const Ranking *const ranking = result_ranking(&evaluation->groups.items[i]);
        classify(&evaluation->groups.items[i],
                 ranking ? ranking->operating : (CurvePoint){evaluation->all.threshold});
    }
    confidence_gather(evaluation, &map);
    gather_examples(evaluation, &map);
    for (size_t i = 0; i < evaluation->groups.count; i++)
        context->has_slack_in_groups |= has_slack(result_ranking(&evaluation->groups.items[i])) ||
                                        has_slack(evaluation->groups.items[i].confidence);
    return (Model){evaluation, map};
}

static void add_rival(const Model *ours, const Tally *tally) {
    Evaluation *const evaluation = ours->evaluation->rival = allocate(1, sizeof *evaluation);
    Model rival = evaluate(evaluation, tally, rival_options(ours->evaluation->context, tally));
    rival_compare(ours, &rival);
    spellings_free(&rival.map);
}

Evaluation evaluation_build(const Tally *tally, const MetricOptions *options) {
    Evaluation evaluation;
    Model ours = evaluate(&evaluation, tally, options);
    if (options->rival || tally->setup.versus || evaluation.all.records == 0)
        drift_count_labels(&ours);
    if (options->rival) {
        add_rival(&ours, options->rival);
    } else if (evaluation.context->has_versus) {
        Tally column = rival_tally(tally);
        add_rival(&ours, &column);
        evaluation.rival->context->is_column = true;
        rival_tally_free(&column);
    }
    order_groups(&evaluation);
    spellings_free(&ours.map);
    return evaluation;
}

static void free_results(Results *results) {
    for (size_t i = 0; i < results->count; i++)
        result_free(&results->items[i]);
    release(results->items);
}

void evaluation_free(Evaluation *evaluation) {
    free_results(&evaluation->groups);
    free_results(&evaluation->empty_groups);
    result_free(&evaluation->all);
    if (evaluation->rival)
        evaluation_free(evaluation->rival);
    release(evaluation->rival);

    release(evaluation->context->keys.items);
    release(evaluation->context->items[0]);
    release(evaluation->context->items[1]);
    release(evaluation->context->extra_costs.items);
    classes_free(&evaluation->context->classes);
    arena_free(&evaluation->context->arena);
    release(evaluation->context);
}
