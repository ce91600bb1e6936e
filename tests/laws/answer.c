#include "answer.h"

#include "lists.h"

#include <math.h>

enum { EVERY_GROUP = GROUP_COUNT };

/* The weight at each score. */
typedef struct {
    double positive[CERTAIN + 1], negative[CERTAIN + 1];
} Histogram;

static double roc_auc(const Histogram *histogram) {
    double positives = 0, negatives = 0, wins = 0;
    for (size_t score = 0; score <= CERTAIN; score++) {
        wins += histogram->positive[score] * (negatives + histogram->negative[score] / 2);
        positives += histogram->positive[score];
        negatives += histogram->negative[score];
    }
    return wins / (positives * negatives);
}

/* Weights, on the way to Figures. */
typedef struct {
    Histogram histogram;
    double right, top_two, samples_f1;
    double hits[MAX_CLASSES], truths[MAX_CLASSES], predictions[MAX_CLASSES];
} Sums;

static void count_label(Figures *figures, Sums *sums, const Record *record, double weight) {
    Histogram *histogram = &sums->histogram;
    size_t prediction = record->lack ? NO_CLASS : record->prediction;
    (record->truth == POSITIVE ? histogram->positive
                               : histogram->negative)[record->scores[POSITIVE]] += weight;
    figures->records += weight;
    figures->cells[record->truth][prediction] += weight;
    sums->truths[record->truth] += weight;
    if (record->lack)
        return;
    sums->predictions[prediction] += weight;
    sums->right += weight * (prediction == record->truth);
    sums->top_two +=
        weight * (prediction == record->truth || record->outputs.at[1] == record->truth);
}

static void count_set(Figures *figures, Sums *sums, const Sample *sample, const Record *record,
                      double weight) {
    unsigned kept = ~(1U << sample->ignored), truths = lists_as_set(&record->truths) & kept;
    unsigned predictions = record->lack ? 0 : lists_as_set(&record->outputs) & kept;
    double hits = 0, sizes = 0;
    for (size_t i = 0; i < MAX_CLASSES; i++) {
        unsigned is_true = truths >> i & 1, is_predicted = predictions >> i & 1;
        sums->truths[i] += weight * is_true;
        sums->predictions[i] += weight * is_predicted;
        sums->hits[i] += weight * (is_true & is_predicted);
        hits += is_true & is_predicted;
        sizes += is_true + is_predicted;
    }
    figures->records += weight;
    sums->right += weight * (truths == predictions);
    sums->samples_f1 += sizes > 0 ? weight * 2 * hits / sizes : 0;
}

static void count_sentence(Figures *figures, Sums *sums, const Sample *sample, const Record *record,
                           double weight) {
    for (size_t i = 0; i < record->truths.count; i++) {
        size_t true_end = 0, end = 0;
        size_t truth = lists_span_at(&record->truths, i, sample->has[STRICT], &true_end);
        size_t prediction = lists_span_at(&record->outputs, i, sample->has[STRICT], &end);
        figures->records += weight;
        sums->right += weight * (record->truths.at[i] == record->outputs.at[i]);
        if (prediction != NO_CLASS)
            sums->predictions[prediction] += weight;
        if (truth == NO_CLASS)
            continue;
        sums->truths[truth] += weight;
        sums->hits[truth] += weight * (truth == prediction && true_end == end);
        figures->cells[truth][true_end == end ? prediction : NO_CLASS] += weight;
    }
}

static void count(Figures *figures, Sums *sums, const Sample *sample, const Record *record) {
    const bool *has = sample->has;
    double weight = (double)record->weight;
    if (record->is_dropped)
        return;
    if (record->has_odd_text && (has[WIDE_ROW] || has[WIDE_ROW_SKIPPED]))
        figures->bad++;
    else if (record->lack == LACKS_TRUTH ||
             (record->lack && (has[SCORES] || has[PROBS] || has[SET_SCORES])))
        figures->missing += weight;
    else if (has[SETS])
        count_set(figures, sums, sample, record, weight);
    else if (has[SPANS])
        count_sentence(figures, sums, sample, record, weight);
    else if (record->truth == sample->ignored)
        figures->ignored += weight;
    else
        count_label(figures, sums, record, weight);
}

static Figures figures_of(const Sample *sample, size_t group) {
    Figures figures = {};
    Sums sums = {.right = 0};
    for (size_t i = 0; i < sample->count; i++)
        if (group == EVERY_GROUP || sample->records[i].group == group)
            count(&figures, &sums, sample, &sample->records[i]);
    double hits = 0, sizes = 0, f1 = 0;
    for (size_t i = 0; i < MAX_CLASSES; i++) {
        double size = sums.truths[i] + sums.predictions[i];
        figures.classes += size > 0;
        f1 += size > 0 ? 2 * sums.hits[i] / size : 0;
        hits += sums.hits[i];
        sizes += size;
    }
    figures.accuracy = sums.right / figures.records;
    figures.roc_auc = sample->has[SCORES] ? roc_auc(&sums.histogram) : (double)NAN;
    figures.top_two = sums.top_two / figures.records;
    figures.hamming_loss = (sizes - 2 * hits) / figures.records / figures.classes;
    figures.samples_f1 = sums.samples_f1 / figures.records;
    figures.micro_f1 = 2 * hits / sizes;
    figures.macro_f1 = f1 / figures.classes;
    return figures;
}

static double only_first(const Sample *sample) {
    Figures unused = {};
    Sums ours = {.right = 0}, theirs = {.right = 0};
    double weight = 0;
    for (size_t i = 0; i < sample->rival->count; i++) {
        ours.right = theirs.right = 0;
        count(&unused, &ours, sample, &sample->records[i]);
        count(&unused, &theirs, sample->rival, &sample->rival->records[i]);
        weight += fmax(ours.right - theirs.right, 0);
    }
    return weight;
}

Answer answer_of(const Sample *sample) {
    Answer answer = {.pooled = figures_of(sample, EVERY_GROUP)};
    /* A line that gives no record has neither a weight nor a group. */
    for (size_t i = 0; i < sample->count; i++)
        answer.pooled.ignored += (double)(sample->records[i].prose + sample->records[i].is_dropped);
    for (size_t group = 0; sample->has[GROUPS] && group < GROUP_COUNT; group++)
        answer.groups[group] = figures_of(sample, group);
    if (sample->rival) {
        answer.rival = figures_of(sample->rival, EVERY_GROUP);
        answer.only_first = only_first(sample);
    }
    return answer;
}
