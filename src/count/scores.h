/* Scores: numbered streams of scores. */
#ifndef CMX_COUNT_SCORES_H
#define CMX_COUNT_SCORES_H

#include "base/dictionary.h"
#include "count/stream.h"

typedef struct {
    StreamSetup setup;
    LIST(Stream) streams;
} Scores;

/* `weights` is null for ones. */
void scores_add(Scores *scores, const Id *streams, const double *values, const double *weights,
                size_t count);

/* It moves when another is first asked for. */
Stream *scores_stream(Scores *scores, Id id);

/* As stream_threads, for work on all the streams. */
size_t scores_threads(const Scores *scores);

void scores_settle(Scores *scores);

/* Halves the bins, to make do with less memory. False if that would free none. */
bool scores_shrink(Scores *scores);

/* `streams` maps the settled `other`'s streams to these, no two to the same. */
void scores_merge(Scores *scores, const Scores *other, const Id *streams);

/* Keeps the setup. */
void scores_clear(Scores *scores);

#endif
