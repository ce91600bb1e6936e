/* Watch: draws each report over the last, under a line with the rate and a sparkline. It changes no
 * mode of the terminal for longer than one write, so no exit can leave it unsound. */
#ifndef CMX_RUN_WATCH_H
#define CMX_RUN_WATCH_H

#include "format/format.h"
#include "metric/evaluation.h"
#include "metric/query.h"

enum { LONGEST_SPARKLINE = 60 };

typedef struct {
    Query headline;
    double history[LONGEST_SPARKLINE]; /* oldest first */
    size_t history_size;
    double noted_at, rate;
    uint64_t noted_records;
    bool started;
    Buffer report; /* for the caller to write before each drawing */
} Watch;

/* Adds a point to the sparkline. `records` is how many were ever read. */
void watch_note(Watch *watch, const Evaluation *evaluation, const Queries *wanted,
                uint64_t records);

/* The last drawing is not cut to the screen, so that the whole report stays. */
void watch_draw(Watch *watch, Buffer *out, const Style *style, bool is_last);

#endif
