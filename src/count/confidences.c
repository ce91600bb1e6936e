#include "base/hash.h"
#include "base/label.h"
#include "count/tally.h"

#include <math.h>

/* So few plain additions lose no digit that matters. */
enum { MOST_BINNED = 1 << 16 };

static size_t bin_of(double confidence) {
    if (RARELY(confidence < 0 || confidence > MOST_PROBABILITY))
        return CALIBRATION_BINS;
    const double scaled = confidence * CALIBRATION_BINS; /* rounded, also on an x87 */
    const int bin = (int)scaled;
    return (size_t)MIN(bin, CALIBRATION_BINS - 1);
}

/* A mean may leave its bin by a rounding. */
static double mean_in(size_t bin, double total, double weight) {
    if (bin == CALIBRATION_BINS)
        return INFINITY;
    const double low = (double)bin / CALIBRATION_BINS, high = (double)(bin + 1) / CALIBRATION_BINS;
    const double mean = total / weight;
    return bin_of(mean) == bin ? mean : mean < low ? low : high - 1e-15;
}

static void empty_bins(Confidences *confidences) {
    for (Id key = 0; key < confidences->bins.count; key++) {
        const ConfidenceBins *const bins = &confidences->bins.items[key];
        const Id stream = confidences_stream(key, false);
        for (size_t bin = 0; bin < COUNT_OF(bins->of); bin++) {
            const double weight = bins->of[bin].weight;
            if (weight > 0)
                scores_add(&confidences->scores, &stream,
                           &(double){mean_in(bin, bins->of[bin].total, weight)}, &weight, 1);
        }
    }
    confidences->bins.count = confidences->binned = 0;
}

static void add_to_bins(Confidences *confidences, const Id *streams, const double *values,
                        const double *weights, size_t count) {
    while (confidences->bins.count < confidences->keys.list.count)
        APPEND(confidences->bins) = (ConfidenceBins){};
    ConfidenceBins *const bins = confidences->bins.items;
    for (size_t i = 0; i < count; i++) {
        const double weight = weights ? weights[i] : 1;
        const size_t bin = bin_of(values[i]);
        bins[streams[i] / 2].of[bin].weight += weight;
        bins[streams[i] / 2].of[bin].total += weight * values[i];
    }
    confidences->binned += count;
    if (confidences->binned / MOST_BINNED >= confidences->bins.count)
        empty_bins(confidences);
}

static void learn_spellings(Confidences *confidences, const Texts *spellings) {
    Buffer scratch = {};
    while (confidences->kinds.count < spellings->count) {
        Text label = label_fold(spellings->items[confidences->kinds.count],
                                (Folding){.ignore_case = true}, &scratch);
        if (label_is_boolean(label))
            label = text_of(text_is(label, "true") ? "1" : "0");
        APPEND(confidences->kinds) = hash_text(label);
    }
    buffer_free(&scratch);
}

static bool has_many_classes(const Confidences *confidences) {
    return confidences->sure_count == COUNT_OF(confidences->sure);
}

/* A label that was rightly predicted is a class in any report without --ignore. */
static void find_sure_classes(Tally *tally, const Id *truths, const Id *preds, size_t count) {
    Confidences *const confidences = &tally->confidences;
    for (size_t i = 0; i < count && !has_many_classes(confidences); i++) {
        const uint64_t kind = confidences->kinds.items[truths[i]];
        const bool is_new = (kind != confidences->sure[0]) & (kind != confidences->sure[1]);
        if (RARELY(is_new & (truths[i] == preds[i])) &&
            !label_means_missing(label_trim(tally->vocabulary.labels.texts.items[truths[i]])))
            confidences->sure[confidences->sure_count++] = kind;
    }
}

/* No record can be taken out of --probs again, so there a group's truths all go under one. */
NEVER_INLINE Id pooled_key(Tally *tally, const Batch *batch, Id row, bool is_right) {
    const Pair pair = tally_group_and_truth(tally, row);
    const Id truth = batch->classes ? batch->classes[0] : pair.second;
    return pairs_intern(&tally->confidences.keys, tally_row(tally, pair.first, truth),
                        is_right ? truth : EMPTY_ID);
}

void confidences_add(Tally *tally, const Batch *batch, const Id *rows, const double *weights) {
    Confidences *const confidences = &tally->confidences;
    const size_t count = batch->count;
    assert(count <= MOST_CONFIDENCES);
    learn_spellings(confidences, &tally->vocabulary.labels.texts);
    while (confidences->pooled.count < 2 * tally_row_count(tally))
        APPEND(confidences->pooled) = NO_ID;

    const Id *const truths = batch->ids[IDS_TRUTH], *const preds = batch->ids[IDS_PRED];
    const uint64_t *const kinds = confidences->kinds.items;
    Id *const pooled = confidences->pooled.items, streams[MOST_CONFIDENCES];
    for (size_t i = 0; i < count; i++) {
        const bool is_right = truths[i] == preds[i];
        Id key = pooled[2 * rows[i] + is_right];
        if (RARELY((kinds[truths[i]] == kinds[preds[i]]) != is_right))
            key = pairs_intern(&confidences->keys, rows[i], preds[i]);
        else if (RARELY(key == NO_ID))
            key = pooled[2 * rows[i] + is_right] = pooled_key(tally, batch, rows[i], is_right);
        streams[i] = confidences_stream(key, false);
    }

    double values[MOST_CONFIDENCES];
    batch_highest_scores(batch, values);
    for (size_t i = 0; i < count; i++)
        if (RARELY(values[i] > 1 && values[i] <= MOST_PROBABILITY))
            values[i] = 1;
    if (!batch->classes && tally->setup.skips_coverage && !weights)
        find_sure_classes(tally, truths, preds, count);
    if (tally->setup.skips_coverage && (batch->classes || has_many_classes(confidences))) {
        add_to_bins(confidences, streams, values, weights, count);
        return;
    }
    scores_add(&confidences->scores, streams, values, weights, count);
    if (batch->classes)
        return;
    for (size_t i = 0; i < count; i++) {
        streams[i] = confidences_stream(streams[i] / 2, true);
        values[i] = 1 - values[i];
    }
    scores_add(&confidences->scores, streams, values, weights, count);
}

void confidences_settle(Confidences *confidences) {
    empty_bins(confidences);
    scores_settle(&confidences->scores);
}

void confidences_merge(Confidences *confidences, const Confidences *other, const Id *rows,
                       const Id *spellings) {
    Id *const streams = allocate(2 * other->keys.list.count, sizeof *streams);
    for (Id key = 0; key < other->keys.list.count; key++) {
        const Pair pair = other->keys.list.items[key];
        const Id ours = pairs_intern(&confidences->keys, rows[pair.first], spellings[pair.second]);
        streams[confidences_stream(key, false)] = confidences_stream(ours, false);
        streams[confidences_stream(key, true)] = confidences_stream(ours, true);
    }
    scores_merge(&confidences->scores, &other->scores, streams);
    release(streams);
}

void confidences_clear(Confidences *confidences) {
    scores_clear(&confidences->scores);
    pairs_free(&confidences->keys);
    release(confidences->bins.items);
    release(confidences->kinds.items);
    release(confidences->pooled.items);
    *confidences = (Confidences){.scores = confidences->scores};
}
