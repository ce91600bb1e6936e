/* Watch: draws each report over the last, cut to the screen, between the gauges and the notices. It
 * changes no mode of the terminal for longer than one write, so no exit can leave it unsound. */
#ifndef CMX_RUN_WATCH_H
#define CMX_RUN_WATCH_H

#include "run/alarms.h"
#include "run/config.h"
#include "run/gauges.h"
#include "run/notices.h"

typedef struct {
    const Config *config;
    WatchedFigures figures;
    Gauges gauges;
    Notices notices;
    double noted_at, rate;
    uint64_t noted_records;
    bool started;
} Watch;

void watch_init(Watch *watch, const Config *config);
void watch_free(Watch *watch);

/* Takes in a new report, whose notices the caller may add to. `alarms` are those of the one before,
 * and `records` is how many were ever read. */
void watch_note(Watch *watch, const Evaluation *evaluation, const Gate *gate, const Alarms *alarms,
                uint64_t records);

/* The last drawing is not cut to the screen, so that the whole report stays. Of the notices it has
 * only the events, since the rest are then said on standard error. */
void watch_draw(Watch *watch, Buffer *out, const Document *document, const Style *style,
                bool is_last);

#endif
