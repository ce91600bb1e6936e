#include "count/rivalry.h"

#include "count/tally.h"

#include <math.h>

static Id answer_of(const Id *labels, const double *scores, size_t line, double threshold) {
    if (labels || !scores || isnan(scores[line]))
        return labels ? labels[line] : EMPTY_ID;
    const double score = scores[line];
    return answer_reaching((unsigned)((score >= 0) * REACHES_ZERO + (score >= 0.5) * REACHES_HALF +
                                      (score >= threshold) * REACHES_COUNTED));
}

Pair rivalry_answers(const Rivalry *rivalry, const Batch *batch, size_t line) {
    const double threshold = rivalry->scores.setup.threshold;
    return (Pair){answer_of(batch->ids[IDS_PRED], batch->scores, line, threshold),
                  answer_of(batch->ids[IDS_VERSUS], batch->rival_scores, line, threshold)};
}

bool rivalry_has_scores_beside_labels(const Rivalry *rivalry) {
    for (size_t i = 0; i < rivalry->answers.list.count; i++)
        if (!answer_is_score(rivalry->answers.list.items[i].first) &&
            answer_is_score(rivalry->answers.list.items[i].second))
            return true;
    return false;
}

ScorePairs *rivalry_pairs(Rivalry *rivalry, Id row) {
    while (rivalry->pairs.count <= row)
        APPEND(rivalry->pairs) = (ScorePairs){0};
    return &rivalry->pairs.items[row];
}

static void add_scores(Rivalry *rivalry, const Batch *batch, const Id *rows,
                       const double *weights) {
    Id streams[MOST_RIVALS];
    double scores[MOST_RIVALS], kept_weights[MOST_RIVALS];
    size_t kept = 0;
    for (size_t i = 0; i < batch->count; i++) {
        const double score = batch->rival_scores[i], weight = weights ? weights[i] : 1;
        if (isnan(score))
            continue;
        streams[kept] = stream_of(rows[i], true);
        scores[kept] = score;
        kept_weights[kept++] = weight;
        if (batch->score_count == 1 && batch->ids[IDS_TRUTH][i] != EMPTY_ID)
            score_pairs_add(rivalry_pairs(rivalry, rows[i]),
                            (ScorePair){{batch->scores[i] + 0.0, score + 0.0}, weight},
                            rivalry->scores.setup.bins);
    }
    if (kept)
        scores_add(&rivalry->scores, streams, scores, weights ? kept_weights : NULL, kept);
}

void rivalry_add(Rivalry *rivalry, const Batch *batch, const Id *rows, const double *weights) {
    assert(batch->count <= MOST_RIVALS);
    if (batch->rival_scores)
        add_scores(rivalry, batch, rows, weights);
    if (batch->ids[IDS_PRED] && batch->ids[IDS_VERSUS])
        return;
    Id columns[MOST_RIVALS];
    for (size_t i = 0; i < batch->count; i++) {
        const Pair answers = rivalry_answers(rivalry, batch, i);
        columns[i] = pairs_intern(&rivalry->answers, answers.first, answers.second);
    }
    cells_add_many(&rivalry->cells, rows, columns, weights, batch->count);
}

Id *rivalry_map_answers(Rivalry *rivalry, const Rivalry *other, const Id *spellings) {
    Id *const ids = allocate(other->answers.list.count, sizeof *ids);
    for (size_t i = 0; i < other->answers.list.count; i++) {
        const Pair pair = other->answers.list.items[i];
        ids[i] = pairs_intern(&rivalry->answers,
                              answer_is_score(pair.first) ? pair.first : spellings[pair.first],
                              answer_is_score(pair.second) ? pair.second : spellings[pair.second]);
    }
    return ids;
}

bool rivalry_shrink(Rivalry *rivalry) {
    bool has_shrunk = scores_shrink(&rivalry->scores);
    for (size_t row = 0; row < rivalry->pairs.count; row++)
        if (rivalry->pairs.items[row].count > SAMPLED_PAIRS) {
            score_pairs_thin(&rivalry->pairs.items[row], 1);
            has_shrunk = true;
        }
    return has_shrunk;
}

void rivalry_clear(Rivalry *rivalry) {
    scores_clear(&rivalry->scores);
    pairs_free(&rivalry->answers);
    cells_free(&rivalry->cells);
    for (size_t row = 0; row < rivalry->pairs.count; row++)
        score_pairs_free(&rivalry->pairs.items[row]);
    release(rivalry->pairs.items);
    examples_clear(&rivalry->changes);
    *rivalry = (Rivalry){.scores = rivalry->scores, .changes = rivalry->changes};
}
