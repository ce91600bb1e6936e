#include "metric/confidence.h"

#include "metric/bounds.h"
#include "metric/threshold.h"

typedef LIST(RankingPart) Parts;

/* The streams of one result: by whether they were right, and as scores for the positive class. */
typedef struct {
    Parts confidence, positive;
} ResultParts;

static void add_part(Parts *parts, const Scores *scores, Id stream, bool positive) {
    if (stream < scores->streams.count && !stream_is_empty(&scores->streams.items[stream]))
        APPEND(*parts) = (RankingPart){&scores->streams.items[stream], positive};
}

static void add_key(ResultParts *parts, const Classes *classes, const SpellingMap *map, Id key) {
    const Tally *const tally = map->tally;
    const Scores *const scores = &tally->confidences.scores;
    const Pair pair = tally->confidences.keys.list.items[key];
    const Id spelling = tally_group_and_truth(tally, pair.first).second;
    const Id truth = map->truth_class[spelling];
    const bool is_right = pair.second == spelling || map->pred_class[pair.second] == truth;
    if (!class_is_real(truth) && !TASKS[tally->task].scores_each_class)
        return;
    add_part(&parts->confidence, scores, confidences_stream(key, false), is_right);
    const bool is_positive = truth == classes->positive;
    add_part(&parts->positive, scores, confidences_stream(key, is_right != is_positive),
             is_positive);
}

/* Frees the parts. null if there are none. */
static Ranking *rank(Parts parts, RankingSetup setup) {
    Ranking *const ranking = parts.count ? allocate(1, sizeof *ranking) : nullptr;
    if (ranking) {
        *ranking = ranking_build(parts.items, parts.count, setup);
        bounds_place_threshold(ranking, parts.items, parts.count, setup);
    }
    release(parts.items);
    return ranking;
}

/* Only then is what one class lacks in confidence the probability of the other. */
static bool has_two_sides(const Result *all) {
    return all->context->task->reads_label && all->positive != NO_ENTRY && all->count <= 2 &&
           all->unanswered == 0 && all->confidence && ranking_has_probabilities(all->confidence);
}

static void rank_result(const Tally *tally, const Result *all, Result *result, ResultParts parts) {
    const ResultContext *const context = all->context;
    const RankingSetup setup = {
        .streams = tally->confidences.scores.setup,
        .whole_weights = !context->is_fractional,
        .keeps_steps = result == all || !context->options->skips_group_curves,
        .threshold = all->abstains ? all->covered.threshold : NAN,
    };
    result->confidence = rank(parts.confidence, setup);
    if (has_two_sides(all) && result->positive != NO_ENTRY)
        result->entries[result->positive].ranking = rank(parts.positive, setup);
    else
        release(parts.positive.items);
    if (all->abstains)
        *result = result_covering(result, result->confidence && !isnan(all->covered.threshold)
                                              ? result->confidence->operating
                                              : (CurvePoint){NAN, NAN, NAN});
}

static void choose_coverage(Result *all, ThresholdReason *reason) {
    const MetricOptions *const options = all->context->options;
    const CurvePoint *const best =
        threshold_best(all, options->best, options->given, options->given_count);
    *reason = best ? THRESHOLD_BEST : THRESHOLD_NONE;
    *all = result_covering(all, best ? *best : (CurvePoint){NAN, NAN, NAN});
}

/* A logit means nothing apart from the rest of its row, so no class can be ranked by it. */
static void drop_raw_scores(Evaluation *evaluation) {
    for (size_t i = 0; i <= evaluation->groups.count; i++) {
        Result *const result = i ? &evaluation->groups.items[i - 1] : &evaluation->all;
        result->has_raw_scores = true;
        result_drop_rankings(result);
    }
}

void confidence_gather(Evaluation *evaluation, const SpellingMap *map) {
    ResultContext *const context = evaluation->context;
    Result *const all = &evaluation->all;
    if (!context->is_vouched && context->task->scores_each_class && !result_has_probabilities(all))
        drop_raw_scores(evaluation);
    if (!context->task->has_confidence || all->has_raw_scores || all->has_foreign_scores)
        return;
    const Pairs *const keys = &map->tally->confidences.keys;
    ResultParts pooled = {}, *const by_group = allocate(evaluation->groups.count, sizeof *by_group);
    for (Id key = 0; key < keys->list.count; key++) {
        add_key(&pooled, &context->classes, map, key);
        const Id group = tally_group_and_truth(map->tally, keys->list.items[key].first).first;
        if (context->is_grouped)
            add_key(&by_group[group], &context->classes, map, key);
    }
    rank_result(map->tally, all, all, pooled);
    /* Counts of version 1 have no confidences, and may have been merged with some that do. */
    if (all->confidence && ranking_weight(all->confidence) < all->records * (1 - 1e-9))
        result_drop_ranking(&all->confidence);
    if (context->options->abstains && all->confidence)
        choose_coverage(all, &context->reason);
    for (size_t i = 0; i < evaluation->groups.count; i++) {
        rank_result(map->tally, all, &evaluation->groups.items[i], by_group[i]);
        if (!all->confidence)
            result_drop_ranking(&evaluation->groups.items[i].confidence);
    }
    release(by_group);
}
