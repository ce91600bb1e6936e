#include "count/saved_scores.h"

#include <math.h>

const char *saved_adopt_bins(SavedLine *line, size_t bins) {
    Tally *const tally = &line->loader->tally;
    TallySetup setup = tally->setup;
    line->sound = line->sound && bins;
    if (line->sound && !line->loader->has_bins) {
        line->loader->has_bins = true;
        tally->setup.bins = bins;
        tally->rivalry.scores.setup.bins = bins;
        tally->scores.setup.bins = tally->confidences.scores.setup.bins = bins;
    }
    setup.bins = bins;
    return line->sound ? setup_conflict(tally->setup, setup) : nullptr;
}

static const char *read_sums_of(SavedLine *line, Scores *scores) {
    const Id stream = saved_take_stream(line, scores);
    Sums sums;
    for (size_t i = 0; i < SUM_COUNT; i++)
        sums.of[i] = (Sum){saved_take_weight(line), 0};
    if (saved_is_finished(line))
        stream_add_sums(scores_stream(scores, stream), &sums);
    return nullptr;
}

/* A cell has one key, and a split has two. */
static const char *read_ranges(SavedLine *line, Scores *scores, bool are_splits) {
    const Id stream = saved_take_stream(line, scores);
    const char *const conflict =
        saved_adopt_bins(line, (size_t)saved_take_whole(line, &line->key, MOST_BINS));
    const unsigned bits = (unsigned)saved_take_whole(line, &line->key, MANTISSA_BITS);
    ScoreRange ranges[CELLS_PER_LINE];
    size_t count = 0;
    for (; count < CELLS_PER_LINE && line->numbers.bytes; count++) {
        ScoreRange *const range = &ranges[count];
        *range = sketch_range(
            saved_take_whole(line, &line->numbers, UINT64_MAX >> (are_splits ? 0 : bits)),
            are_splits ? 0 : bits, 0);
        range->high = are_splits ? saved_take_whole(line, &line->numbers, UINT64_MAX) : range->high;
        range->weight = saved_take_weight(line);
        line->sound = line->sound && range->weight > 0 &&
                      region_is_sound(bits, range->low, range->high, ranges->low);
    }
    line->sound = saved_is_finished(line) && count;
    if (line->sound && !conflict)
        stream_add_ranges(scores_stream(scores, stream), scores->setup, bits, ranges, count);
    return conflict;
}

const char *saved_read_sums(SavedLine *line) {
    return read_sums_of(line, &line->loader->tally.scores);
}

const char *saved_read_scores(SavedLine *line) {
    return read_ranges(line, &line->loader->tally.scores, false);
}

const char *saved_read_splits(SavedLine *line) {
    return read_ranges(line, &line->loader->tally.scores, true);
}

const char *saved_read_top_sums(SavedLine *line) {
    return read_sums_of(line, &line->loader->tally.confidences.scores);
}

const char *saved_read_top_scores(SavedLine *line) {
    return read_ranges(line, &line->loader->tally.confidences.scores, false);
}

const char *saved_read_top_splits(SavedLine *line) {
    return read_ranges(line, &line->loader->tally.confidences.scores, true);
}

const char *saved_read_rival_sums(SavedLine *line) {
    return read_sums_of(line, &line->loader->tally.rivalry.scores);
}

const char *saved_read_rival_scores(SavedLine *line) {
    return read_ranges(line, &line->loader->tally.rivalry.scores, false);
}

const char *saved_read_rival_splits(SavedLine *line) {
    return read_ranges(line, &line->loader->tally.rivalry.scores, true);
}

const char *saved_read_joint(SavedLine *line) {
    Rivalry *const rivalry = &line->loader->tally.rivalry;
    const Id row = saved_take_row(line), ours = saved_take_answer(line),
             theirs = saved_take_answer(line);
    const double weight = saved_take_weight(line);
    if (saved_is_finished(line))
        cells_add(&rivalry->cells,
                  (Cell){row, pairs_intern(&rivalry->answers, ours, theirs), weight});
    return nullptr;
}

static ScorePair take_pair(SavedLine *line) {
    ScorePair pair;
    for (size_t i = 0; i < COUNT_OF(pair.scores); i++)
        pair.scores[i] = number_of(saved_take_whole(line, &line->numbers, UINT64_MAX));
    pair.weight = saved_take_weight(line);
    line->sound = line->sound && !isnan(pair.scores[0]) && !isnan(pair.scores[1]);
    return pair;
}

static ScorePairs *take_pairs(SavedLine *line) {
    return rivalry_pairs(&line->loader->tally.rivalry, saved_take_row(line));
}

const char *saved_read_pair_votes(SavedLine *line) {
    saved_take_poll(line, &take_pairs(line)->votes);
    return nullptr;
}

const char *saved_read_pair_leader(SavedLine *line) {
    ScorePairs *const pairs = take_pairs(line);
    const ScorePair leader = take_pair(line);
    if (saved_is_finished(line))
        score_pairs_add_leader(pairs, leader);
    return nullptr;
}

/* Until a line tells the budget, all pairs are kept. */
const char *saved_read_pairs(SavedLine *line) {
    ScorePairs *const pairs = take_pairs(line);
    score_pairs_thin(pairs, (unsigned)saved_take_whole(line, &line->key, MOST_THINNING));
    while (line->numbers.bytes && line->sound) {
        const ScorePair pair = take_pair(line);
        if (line->sound)
            score_pairs_add(pairs, pair,
                            line->loader->has_bins ? line->loader->tally.setup.bins : SIZE_MAX);
    }
    return nullptr;
}
