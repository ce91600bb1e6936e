#include "count/window.h"

#include "base/buffer.h"
#include "count/packed.h"

/* A new slice has to learn its spellings again, so it should not be tiny. */
enum { FEWEST_RECORDS = 8192, SLICES = 60 };

Span window_slice(const Window *window) {
    const Span span = window->span;
    return (Span){span.records ? MAX(span.records, FEWEST_RECORDS) : 0, span.seconds / SLICES};
}

static void put_names(Bits *bits, const Dictionary *names) {
    bits_put(bits, names->texts.count);
    for (size_t id = 0; id < names->texts.count; id++) {
        const Text name = names->texts.items[id];
        bits_put(bits, name.size);
        bits_put_bytes(bits, name.bytes, name.size);
    }
}

static void get_names(BitReader *reader, Dictionary *names) {
    Buffer name = {};
    for (uint64_t left = bits_get(reader); left; left--) {
        const size_t size = (size_t)bits_get(reader);
        char *const bytes = buffer_room(&name, size);
        bits_get_bytes(reader, bytes, size);
        dictionary_intern(names, (Text){bytes, size});
    }
    buffer_free(&name);
}

static void put_pairs(Bits *bits, const Pairs *pairs) {
    const size_t count = pairs->list.count;
    uint64_t *const ids = allocate(count, 2 * sizeof *ids);
    for (size_t i = 0; i < count; i++) {
        ids[i] = pairs->list.items[i].first;
        ids[count + i] = pairs->list.items[i].second;
    }
    bits_put(bits, count);
    bits_put_column(bits, ids, 2 * count);
    release(ids);
}

static void get_pairs(BitReader *reader, Pairs *pairs) {
    const size_t count = (size_t)bits_get(reader);
    uint64_t *const ids = allocate(count, 2 * sizeof *ids);
    bits_get_column(reader, ids, 2 * count);
    for (size_t i = 0; i < count; i++)
        pairs_intern(pairs, (Id)ids[i], (Id)ids[count + i]);
    release(ids);
}

static void drop_what_is_packed(Tally *tally) {
    dictionary_free(&tally->vocabulary.labels);
    dictionary_free(&tally->vocabulary.groups);
    pairs_free(&tally->rows);
    scores_clear(&tally->scores);
    confidences_clear(&tally->confidences);
}

static void pack(Slice *slice) {
    Tally *const tally = &slice->tally;
    tally_settle(tally);
    put_names(&slice->packed, &tally->vocabulary.labels);
    put_names(&slice->packed, &tally->vocabulary.groups);
    put_pairs(&slice->packed, &tally->rows);
    put_pairs(&slice->packed, &tally->confidences.keys);
    packed_put(&slice->packed, &tally->scores);
    packed_put(&slice->packed, &tally->confidences.scores);
    drop_what_is_packed(tally);
    bits_trim(&slice->packed);
}

static void gather_packed(Slice *slice, Tally *total) {
    Tally *const tally = &slice->tally;
    BitReader reader = {slice->packed.words.items};
    get_names(&reader, &tally->vocabulary.labels);
    get_names(&reader, &tally->vocabulary.groups);
    get_pairs(&reader, &tally->rows);
    get_pairs(&reader, &tally->confidences.keys);
    packed_lend(&reader, &tally->scores);
    packed_lend(&reader, &tally->confidences.scores);
    tally_merge(total, tally);
    drop_what_is_packed(tally);
}

static void drop_oldest(Window *window) {
    window->has_dropped = true;
    tally_free(&window->slices.items[0].tally);
    journal_free(&window->slices.items[0].journal);
    release(window->slices.items[0].packed.words.items);
    memmove(window->slices.items, window->slices.items + 1, --window->slices.count * sizeof(Slice));
}

static void expire(Window *window, double now) {
    while (window->slices.count &&
           (window->span.records ? window->slices.count > 1
                                 : window->slices.items[0].closed <= now - window->span.seconds))
        drop_oldest(window);
}

void window_push(Window *window, Slice slice) {
    if (!window->span.records)
        pack(&slice);
    APPEND(window->slices) = slice;
    expire(window, slice.closed);
}

static void gather_latest(Tally *tally, const Journal *journal, size_t records, Tally *total) {
    journal_replay(journal, journal->count - MIN(records, journal->count), tally);
    tally_merge(total, tally);
    tally_clear(tally);
}

void window_gather(Window *window, Tally *open_tally, const Journal *open_journal, double now,
                   Tally *total) {
    expire(window, now);
    Slice *const slices = window->slices.items;
    if (window->span.records) {
        if (window->slices.count && open_journal->count <= window->span.records)
            gather_latest(&slices[0].tally, &slices[0].journal,
                          window->span.records - open_journal->count, total);
        gather_latest(open_tally, open_journal, window->span.records, total);
        resorter_sort(&window->resorter, &total->scores);
        return;
    }
    for (size_t i = 0; i < window->slices.count; i++)
        gather_packed(&slices[i], total);
    tally_merge(total, open_tally);
}

void window_clear(Window *window) {
    while (window->slices.count)
        drop_oldest(window);
    resorter_free(&window->resorter);
    release(window->slices.items);
    *window = (Window){.span = window->span};
}
