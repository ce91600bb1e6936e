#include "answer.h"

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

static void count(Figures *figures, Histogram *histogram, const Sample *sample,
                  const Record *record) {
    double weight = (double)record->weight;
    if (record->is_dropped)
        return;
    if (record->has_odd_text && (sample->has[WIDE_ROW] || sample->has[WIDE_ROW_SKIPPED])) {
        figures->bad++;
    } else if (record->lack == LACKS_TRUTH || (record->lack && !sample->has[LABELS])) {
        figures->missing += weight;
    } else if (record->truth == sample->ignored) {
        figures->ignored += weight;
    } else {
        double *side = record->truth == POSITIVE ? histogram->positive : histogram->negative;
        side[record->scores[POSITIVE]] += weight;
        figures->records += weight;
        figures->cells[record->truth][record->lack ? NO_CLASS : record->prediction] += weight;
    }
}

static Figures figures_of(const Sample *sample, size_t group) {
    Figures figures = {0};
    Histogram histogram = {{0}};
    for (size_t i = 0; i < sample->count; i++)
        if (group == EVERY_GROUP || sample->records[i].group == group)
            count(&figures, &histogram, sample, &sample->records[i]);
    double right = 0;
    for (size_t one = 0; one < MAX_CLASSES; one++) {
        double seen = figures.cells[one][NO_CLASS];
        for (size_t other = 0; other < MAX_CLASSES; other++)
            seen += figures.cells[one][other] + figures.cells[other][one];
        figures.classes += seen > 0;
        right += figures.cells[one][one];
    }
    figures.accuracy = right / figures.records;
    figures.roc_auc = sample->has[SCORES] ? roc_auc(&histogram) : (double)NAN;
    return figures;
}

Answer answer_of(const Sample *sample) {
    Answer answer = {.pooled = figures_of(sample, EVERY_GROUP)};
    /* A line that gives no record has neither a weight nor a group. */
    for (size_t i = 0; i < sample->count; i++)
        answer.pooled.ignored += (double)(sample->records[i].prose + sample->records[i].is_dropped);
    for (size_t group = 0; sample->has[GROUPS] && group < GROUP_COUNT; group++)
        answer.groups[group] = figures_of(sample, group);
    return answer;
}
