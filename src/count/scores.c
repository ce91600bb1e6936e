#include "count/scores.h"

#include "base/wide.h"

enum { RUN = 640, FEW = 32 };

static Stream *stream_at(Scores *scores, Id id) {
    while (scores->streams.count <= id)
        APPEND(scores->streams) = (Stream){0};
    return &scores->streams.items[id];
}

Sums *scores_sums(Scores *scores, Id stream) {
    Sums **const sums = &stream_at(scores, stream)->sums;
    if (!*sums)
        *sums = allocate(1, sizeof **sums);
    return *sums;
}

static void flush(Scores *scores, Id id) {
    Stream *const stream = &scores->streams.items[id];
    if (!stream->waiting)
        return;
    sums_add(scores_sums(scores, id), stream->scores, stream->weights, stream->waiting,
             scores->threshold);
    sketch_add(&scores->sketch, id, stream->scores, stream->weights, stream->waiting);
    stream->waiting = 0;
}

/* A stream's room grows with use, since there may be thousands of quiet ones. */
NEVER_INLINE Stream *make_room(Scores *scores, Id id, bool weighted) {
    Stream *const stream = stream_at(scores, id);
    flush(scores, id);
    const uint32_t room = MIN(MAX(4 * stream->room, 16), MOST_SUMMED);
    if (room != stream->room || weighted != (stream->weights != NULL)) {
        stream->scores = reallocate(stream->scores, weighted ? 2 * room : room, sizeof(double));
        stream->weights = weighted ? stream->scores + room : NULL;
        stream->room = room;
    }
    return stream;
}

static Stream *with_room(Scores *scores, Id id, bool weighted) {
    Stream *const stream = &scores->streams.items[id];
    return RARELY(stream->waiting == stream->room || weighted != (stream->weights != NULL))
               ? make_room(scores, id, weighted)
               : stream;
}

ALWAYS_INLINE void distribute(Scores *scores, const Id *streams, const double *values,
                              const double *weights, size_t count) {
    for (size_t i = 0; i < count; i++) {
        if (weights && weights[i] == 0)
            continue;
        Stream *const stream = with_room(scores, streams[i], weights);
        if (weights)
            stream->weights[stream->waiting] = weights[i];
        stream->scores[stream->waiting++] = values[i];
    }
}

static void append(Scores *scores, Id id, const double *values, size_t count) {
    for (size_t taken; count; values += taken, count -= taken) {
        Stream *const stream = with_room(scores, id, false);
        taken = MIN(count, stream->room - stream->waiting);
        memcpy(stream->scores + stream->waiting, values, taken * sizeof *values);
        stream->waiting += (uint32_t)taken;
    }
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
    append(scores, low, lows, count - high_count);
    append(scores, high, highs, high_count);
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
    stream_at(scores, high);
    if (weights)
        distribute(scores, streams, values, weights, count);
    else if (others || count < FEW || count > RUN)
        distribute(scores, streams, values, NULL, count);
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

void scores_settle(Scores *scores) {
    for (Id id = 0; id < scores->streams.count; id++)
        flush(scores, id);
    sketch_settle(&scores->sketch);
}

bool scores_are_settled(const Scores *scores) {
    for (size_t i = 0; i < scores->streams.count; i++)
        if (scores->streams.items[i].waiting)
            return false;
    return !scores->sketch.is_unsettled;
}

void scores_merge(Scores *scores, const Scores *other, const Id *streams) {
    assert(scores_are_settled(other));
    for (Id id = 0; id < other->streams.count; id++)
        if (other->streams.items[id].sums)
            sums_merge(scores_sums(scores, streams[id]), other->streams.items[id].sums);
    LIST(Keyed) cells = {0};
    for (size_t i = 0; i < other->sketch.regions.count; i++) {
        const Region *const region = &other->sketch.regions.items[i];
        cells.items = reserve(cells.items, &cells.capacity, region->used, sizeof *cells.items);
        region_read(region, cells.items);
        sketch_add_cells(&scores->sketch, streams[region_stream(region)], region->dropped_bits,
                         cells.items, region->used);
    }
    release(cells.items);
}

void scores_clear(Scores *scores) {
    for (size_t i = 0; i < scores->streams.count; i++) {
        release(scores->streams.items[i].scores);
        release(scores->streams.items[i].sums);
    }
    release(scores->streams.items);
    sketch_clear(&scores->sketch);
    *scores = (Scores){.threshold = scores->threshold, .sketch = scores->sketch};
}
