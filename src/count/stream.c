#include "count/stream.h"

enum {
    FIRST_ROOM = 4,
    SHORTEST_ROUND = 4096,
    MOST_WAITING = 1 << 22,
    MOST_COPIES = 8, /* a small whole weight is cheaper as copies than as the first weight */
    PROBE = 1024,
    PROBE_BITS = 12,
};

static const double *weights_from(const Stream *stream, size_t first) {
    return stream->weights ? stream->weights + first : nullptr;
}

static void sum_rest(Sums *sums, const Stream *stream, double threshold) {
    for (size_t at = stream->summed; at < stream->count; at += MOST_SUMMED)
        sums_add(sums, stream->scores + at, weights_from(stream, at),
                 MIN(MOST_SUMMED, stream->count - at), threshold);
}

static Sums *sums_of(Stream *stream) {
    return stream->sums = stream->sums ? stream->sums : allocate(1, sizeof(Sums));
}

void stream_catch_up(Stream *stream, StreamSetup setup) {
    if (stream->summed < stream->count)
        sum_rest(sums_of(stream), stream, setup.threshold);
    stream->summed = stream->count;
    if (!stream->sketch || stream->sketched == stream->count)
        return;
    sketch_add(stream->sketch, stream->scores + stream->sketched,
               weights_from(stream, stream->sketched), stream->count - stream->sketched);
    stream->sketched = stream->count;
}

static void resize(Stream *stream, size_t room) {
    stream->room = (uint32_t)room;
    stream->scores = reallocate(stream->scores, room, sizeof(double));
    if (stream->weights)
        stream->weights = reallocate(stream->weights, room, sizeof(double));
}

static void end_round(Stream *stream, StreamSetup setup, bool is_last) {
    if (!stream->sketch) {
        stream->sketch = sketch_new(setup.bins, stream->scores, stream->weights, stream->count);
        stream->sketched = stream->count;
    }
    stream_catch_up(stream, setup);
    stream->sketch->budget = setup.bins;
    sketch_review(stream->sketch, stream->scores, stream->weights, stream->count, is_last);
    release(stream->weights);
    if (is_last)
        release(stream->scores);
    *stream = (Stream){is_last ? nullptr : stream->scores, .needs_review = !is_last,
                       .sums = stream->sums, .sketch = stream->sketch, .packed = stream->packed};
}

/* Whether an eighth of the latest scores repeat one another. */
static bool has_many_ties(const Stream *stream) {
    uint64_t seen[1 << PROBE_BITS] = {};
    size_t repeats = 0;
    for (size_t i = stream->count - PROBE; i < stream->count; i++) {
        const uint64_t key = key_of(stream->scores[i]);
        uint64_t *const slot = &seen[key * GOLDEN >> (64 - PROBE_BITS)];
        repeats += *slot == key;
        *slot = key;
    }
    return repeats > PROBE / 8;
}

/* A review looks at every cell, so a round is about as long as those are many. */
void stream_make_room(Stream *stream, StreamSetup setup) {
    const size_t count = stream->count;
    if (stream->sketch ? count > 0
                       : count >= SHORTEST_ROUND &&
                             (count >= MIN(2 * setup.bins, MOST_WAITING) || has_many_ties(stream)))
        end_round(stream, setup, false);
    if (!stream->sketch)
        resize(stream, MAX(2 * count, FIRST_ROOM));
    else
        resize(stream, (MAX(sketch_cell_count(stream->sketch), SHORTEST_ROUND) / SHORTEST_ROUND) *
                           SHORTEST_ROUND);
}

void stream_add_weighted(Stream *stream, const StreamSetup *setup, double score, double weight) {
    if (!stream->weights &&
        (weight == 1 || (!stream->sketch && weight <= MOST_COPIES && weight == (int)weight))) {
        for (int copy = 0; copy < (int)weight; copy++)
            stream_add_one(stream, setup, score);
    } else if (weight > 0) {
        stream_add_one(stream, setup, score);
        if (!stream->weights) {
            stream->weights = reallocate(nullptr, stream->room, sizeof(double));
            for (size_t i = 0; i < stream->count; i++)
                stream->weights[i] = 1;
        }
        stream->weights[stream->count - 1] = weight;
    }
}

