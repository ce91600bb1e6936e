/* Gauges: the lines that head a live screen. Each has a figure, its past as a sparkline, and the
 * verdict of its condition. Zeroed ones are ready. */
#ifndef CMX_RUN_GAUGES_H
#define CMX_RUN_GAUGES_H

#include "format/format.h"
#include "report/watched.h"

enum { LONGEST_SPARKLINE = 60 };

typedef struct {
    Watched figure;
    double history[LONGEST_SPARKLINE]; /* oldest first */
    size_t history_size;
} Gauge;

typedef struct {
    Gauge items[MOST_WATCHED];
    size_t count;
} Gauges;

/* Adds a point to each sparkline. A figure that was not there before starts a new one. */
void gauges_note(Gauges *gauges, const WatchedFigures *figures, const Result *all);

void gauges_write(Buffer *out, const Gauges *gauges, const Style *style);

#endif
