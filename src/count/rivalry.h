/* Rivalry: what a tally knows about a paired rival, beyond the cells in which two labels meet.
 *
 * A model's answer is a spelling, or for a score its side of each threshold that a report may
 * choose without a search. So the joint outcomes at those are exact at any size. */
#ifndef CMX_COUNT_RIVALRY_H
#define CMX_COUNT_RIVALRY_H

#include "count/cells.h"
#include "count/examples.h"
#include "count/score_pairs.h"
#include "count/scores.h"
#include "record/batch.h"

/* The thresholds that a score reaches. */
enum { REACHES_ZERO = 1, REACHES_HALF = 2, REACHES_COUNTED = 4, REACHES_ALL = 7 };

static inline Id answer_reaching(unsigned reached) {
    return NO_ID - 1 - reached;
}

static inline bool answer_is_score(Id answer) {
    return answer >= answer_reaching(REACHES_ALL);
}

static inline unsigned answer_reached(Id answer) {
    return NO_ID - 1 - answer;
}

typedef struct {
    bool has_tally;         /* of its own, which makes `scores` needless */
    Scores scores;          /* the rival's, numbered as ours are */
    Pairs answers;          /* ours and the rival's */
    Cells cells;            /* by row and answers, where at least one is a score */
    LIST(ScorePairs) pairs; /* by row */
    Examples changes;       /* whose `pred` is among `answers` */
} Rivalry;

/* Both answers of a line. */
Pair rivalry_answers(const Rivalry *rivalry, const Batch *batch, size_t line);

/* Adds up to MOST_RIVALS records in which either model has a score. `weights` is null for ones. */
enum { MOST_RIVALS = PAIRS_AT_ONCE };
void rivalry_add(Rivalry *rivalry, const Batch *batch, const Id *rows, const double *weights);

/* Whether the rival gave a score for a record that we gave a label. */
bool rivalry_has_scores_beside_labels(const Rivalry *rivalry);

/* They move when those of another row are first asked for. */
ScorePairs *rivalry_pairs(Rivalry *rivalry, Id row);

/* The ids in `rivalry` of the answers of `other`, for the caller to free. */
Id *rivalry_map_answers(Rivalry *rivalry, const Rivalry *other, const Id *spellings);

/* Makes do with fewer scores. False if that frees no memory. */
bool rivalry_shrink(Rivalry *rivalry);

/* Keeps the settings. */
void rivalry_clear(Rivalry *rivalry);

#endif
