/* Stream: the scores of one side of one class. A zeroed one is empty.
 *
 * They wait as they came, which is exact and takes least room while they are few. Once there are
 * too many, or they repeat, they go to a sketch, and from then on those that wait are its present
 * round. */
#ifndef CMX_COUNT_STREAM_H
#define CMX_COUNT_STREAM_H

#include "base/bits.h"
#include "count/sketch.h"
#include "count/sums.h"

typedef struct {
    double threshold; /* counted exactly, or NaN */
    size_t bins;      /* up to this many distinct scores are kept exactly */
} StreamSetup;

/* See packed.h. */
typedef struct {
    LIST(BitReader) parts;
    Sum weight;
} PackedParts;

typedef struct {
    double *scores, *weights; /* `weights` is null while all are ones */
    uint32_t count, room;
    bool needs_review;         /* the sketch has changed since it was last settled */
    uint32_t summed, sketched; /* how many of the scores are in these two, which may be null: */
    Sums *sums;
    Sketch *sketch;
    PackedParts *packed; /* or null, as it must be to read anything but the weight */
} Stream;

void stream_make_room(Stream *stream, StreamSetup setup);

static inline void stream_add_one(Stream *stream, const StreamSetup *setup, double score) {
    if (RARELY(stream->count == stream->room))
        stream_make_room(stream, *setup);
    if (RARELY(stream->weights))
        stream->weights[stream->count] = 1;
    stream->scores[stream->count++] = score;
}

void stream_add_weighted(Stream *stream, const StreamSetup *setup, double score, double weight);

/* `weights` is null for ones. */
void stream_add(Stream *stream, StreamSetup setup, const double *scores, const double *weights,
                size_t count);

/* These two add the parts of another stream: its sums, and what stream_visit gives. */
void stream_add_sums(Stream *stream, const Sums *sums);
void stream_add_ranges(Stream *stream, StreamSetup setup, unsigned dropped_bits,
                       const ScoreRange *ranges, size_t count);

void stream_borrow(Stream *stream, const BitReader *parts, size_t count, double weight);

/* Counts the scores that wait into the sums and the sketch. */
void stream_catch_up(Stream *stream, StreamSetup setup);

/* Brings it within `bins`, which may have fallen. The functions below assert this. */
void stream_settle(Stream *stream, StreamSetup setup);

/* How many scores and cells it holds, and how many threads would pay for so many and have room. */
size_t stream_size(const Stream *stream);
size_t stream_threads(StreamSetup setup, size_t size);

void stream_merge(Stream *stream, StreamSetup setup, const Stream *other);
void stream_visit(const Stream *stream, RangeVisitor *visit, void *context);

/* As sketch_knots. */
Knots stream_knots(const Stream *stream, bool with_splits, const Stream *other);

Sums stream_sums(const Stream *stream, double threshold);
double stream_weight(const Stream *stream);

static inline bool stream_is_empty(const Stream *stream) {
    return !stream->count && !stream->sums && !stream->sketch && !stream->packed;
}

void stream_free(Stream *stream);

#endif
