/* Records: a run of records that have been read, as one array per field. */
#ifndef CMX_COUNT_RECORDS_H
#define CMX_COUNT_RECORDS_H

#include "base/dictionary.h"
#include "detect/schema.h"

/* The id of the empty spelling and of the empty group, in every tally. */
enum { EMPTY_ID };

/* The spellings that ids stand for. */
typedef struct {
    Dictionary labels, groups;
} Vocabulary;

/* Fields that the records do not have are NULL. */
typedef struct {
    size_t count;
    const Id *truths, *preds, *groups, *versus;
    const double *weights;
    const double *scores; /* `score_count` arrays, each `score_stride` after the last */
    size_t score_count, score_stride;
    const Id *classes; /* that the scores are about, for --probs */
} Records;

static inline Records records_slice(Records records, size_t first, size_t count) {
    records.count = count;
    records.truths += first;
    records.preds = records.preds ? records.preds + first : NULL;
    records.groups = records.groups ? records.groups + first : NULL;
    records.versus = records.versus ? records.versus + first : NULL;
    records.weights = records.weights ? records.weights + first : NULL;
    records.scores = records.scores ? records.scores + first : NULL;
    return records;
}

static inline const double *scores_for(Records records, size_t column) {
    return records.scores + column * records.score_stride;
}

/* The column of the first of a record's highest scores. */
static inline size_t likeliest(Records records, size_t record) {
    size_t best = 0;
    double highest = records.scores[record];
    for (size_t column = 1; column < records.score_count; column++) {
        const double score = scores_for(records, column)[record];
        best = score > highest ? column : best;
        highest = MAX(score, highest);
    }
    return best;
}

/* Lines that are counted and are no records: missing, ignored or, with no truth at all, bad. */
typedef struct {
    Id group, truth;
    double weight;
} Aside;

#endif
