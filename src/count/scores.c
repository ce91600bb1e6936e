#include "count/scores.h"

#include "base/parallel.h"
#include "base/wide.h"

enum { RUN = 640, FEW = 32, FEWEST_BINS = 4096 };

Stream *scores_stream(Scores *scores, Id id) {
    while (scores->streams.count <= id)
        APPEND(scores->streams) = (Stream){};
    return &scores->streams.items[id];
}

/* Two streams are the usual case, and their ends then fit in registers. */
ALWAYS_INLINE void distribute_to_two(Scores *scores, const Id *streams, const double *values,
                                     size_t count, Id low, Id high) {
    double lows[RUN], highs[RUN];
    size_t high_count = 0;
    UNROLL for (size_t i = 0; i < count; i++) {
        lows[i - high_count] = highs[high_count] = values[i];
        high_count += streams[i] != low;
    }
    stream_add(&scores->streams.items[low], scores->setup, lows, nullptr, count - high_count);
    stream_add(&scores->streams.items[high], scores->setup, highs, nullptr, high_count);
}

/* The ends of many streams are more than the processor fetches ahead by itself. */
ALWAYS_INLINE void distribute_to_many(Scores *scores, const Id *streams, const double *values,
                                      size_t count) {
    enum { AHEAD = 8 };
    for (size_t i = 0; i < count; i++) {
        Stream *const stream = &scores->streams.items[streams[i]];
        stream_add_one(stream, &scores->setup, values[i]);
        PREFETCH(stream->scores + MIN(stream->count + AHEAD, stream->room));
    }
}

ALWAYS_INLINE void add_any(Scores *scores, const Id *streams, const double *values,
                           const double *weights, size_t count) {
    Id low = NO_ID, high = 0, others = 0;
    for (size_t i = 0; i < count; i++) {
        low = MIN(low, streams[i]);
        high = MAX(high, streams[i]);
    }
    for (size_t i = 0; i < count; i++)
        others |= (streams[i] != low) & (streams[i] != high);
    scores_stream(scores, high);
    Stream *const all = scores->streams.items;
    if (weights)
        for (size_t i = 0; i < count; i++)
            stream_add_weighted(&all[streams[i]], &scores->setup, values[i], weights[i]);
    else if (others || count < FEW || count > RUN)
        distribute_to_many(scores, streams, values, count);
    else
        distribute_to_two(scores, streams, values, count, low, high);
}

BUILD_TWICE(add, add_any,
            (Scores * scores, const Id *streams, const double *values, const double *weights,
             size_t count),
            (scores, streams, values, weights, count))

void scores_add(Scores *scores, const Id *streams, const double *values, const double *weights,
                size_t count) {
    add(scores, streams, values, weights, count);
}

size_t scores_threads(const Scores *scores) {
    size_t size = 0;
    for (size_t id = 0; id < scores->streams.count; id++)
        size += stream_size(&scores->streams.items[id]);
    return stream_threads(scores->setup, size);
}

static void settle_stream(void *context, size_t id) {
    Scores *const scores = context;
    stream_settle(&scores->streams.items[id], scores->setup);
}

void scores_settle(Scores *scores) {
    parallel_each(scores->streams.count, scores_threads(scores), settle_stream, scores);
}

/* Below a few thousand scores, a sketch takes more room than they do. */
bool scores_shrink(Scores *scores) {
    bool has_large = false;
    for (size_t id = 0; id < scores->streams.count; id++)
        has_large |=
            scores->streams.items[id].sketch || scores->streams.items[id].count > 2 * FEWEST_BINS;
    if (!has_large || scores->setup.bins / 2 < FEWEST_BINS)
        return false;
    scores->setup.bins /= 2;
    scores_settle(scores);
    return true;
}

typedef struct {
    Scores *to;
    const Scores *from;
    const Id *streams;
} ScoresMerge;

static void merge_stream(void *context, size_t id) {
    const ScoresMerge *const merge = context;
    if (!stream_is_empty(&merge->from->streams.items[id]))
        stream_merge(&merge->to->streams.items[merge->streams[id]], merge->to->setup,
                     &merge->from->streams.items[id]);
}

void scores_merge(Scores *scores, const Scores *other, const Id *streams) {
    for (size_t id = 0; id < other->streams.count; id++)
        if (!stream_is_empty(&other->streams.items[id]))
            scores_stream(scores, streams[id]);
    parallel_each(other->streams.count, scores_threads(other), merge_stream,
                  &(ScoresMerge){scores, other, streams});
}

void scores_clear(Scores *scores) {
    for (size_t id = 0; id < scores->streams.count; id++)
        stream_free(&scores->streams.items[id]);
    release(scores->streams.items);
    *scores = (Scores){scores->setup};
}
