/* Batch: a run of lines that have been read and share a fate, as one array for each field. It is
 * the only thing that passes from reading to counting. */
#ifndef CMX_RECORD_BATCH_H
#define CMX_RECORD_BATCH_H

#include "base/dictionary.h"

#include <math.h>

enum { MOST_SPELLINGS = 200000, MOST_GROUPS = 10000 };

/* Between the values of several keys, in the name of a group. */
enum { KEY_JOINT = '\x1f' };

/* The id of the empty spelling and of the empty group, in every vocabulary. */
enum { EMPTY_ID };

/* The spellings that ids stand for. */
typedef struct {
    Dictionary labels, groups;
} Vocabulary;

/* Every line has exactly one. Those after FATE_BAD have no values. */
typedef enum {
    FATE_RECORD,
    FATE_ASIDE, /* counted, but with no truth or no score, or ignored */
    FATE_BAD,
    FATE_UNWANTED, /* a record that --where drops */
    FATE_PROSE,    /* a line of a log that holds no record */
    FATE_BLANK,
    FATE_COMMENT, /* or a title */
    FATE_HEADER,
    FATE_COUNT
} Fate;

static inline bool fate_is_ignored(Fate fate) {
    return fate == FATE_UNWANTED || fate == FATE_PROSE;
}

/* Whether a tally hears of it. */
static inline bool fate_is_counted(Fate fate) {
    return fate <= FATE_BAD || fate_is_ignored(fate);
}

typedef enum {
    IDS_TRUTH,
    IDS_PRED,
    IDS_GROUP,
    IDS_VERSUS,
    IDS_RANK, /* how many classes were likelier than the true one */
    IDS_COUNT
} IdField;

/* A field of several labels. Line i has those from `starts[i]` up to `starts[i + 1]`. One that is
 * missing, as opposed to empty, is EMPTY_ID alone; no other set holds that id. */
typedef struct {
    const uint32_t *starts;
    const Id *ids;
} Lists;

/* What a line of spans is: a sentence, or a piece of a long one. */
typedef struct {
    uint32_t tokens, right_tokens, rival_right_tokens;
    uint32_t wrong_edges; /* true spans that overlap a predicted one of their type, and no more */
} Sentence;

/* Where a sentence or a line starts, and its opening words, which are empty if its lines are gone.
 */
typedef struct {
    Text words;
    const char *file;
    uint64_t line, offset;
    size_t input;
} Passage;

/* Fields that the lines do not have are null. Only records and asides have values in them. */
typedef struct {
    Fate fate;
    size_t count;
    double times; /* how often each line came */
    const Id *ids[IDS_COUNT];
    Lists lists[IDS_RANK]; /* in place of `ids`, and never for the group */
    const Sentence *sentences;
    const Passage *quotes; /* for --examples, in place of the source */
    const double *weights;
    const double *scores; /* `score_count` arrays, each `score_stride` after the last */
    size_t score_count, score_stride;
    const double *rival_scores;
    const Id *classes; /* that the scores are about, if there is one for each */

    struct Source *source; /* whose rows the lines are, from `row` on; null once they are gone */
    size_t row;
    const Text *id_texts; /* what the join paired lines by that have no source, from `row` on */
} Batch;

static inline Batch batch_slice(Batch batch, size_t first, size_t count) {
    batch.count = count;
    batch.row += first;
    for (size_t field = 0; field < IDS_COUNT; field++)
        batch.ids[field] = batch.ids[field] ? batch.ids[field] + first : nullptr;
    for (Lists *lists = batch.lists; lists < batch.lists + IDS_RANK; lists++)
        lists->starts = lists->starts ? lists->starts + first : nullptr;
    batch.sentences = batch.sentences ? batch.sentences + first : nullptr;
    batch.quotes = batch.quotes ? batch.quotes + first : nullptr;
    batch.weights = batch.weights ? batch.weights + first : nullptr;
    batch.scores = batch.scores ? batch.scores + first : nullptr;
    batch.rival_scores = batch.rival_scores ? batch.rival_scores + first : nullptr;
    return batch;
}

static inline const double *batch_scores(const Batch *batch, size_t column) {
    return batch->scores + column * batch->score_stride;
}

/* Of each line. */
static inline void batch_highest_scores(const Batch *batch, double *restrict highest) {
    memcpy(highest, batch->scores, batch->count * sizeof *highest);
    for (size_t column = 1; column < batch->score_count; column++)
        for (size_t i = 0; i < batch->count; i++)
            highest[i] = MAX(batch_scores(batch, column)[i], highest[i]);
}

/* An aside has NaN for a score that it lacks. */
static inline bool batch_is_scored(const Batch *batch, size_t line) {
    for (size_t column = 0; column < batch->score_count; column++)
        if (isnan(batch_scores(batch, column)[line]))
            return false;
    return batch->score_count;
}

/* EMPTY_ID where the batch lacks the field. */
static inline Id batch_id(const Batch *batch, IdField field, size_t line) {
    return batch->ids[field] ? batch->ids[field][line] : EMPTY_ID;
}

#endif
