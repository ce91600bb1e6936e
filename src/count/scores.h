/* Scores: numbered streams of scores, each with its exact sums and its part of one sketch. Scores
 * wait in their stream until there are enough to add in a tight loop. */
#ifndef CMX_COUNT_SCORES_H
#define CMX_COUNT_SCORES_H

#include "count/sketch.h"
#include "count/sums.h"

typedef struct {
    double *scores, *weights; /* waiting; `weights` is NULL while all are ones */
    uint32_t waiting, room;
    Sums *sums; /* or NULL */
} Stream;

typedef struct {
    double threshold; /* counted exactly, or NaN */
    LIST(Stream) streams;
    Sketch sketch;
} Scores;

/* `weights` is NULL for ones. */
void scores_add(Scores *scores, const Id *streams, const double *values, const double *weights,
                size_t count);

Sums *scores_sums(Scores *scores, Id stream);

/* Adds the scores that wait. Readers assert that none does. */
void scores_settle(Scores *scores);
bool scores_are_settled(const Scores *scores);

/* `streams` maps `other`'s streams to these. */
void scores_merge(Scores *scores, const Scores *other, const Id *streams);

/* Keeps the threshold and the budget. */
void scores_clear(Scores *scores);

#endif
