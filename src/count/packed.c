/* A stream is runs of ranges, each as columns. Scores that only waited are one run, and are summed
 * when unpacked. Otherwise the sums follow the runs, which are what stream_visit gives. */
#include "count/packed.h"

#include <math.h>

enum { MOST_DECIMALS = 15, NOT_DECIMAL };

static const double SCALES[MOST_DECIMALS + 1] = {1,   1e1, 1e2,  1e3,  1e4,  1e5,  1e6,  1e7,
                                                 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15};

static uint64_t key_of_digits(uint64_t digits, uint64_t decimals) {
    return key_of((double)(int64_t)digits / SCALES[decimals]);
}

static bool find_digits(uint64_t *digits, const uint64_t *keys, size_t count, unsigned decimals) {
    for (size_t i = 0; i < count; i++) {
        const double scaled = number_of(keys[i]) * SCALES[decimals];
        if (!(fabs(scaled) < SCALES[MOST_DECIMALS]))
            return false;
        digits[i] = (uint64_t)(int64_t)(scaled + copysign(0.5, scaled));
        if (key_of_digits(digits[i], decimals) != keys[i])
            return false;
    }
    return true;
}

/* Short decimals have long keys, so their digits stand in. Keys that rise go as their gaps. */
static void put_keys(Bits *bits, const uint64_t *keys, size_t count, bool rise) {
    uint64_t *const numbers = reallocate(nullptr, count, sizeof *numbers);
    unsigned decimals = 0;
    while (decimals < NOT_DECIMAL && !find_digits(numbers, keys, count, decimals))
        decimals++;
    if (decimals == NOT_DECIMAL)
        memcpy(numbers, keys, count * sizeof *keys);
    for (size_t i = count - 1; rise && i > 0; i--)
        numbers[i] -= numbers[i - 1];
    bits_put(bits, decimals);
    if (rise)
        bits_put(bits, numbers[0]);
    bits_put_column(bits, numbers + rise, count - rise);
    release(numbers);
}

static void get_keys(BitReader *reader, uint64_t *keys, size_t count, bool rise) {
    const uint64_t decimals = bits_get(reader);
    if (rise)
        keys[0] = bits_get(reader);
    bits_get_column(reader, keys + rise, count - rise);
    for (size_t i = 1; rise && i < count; i++)
        keys[i] += keys[i - 1];
    for (size_t i = 0; decimals != NOT_DECIMAL && i < count; i++)
        keys[i] = key_of_digits(keys[i], decimals);
}

static void put_waiting(Bits *bits, const Stream *stream) {
    const size_t count = stream->count;
    Keyed *const sorted = sort_numbers(stream->scores, stream->weights, count);
    uint64_t *const keys = reallocate(nullptr, count, sizeof *keys);
    for (size_t i = 0; i < count; i++)
        keys[i] = sorted[i].key;
    bits_put(bits, stream->weights != nullptr);
    put_keys(bits, keys, count, true);
    for (size_t i = 0; stream->weights && i < count; i++)
        keys[i] = key_of(sorted[i].value);
    if (stream->weights)
        put_keys(bits, keys, count, false);
    release(keys);
    release(sorted);
}

static void add_waiting(Stream *stream, StreamSetup setup, BitReader *reader, size_t count) {
    const bool has_weights = bits_get(reader);
    const size_t total = has_weights ? 2 * count : count;
    uint64_t *const keys = reallocate(nullptr, total, sizeof *keys);
    double *const numbers = reallocate(nullptr, total, sizeof *numbers);
    get_keys(reader, keys, count, true);
    if (has_weights)
        get_keys(reader, keys + count, count, false);
    for (size_t i = 0; i < total; i++)
        numbers[i] = number_of(keys[i]);
    stream_add(stream, setup, numbers, has_weights ? numbers + count : nullptr, count);
    release(numbers);
    release(keys);
}

