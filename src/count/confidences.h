/* Confidences: how sure a model was of its predicted labels, kept so that the report can tell which
 * were right.
 *
 * Only the report folds spellings, but a stream for each cell of a large matrix would be too many.
 * So a key is a row and one of three predictions: the truth's own spelling; the empty one, for all
 * that no folding can make right; or else the spelling that was predicted.
 *
 * Ranking them would slow --probs by half. So where no curve is wanted, those of a calibration bin
 * are added as one, at their mean, which leaves the calibration as it is. With --top-score that
 * starts once there surely are three classes, since with two the confidences rank the records. */
#ifndef CMX_COUNT_CONFIDENCES_H
#define CMX_COUNT_CONFIDENCES_H

#include "base/pairs.h"
#include "count/scores.h"
#include "record/batch.h"

/* The last is for all that are no probabilities. */
typedef struct {
    struct {
        double weight, total;
    } of[CALIBRATION_BINS + 1];
} ConfidenceBins;

typedef struct {
    Scores scores;
    Pairs keys;
    LIST(uint64_t) kinds;      /* by spelling; equal for any that may fold together */
    LIST(Id) pooled;           /* the keys of each row's wrong and right records, or NO_ID */
    LIST(ConfidenceBins) bins; /* by key */
    size_t binned;             /* records that wait in those */
    uint64_t sure[3];          /* the first kinds that must be classes */
    size_t sure_count;
} Confidences;

/* A key has a stream of confidences. For --top-score it has another of their complements, which
 * are the scores of the other class if there prove to be only two. */
static inline Id confidences_stream(Id key, bool is_complement) {
    return 2 * key + is_complement;
}

enum { MOST_CONFIDENCES = 640 };

struct Tally;

/* Adds records to those of the tally. `weights` is null for ones. */
void confidences_add(struct Tally *tally, const Batch *batch, const Id *rows,
                     const double *weights);

void confidences_settle(Confidences *confidences);

/* `rows` and `spellings` map `other`'s ids to these. */
void confidences_merge(Confidences *confidences, const Confidences *other, const Id *rows,
                       const Id *spellings);

/* Frees all but the budget. */
void confidences_clear(Confidences *confidences);

#endif
