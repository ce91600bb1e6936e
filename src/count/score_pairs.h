/* ScorePairs: the scores that two models gave to the same records, with a weight for each distinct
 * pair. A zeroed one is empty.
 *
 * Within the budget it holds them all. Past it, it holds those whose hash has `thinning` leading
 * zeros, for the least thinning that leaves SAMPLED_PAIRS or fewer. So what it holds depends on
 * the set of pairs alone, and samples merge exactly. The rest vote, which finds the heavy ties. */
#ifndef CMX_COUNT_SCORE_PAIRS_H
#define CMX_COUNT_SCORE_PAIRS_H

#include "count/votes.h"

enum { SAMPLED_PAIRS = 16384, MOST_THINNING = 63 };

typedef struct {
    double scores[2]; /* ours, and the rival's */
    double weight;
} ScorePair;

typedef struct {
    ScorePair *slots; /* those of no weight are free */
    size_t slot_count, count;
    unsigned thinning;
    Votes votes;
    ScorePair *leaders; /* by poll, or null; their weights mean nothing */
} ScorePairs;

void score_pairs_add(ScorePairs *pairs, ScorePair pair, size_t budget);

/* The same for up to PAIRS_AT_ONCE, each to `tables[rows[i]]`, but for those that have a NaN.
 * `weights` is null for ones. */
enum { PAIRS_AT_ONCE = 640 };
void score_pairs_add_many(ScorePairs *tables, const uint32_t *rows, const double *const scores[2],
                          const double *weights, size_t count, size_t budget);

/* Thins them at least so far. */
void score_pairs_thin(ScorePairs *pairs, unsigned thinning);

/* The named leader of a poll, with its lead as its weight, which is 0 if there is none. */
ScorePair score_pairs_leader(const ScorePairs *pairs, size_t poll);
void score_pairs_add_leader(ScorePairs *pairs, ScorePair leader);

/* Pairs whose weights stand for all the records, for the caller to free. */
ScorePair *score_pairs_represent(const ScorePairs *pairs, size_t *count);

void score_pairs_merge(ScorePairs *pairs, const ScorePairs *other, size_t budget);
void score_pairs_free(ScorePairs *pairs);

#endif