void stream_add(Stream *stream, StreamSetup setup, const double *scores, const double *weights,
                size_t count) {
    for (size_t at = 0, taken; at < count; at += taken) {
        taken = weights || stream->weights ? 0 : MIN(count - at, stream->room - stream->count);
        if (taken) {
            memcpy(stream->scores + stream->count, scores + at, taken * sizeof *scores);
            stream->count += (uint32_t)taken;
        } else {
            stream_add_weighted(stream, &setup, scores[at], weights ? weights[at] : 1);
            taken = 1;
        }
    }
}

void stream_add_sums(Stream *stream, const Sums *sums) {
    sums_merge(sums_of(stream), sums);
}

/* Adds scores whose sums are known already. Making room would sum them, so that is undone. */
static void add_summed(Stream *stream, StreamSetup setup, const double *scores,
                       const double *weights, size_t count) {
    stream_catch_up(stream, setup);
    const Sums known = *sums_of(stream);
    stream_add(stream, setup, scores, weights, count);
    stream->summed = stream->count;
    *stream->sums = known;
}

void stream_add_ranges(Stream *stream, StreamSetup setup, unsigned dropped_bits,
                       const ScoreRange *ranges, size_t count) {
    if (dropped_bits || stream->sketch) {
        if (!stream->sketch || stream->count || stream->sketch->unsorted.count > setup.bins)
            end_round(stream, setup, true);
        sketch_add_ranges(stream->sketch, dropped_bits, ranges, count);
        stream->needs_review = true;
        if (!dropped_bits && sketch_cell_count(stream->sketch) > 2 * setup.bins + SHORTEST_ROUND)
            end_round(stream, setup, true);
        return;
    }
    double *const scores = reallocate(nullptr, count, 2 * sizeof *scores);
    for (size_t i = 0; i < count; i++) {
        scores[i] = number_of(ranges[i].low);
        scores[count + i] = ranges[i].weight;
    }
    add_summed(stream, setup, scores, scores + count, count);
    release(scores);
}

void stream_borrow(Stream *stream, const BitReader *parts, size_t count, double weight) {
    if (!stream->packed)
        stream->packed = allocate(1, sizeof *stream->packed);
    for (size_t i = 0; i < count; i++)
        APPEND(stream->packed->parts) = parts[i];
    sum_add(&stream->packed->weight, weight);
}

size_t stream_size(const Stream *stream) {
    return stream->count + (stream->sketch ? sketch_cell_count(stream->sketch) : 0);
}

size_t stream_threads(StreamSetup setup, size_t size) {
    enum { WORTH_A_THREAD = 1 << 16, BYTES_PER_BIN = 512 };
    return MIN(size / WORTH_A_THREAD,
               memory_room() / BYTES_PER_BIN / MAX(setup.bins, WORTH_A_THREAD));
}

static bool stream_is_settled(const Stream *stream) {
    return !stream->sketch || !(stream->count || stream->needs_review);
}

void stream_settle(Stream *stream, StreamSetup setup) {
    if (stream->sketch ? !stream_is_settled(stream) || stream->sketch->budget != setup.bins
                       : stream->count > setup.bins)
        end_round(stream, setup, true);
}

typedef struct {
    Stream *stream;
    StreamSetup setup;
} MergeTarget;

static void merge_ranges(void *context, unsigned dropped_bits, const ScoreRange *ranges,
                         size_t count) {
    const MergeTarget *const target = context;
    stream_add_ranges(target->stream, target->setup, dropped_bits, ranges, count);
}

