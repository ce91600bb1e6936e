/* Window: the latest records, as a queue of slices that each have a tally of their own. When a
 * slice leaves, so does the memory of the classes that only it had. A window of N records keeps
 * journals, so that it can cut its oldest slice exactly. A window of time only ever merges
 * its slices, so it packs them. */
#ifndef CMX_COUNT_WINDOW_H
#define CMX_COUNT_WINDOW_H

#include "count/journal.h"
#include "count/resort.h"

/* A number of records or of seconds; at most one is not zero. */
typedef struct {
    size_t records;
    double seconds;
} Span;

typedef struct {
    Tally tally;
    Journal journal;
    Bits packed;   /* in a window of time: the names, rows and scores, which the tally then lacks */
    double closed; /* when its last record came */
} Slice;

typedef struct {
    Span span;
    bool has_dropped;
    LIST(Slice) slices; /* closed ones, oldest first */
    Resorter resorter;
} Window;

/* How much an open slice may hold. */
Span window_slice(const Window *window);

/* Takes over a closed slice, and drops those that are no longer needed. */
void window_push(Window *window, Slice slice);

/* Adds the window's records at time `now` to `total`. The open slice comes last.
 * `total` borrows from the slices, so it must go before the window next changes. */
void window_gather(Window *window, Tally *open_tally, const Journal *open_journal, double now,
                   Tally *total);

/* Keeps the span. */
void window_clear(Window *window);

#endif
