/* Result: the counts by class of one group of records, or of all. Metrics come from it. */
#ifndef CMX_METRIC_RESULT_H
#define CMX_METRIC_RESULT_H

#include "metric/classes.h"
#include "metric/ranking.h"

typedef struct Study Study;

typedef struct {
    double tp, fp, fn, tn;
} Outcomes;

typedef struct {
    Id class;
    bool excluded;
    double support;
    double tp, fp, fn; /* NaN for scores with no threshold */
    Ranking *ranking;  /* or NULL */
} Entry;

#define NO_ENTRY SIZE_MAX

typedef struct {
    const Study *study;
    Text group;
    double records, missing, bad, ignored;
    double unanswered; /* records with no predicted label */
    double threshold;  /* or NaN */
    double only_first, only_second, in_top_k;

    Entry *entries; /* the classes that occur or are declared, in their order */
    size_t count;
    size_t positive; /* or NO_ENTRY */

    /* The matrix, by entry; column `count` is for no prediction. Where each entry has one spelling,
     * the tally's cells serve instead of a copy, and `spellings` has those of the columns. */
    Cells cells;
    Id *spellings;
} Result;

size_t result_find(const Result *result, Id class);
double result_cell(const Result *result, size_t truth, size_t pred);

/* Like cells_next, for the matrix. */
const Cell *result_next_cell(const Result *result, CellWalk *walk);

/* For NO_ENTRY, those of a class that does not occur. */
Outcomes result_outcomes(const Result *result, size_t entry);

/* The positive class's, or NULL. */
const Ranking *result_ranking(const Result *result);

/* The entry of the largest true class, or NO_ENTRY. */
size_t result_majority(const Result *result);

bool result_is_classified(const Result *result);

static inline bool entry_occurs(const Entry *entry) {
    return entry->support > 0 || entry->fp > 0;
}

static inline bool entry_is_averaged(const Entry *entry) {
    return entry_occurs(entry) && !entry->excluded;
}

/* Sets the entries of a result of two, from what a threshold catches. It leaves `cells` alone. */
void result_split(Result *result, Step step);

/* A copy of a result that has a ranking, as its positive class against the rest, to try thresholds
 * on. It borrows `entries` and is not freed. */
Result result_for_trials(const Result *result, Entry entries[2]);

void result_free(Result *result);

#endif