void stream_merge(Stream *stream, StreamSetup setup, const Stream *other) {
    assert(stream_is_settled(other));
    if (other->sketch)
        sketch_visit(other->sketch, merge_ranges, &(MergeTarget){stream, setup});
    if (other->summed)
        add_summed(stream, setup, other->scores, other->weights, other->summed);
    if (other->summed < other->count)
        stream_add(stream, setup, other->scores + other->summed, weights_from(other, other->summed),
                   other->count - other->summed);
    if (other->sums)
        stream_add_sums(stream, other->sums);
    if (other->packed)
        stream_borrow(stream, other->packed->parts.items, other->packed->parts.count,
                      sum_value(other->packed->weight));
}

/* Gives up, and returns 0, at a score that is below the last. */
static size_t tie_if_sorted(Knot *knots, const double *scores, size_t count) {
    size_t used = 0, first = 0;
    for (size_t i = 0; i < count; i++) {
        const bool is_last = i + 1 == count || scores[i] != scores[i + 1];
        if (i + 1 < count && scores[i] > scores[i + 1])
            return 0;
        const double weight = (double)(int64_t)(i + 1 - first);
        knots[used] = (Knot){key_of(scores[i]), weight, weight};
        used += is_last;
        first = is_last ? i + 1 : first;
    }
    return used;
}

Knots stream_knots(const Stream *stream, bool with_splits, const Stream *other) {
    assert(stream_is_settled(stream) && !stream->packed);
    const Sketch *const grain = other ? other->sketch : nullptr;
    if (stream->sketch)
        return sketch_knots(stream->sketch, with_splits, grain);
    Knots knots = {};
    knots.items = reserve(nullptr, &knots.capacity, stream->count, sizeof(Knot));
    if (!grain && !stream->weights &&
        (knots.count = tie_if_sorted(knots.items, stream->scores, stream->count)))
        return knots;
    Keyed *const sorted = sort_numbers(stream->scores, stream->weights, stream->count);
    for (size_t i = 0; i < stream->count; i++) {
        const Keyed score = sorted[i];
        if (!grain && (!i || score.key != sorted[i - 1].key)) {
            knots.items[knots.count++] = (Knot){score.key, score.value, score.value};
            continue;
        }
        ScoreRange cell = sketch_cell_of(grain, score.key);
        cell.weight = score.value;
        knots_append(&knots, cell);
    }
    release(sorted);
    return knots;
}

void stream_visit(const Stream *stream, RangeVisitor *visit, void *context) {
    assert(stream_is_settled(stream) && !stream->packed);
    if (stream->sketch) {
        sketch_visit(stream->sketch, visit, context);
        return;
    }
    const Knots knots = stream_knots(stream, false, nullptr);
    ScoreRange *const ranges = reallocate(nullptr, knots.count, sizeof *ranges);
    for (size_t i = 0, first = 0; i < knots.count; i++) {
        ranges[i] = (ScoreRange){knots.items[i].key, knots.items[i].key, knots.items[i].low};
        if (i + 1 < knots.count &&
            region_number(knots.items[i + 1].key) == region_number(ranges[i].low))
            continue;
        visit(context, 0, ranges + first, i + 1 - first);
        first = i + 1;
    }
    release(ranges);
    release(knots.items);
}

Sums stream_sums(const Stream *stream, double threshold) {
    assert(!stream->packed);
    Sums sums = stream->sums ? *stream->sums : (Sums){};
    sum_rest(&sums, stream, threshold);
    return sums;
}

double stream_weight(const Stream *stream) {
    Sum weight = {stream->weights ? 0 : stream->count - stream->summed};
    for (size_t i = stream->summed; stream->weights && i < stream->count; i++)
        sum_add(&weight, stream->weights[i]);
    if (stream->packed)
        sum_add(&weight, sum_value(stream->packed->weight));
    return sum_value(weight) + (stream->sums ? sums_weight(stream->sums) : 0);
}

void stream_free(Stream *stream) {
    release(stream->scores);
    release(stream->weights);
    release(stream->sums);
    sketch_free(stream->sketch);
    if (stream->packed)
        release(stream->packed->parts.items);
    release(stream->packed);
    *stream = (Stream){};
}
