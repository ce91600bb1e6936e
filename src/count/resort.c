#include "count/resort.h"

enum { FEWEST_SCORES = 256, MOST_TRIES = 16 };

/* How many of the earlier scores have left, given that the rest open the present ones. */
static size_t count_departed(const ScoreOrder *order, const double *scores, size_t count) {
    for (size_t at = order->count - MIN(count, order->count), tries = 0;
         at < order->count && tries < MOST_TRIES; at++) {
        if (order->arrived[at] != scores[0])
            continue;
        if (memcmp(order->arrived + at, scores, (order->count - at) * sizeof *scores) == 0)
            return at;
        tries++;
    }
    return order->count;
}

/* Both lists of changes are sorted. */
static void apply(double *out, const ScoreOrder *order, const Keyed *gone, size_t gone_count,
                  const Keyed *come, size_t come_count) {
    size_t at = 0;
    for (size_t i = 0, j = 0; i < gone_count || j < come_count;) {
        const bool is_gone = j == come_count || (i < gone_count && gone[i].key <= come[j].key);
        const double score = number_of(is_gone ? gone[i++].key : come[j++].key);
        while (at < order->count && order->sorted[at] < score)
            *out++ = order->sorted[at++];
        if (is_gone)
            at++;
        else
            *out++ = score;
    }
    while (at < order->count)
        *out++ = order->sorted[at++];
}

static void forget(ScoreOrder *order) {
    release(order->arrived);
    release(order->sorted);
    *order = (ScoreOrder){};
}

static void sort_stream(ScoreOrder *order, Stream *stream, StreamSetup setup) {
    const size_t count = stream->count;
    size_t departed = count_departed(order, stream->scores, count);
    const size_t stayed = order->count - departed;
    if (!stayed) {
        forget(order);
        departed = 0;
    }
    Keyed *const gone = sort_numbers(order->arrived, nullptr, departed);
    Keyed *const come = sort_numbers(stream->scores + stayed, nullptr, count - stayed);
    double *const sorted = reallocate(nullptr, count, sizeof *sorted);
    apply(sorted, order, gone, departed, come, count - stayed);
    release(gone);
    release(come);
    forget(order);

    /* Sums round by their order, which must be that of a run without a window. */
    stream_catch_up(stream, setup);
    *order = (ScoreOrder){stream->scores, sorted, count};
    stream->scores =
        memcpy(reallocate(nullptr, stream->room, sizeof *sorted), sorted, count * sizeof *sorted);
}

void resorter_sort(Resorter *resorter, Scores *scores) {
    while (resorter->count < scores->streams.count)
        APPEND(*resorter) = (ScoreOrder){};
    for (size_t id = 0; id < resorter->count; id++) {
        Stream *const stream = id < scores->streams.count ? &scores->streams.items[id] : nullptr;
        if (stream && !stream->sketch && !stream->weights && stream->count >= FEWEST_SCORES &&
            stream->count <= scores->setup.bins)
            sort_stream(&resorter->items[id], stream, scores->setup);
        else
            forget(&resorter->items[id]);
    }
}

void resorter_free(Resorter *resorter) {
    for (size_t id = 0; id < resorter->count; id++)
        forget(&resorter->items[id]);
    release(resorter->items);
    *resorter = (Resorter){};
}
