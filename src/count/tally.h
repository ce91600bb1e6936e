/* Tally: all that is remembered of the records, by raw spelling. Tallies merge exactly, which is
 * how threads, windows and machines combine. What the spellings mean is left to the report. */
#ifndef CMX_COUNT_TALLY_H
#define CMX_COUNT_TALLY_H

#include "count/cases.h"
#include "count/cells.h"
#include "count/confidences.h"
#include "count/examples.h"
#include "count/rivalry.h"
#include "count/scores.h"
#include "detect/task.h"
#include "record/batch.h"

enum { DEFAULT_BINS = 131072, MOST_BINS = 1 << 29 };

typedef enum { LIMIT_NONE, LIMIT_SPELLINGS, LIMIT_GROUPS, LIMIT_MEMORY } Limit;

/* What must be the same in tallies that merge. */
typedef struct {
    bool grouped, versus;
    double threshold; /* or NaN */
    size_t bins;
    size_t examples;
    Texts keys;           /* the names of the fields of -g */
    double key_step;      /* in seconds, if the first is a time */
    bool has_rival;       /* paired or not, so scores with no truth are wanted at any cost */
    bool rival_has_tally; /* of its own, so its scores need only be paired here */
    bool skips_coverage;  /* nothing will show or save the order of the confidences */
} TallySetup;

/* Facts about the input, which merging unites. */
typedef enum {
    TRAIT_WEIGHTED = 1 << 0,
    TRAIT_FRACTIONAL = 1 << 1,    /* a weight is no whole number */
    TRAIT_ORDER_ASSUMED = 1 << 2, /* columns were taken in order for want of a header */
    TRAIT_ORDER_OTHER = 1 << 3,   /* a header gave another order */
    TRAIT_SCORE_BY_NAME = 1 << 4, /* the user did not choose the score's column */
    TRAIT_VOUCHED = 1 << 5,       /* -l or -s overrules doubts */
    TRAIT_PARTIAL = 1 << 6,       /* a limit, an error or a signal ended the reading */
    TRAIT_LOGITS = 1 << 7,        /* scores were turned into probabilities */
    TRAIT_TRUTHLESS = 1 << 8,     /* an input has no field of truths */
    TRAIT_UNROUNDED = 1 << 9,     /* the first key is a column whose name only looks like a step */
    TRAIT_LATE = 1 << 10,         /* truths came apart from their predictions, at any time */

    /* Counts that are paired with --against are never saved. */
    TRAIT_UNPAIRED = 1 << 11, /* not every record met one with the same truth */
    TRAIT_PAIRED_BY_ID = 1 << 12,
} Trait;

typedef struct Tally {
    TallySetup setup;
    TaskId task;
    bool has_task; /* false until some input had lines */
    unsigned traits;
    Arena names; /* of the keys, if they came from saved counts */
    Vocabulary vocabulary;
    Dictionary score_names;
    Dictionary field_names; /* as "truth label", for those that the user gave by name */

    /* With groups a row is a (group, truth), and with --versus a column is a (prediction, rival's
     * prediction). Without, they are simply spellings. */
    Pairs rows, columns;
    bool paired_rows, paired_columns;

    Cells cells;    /* with the lines that have no score; the empty spelling is no truth */
    Cells ranks;    /* for --probs: a row, and how many classes came before the true one */
    Cells unscored; /* in column 0, the part of (row, no prediction) that lacked only its score */
    Cells pending;  /* in column 0, the predictions of a group that wait for a late truth */
    Cases cases;    /* for sets and spans */
    Scores scores;
    Confidences confidences;
    Examples examples;
    Rivalry rivalry;
    double bad;
    double ignored;        /* lines that --where dropped, and those of a log with no record */
    double last_record_at; /* in Unix seconds, if it came live; else 0 */
    Id word_among_scores;  /* a prediction that proved bad when scores came, or EMPTY_ID */
} Tally;

/* A row's class has two streams of scores: of its own records, and with --probs of the others. */
static inline Id stream_of(Id row, bool own) {
    return 2 * row + own;
}

void tally_init(Tally *tally, TallySetup setup);
void tally_free(Tally *tally);

/* Forgets the counts, and keeps the ids. */
void tally_clear(Tally *tally);

Id tally_row(Tally *tally, Id group, Id truth);
Id tally_column(Tally *tally, Id pred, Id versus);
size_t tally_row_count(const Tally *tally);

static inline Pair tally_group_and_truth(const Tally *tally, Id row) {
    return tally->paired_rows ? tally->rows.list.items[row] : (Pair){EMPTY_ID, row};
}

static inline Pair tally_pred_and_versus(const Tally *tally, Id column) {
    return tally->paired_columns ? tally->columns.list.items[column] : (Pair){column, EMPTY_ID};
}

/* Takes records, asides, and bad or ignored lines. */
void tally_add(Tally *tally, const Batch *batch);

/* Takes on another task. False if the two cannot be counted together. */
bool tally_admit(Tally *tally, TaskId task);

/* Takes on what is known about the input of `other`, and none of its counts. */
void tally_inherit(Tally *tally, const Tally *other);

/* `other` is settled on the way. */
void tally_merge(Tally *tally, Tally *other);

/* Makes it ready to be read. If the task has turned to scores, this is where the whole numbers that
 * were counted as labels become scores. */
void tally_settle(Tally *tally);

/* Makes do with coarser scores. False if that frees no more memory. */
bool tally_shrink(Tally *tally);

/* How many threads may each keep such a tally. */
size_t tally_most_copies(const Tally *tally);

Limit tally_limit(const Tally *tally);

/* "cause; remedy" */
const char *limit_message(Limit limit);

#endif
