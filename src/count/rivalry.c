#include "count/rivalry.h"

#include "count/tally.h"

#include <math.h>

ALWAYS_INLINE Id answer_of(const Id *labels, const double *scores, size_t line, double threshold) {
    if (labels || !scores || isnan(scores[line]))
        return labels ? labels[line] : EMPTY_ID;
    const double score = scores[line];
    return answer_reaching((unsigned)((score >= 0) * REACHES_ZERO + (score >= 0.5) * REACHES_HALF +
                                      (score >= threshold) * REACHES_COUNTED));
}

ALWAYS_INLINE Pair answers_of(const Rivalry *rivalry, const Batch *batch, size_t line) {
    const double threshold = rivalry->scores.setup.threshold;
    return (Pair){answer_of(batch->ids[IDS_PRED], batch->scores, line, threshold),
                  answer_of(batch->ids[IDS_VERSUS], batch->rival_scores, line, threshold)};
}

Pair rivalry_answers(const Rivalry *rivalry, const Batch *batch, size_t line) {
    return answers_of(rivalry, batch, line);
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
        APPEND(rivalry->pairs) = (ScorePairs){};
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
    }
    if (kept)
        scores_add(&rivalry->scores, streams, scores, weights ? kept_weights : nullptr, kept);
}

static void add_pairs(Rivalry *rivalry, const Batch *batch, const Id *rows, const double *weights) {
    Id last = 0;
    for (size_t i = 0; i < batch->count; i++)
        last = MAX(last, rows[i]);
    rivalry_pairs(rivalry, last);
    score_pairs_add_many(rivalry->pairs.items, rows,
                         (const double *[]){batch->scores, batch->rival_scores}, weights,
                         batch->count, rivalry->scores.setup.bins);
}

/* Two scores have few answers, so each pair of those is looked up once. */
static void find_columns(Rivalry *rivalry, const Batch *batch, Id *columns) {
    Id known[REACHES_ALL + 1][REACHES_ALL + 1];
    memset(known, 0xFF, sizeof known);
    for (size_t i = 0; i < batch->count; i++) {
        const Pair answers = answers_of(rivalry, batch, i);
        Id other = NO_ID;
        Id *const id = answer_is_score(answers.first) && answer_is_score(answers.second)
                           ? &known[answer_reached(answers.first)][answer_reached(answers.second)]
                           : &other;
        if (*id == NO_ID)
            *id = pairs_intern(&rivalry->answers, answers.first, answers.second);
        columns[i] = *id;
    }
}

void rivalry_add(Rivalry *rivalry, const Batch *batch, const Id *rows, const double *weights) {
    assert(batch->count <= MOST_RIVALS);
    if (batch->rival_scores && !rivalry->has_tally)
        add_scores(rivalry, batch, rows, weights);
    if (batch->rival_scores && batch->score_count == 1 && batch->fate == FATE_RECORD &&
        batch->ids[IDS_TRUTH][0] != EMPTY_ID)
        add_pairs(rivalry, batch, rows, weights);
    if (batch->ids[IDS_PRED] && batch->ids[IDS_VERSUS])
        return;
    Id columns[MOST_RIVALS];
    find_columns(rivalry, batch, columns);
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
    *rivalry = (Rivalry){
        .has_tally = rivalry->has_tally, .scores = rivalry->scores, .changes = rivalry->changes};
}
