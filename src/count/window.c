#include "count/window.h"

/* A new slice has to learn its spellings again, so it should not be tiny. */
enum { FEWEST_RECORDS = 8192, SLICES = 60 };

Span window_slice(const Window *window) {
    const Span span = window->span;
    return (Span){span.records ? MAX(span.records, FEWEST_RECORDS) : 0, span.seconds / SLICES};
}

static void drop_oldest(Window *window) {
    window->has_dropped = true;
    tally_free(&window->slices.items[0].tally);
    journal_free(&window->slices.items[0].journal);
    memmove(window->slices.items, window->slices.items + 1, --window->slices.count * sizeof(Slice));
}

static void expire(Window *window, double now) {
    while (window->slices.count &&
           (window->span.records ? window->slices.count > 1
                                 : window->slices.items[0].closed <= now - window->span.seconds))
        drop_oldest(window);
}

void window_push(Window *window, Slice slice) {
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
        return;
    }
    for (size_t i = 0; i < window->slices.count; i++)
        tally_merge(total, &slices[i].tally);
    tally_merge(total, open_tally);
}

void window_clear(Window *window) {
    while (window->slices.count)
        drop_oldest(window);
    release(window->slices.items);
    *window = (Window){.span = window->span};
}