static void put_ranges(void *bits, unsigned dropped_bits, const ScoreRange *ranges, size_t count) {
    uint64_t *const column = reallocate(nullptr, count, sizeof *column);
    bits_put(bits, count);
    bits_put(bits, dropped_bits);
    for (size_t i = 0; i < count; i++)
        column[i] = ranges[i].low;
    put_keys(bits, column, count, true);
    for (size_t i = 0; i < count; i++)
        column[i] = ranges[i].high - ranges[i].low;
    bits_put_column(bits, column, count);
    for (size_t i = 0; i < count; i++)
        column[i] = key_of(ranges[i].weight);
    put_keys(bits, column, count, false);
    release(column);
}

static void add_ranges(Stream *stream, StreamSetup setup, BitReader *reader, size_t count) {
    const unsigned dropped_bits = (unsigned)bits_get(reader);
    uint64_t *const lows = reallocate(nullptr, count, 3 * sizeof *lows);
    uint64_t *const widths = lows + count, *const weights = widths + count;
    ScoreRange *const ranges = reallocate(nullptr, count, sizeof *ranges);
    get_keys(reader, lows, count, true);
    bits_get_column(reader, widths, count);
    get_keys(reader, weights, count, false);
    for (size_t i = 0; i < count; i++)
        ranges[i] = (ScoreRange){lows[i], lows[i] + widths[i], number_of(weights[i])};
    stream_add_ranges(stream, setup, dropped_bits, ranges, count);
    release(ranges);
    release(lows);
}

static void put_stream(Bits *bits, const Stream *stream, double threshold) {
    const size_t waiting = stream->sums || stream->sketch ? 0 : stream->count;
    bits_put(bits, waiting);
    if (waiting) {
        put_waiting(bits, stream);
        return;
    }
    stream_visit(stream, put_ranges, bits);
    bits_put(bits, 0);
    const Sums sums = stream_sums(stream, threshold);
    for (size_t i = 0; i < SUM_COUNT; i++)
        bits_put(bits, bits_of(sum_value(sums.of[i])));
}

static void add_stream(Stream *stream, StreamSetup setup, BitReader reader) {
    size_t count = (size_t)bits_get(&reader);
    if (count) {
        add_waiting(stream, setup, &reader, count);
        return;
    }
    while ((count = (size_t)bits_get(&reader)))
        add_ranges(stream, setup, &reader, count);
    Sums sums;
    for (size_t i = 0; i < SUM_COUNT; i++)
        sums.of[i] = (Sum){double_of(bits_get(&reader))};
    stream_add_sums(stream, &sums);
}

/* The streams are followed by an index of their sizes and weights, which a whole word points to. */
void packed_put(Bits *bits, const Scores *scores) {
    const size_t count = scores->streams.count;
    bits_put(bits, count);
    if (!count)
        return;
    uint64_t *const sizes = allocate(count, 2 * sizeof *sizes), *const weights = sizes + count;
    const size_t pointer = bits_put_word(bits);
    for (size_t id = 0; id < count; id++) {
        const Stream *const stream = &scores->streams.items[id];
        const uint64_t start = bits->size;
        if (!stream_is_empty(stream))
            put_stream(bits, stream, scores->setup.threshold);
        sizes[id] = bits->size - start;
        weights[id] = key_of(stream_weight(stream));
    }
    bits->words.items[pointer] = bits->size;
    bits_put_column(bits, sizes, count);
    put_keys(bits, weights, count, false);
    release(sizes);
}

void packed_lend(BitReader *reader, Scores *scores) {
    const size_t count = (size_t)bits_get(reader);
    if (!count)
        return;
    uint64_t *const sizes = allocate(count, 2 * sizeof *sizes), *const weights = sizes + count;
    const uint64_t index = bits_get_word(reader);
    BitReader part = *reader;
    reader->at = index;
    bits_get_column(reader, sizes, count);
    get_keys(reader, weights, count, false);
    for (Id id = 0; id < count; part.at += sizes[id++])
        if (sizes[id])
            stream_borrow(scores_stream(scores, id), &part, 1, number_of(weights[id]));
    release(sizes);
}

void packed_open(Stream *stream, StreamSetup setup) {
    PackedParts *const packed = stream->packed;
    stream->packed = nullptr;
    if (packed) {
        for (size_t i = 0; i < packed->parts.count; i++)
            add_stream(stream, setup, packed->parts.items[i]);
        release(packed->parts.items);
        release(packed);
    }
    stream_settle(stream, setup);
}
