#include "format/trend.h"

#include "base/moment.h"

#include <math.h>
#include <stdio.h>

enum { MINUTE = 60, HOUR = 60 * MINUTE, DAY = DAY_SECONDS, DATE_WIDTH = 10 };

/* Half a step is left at each end, which also gives a lone point some width. */
static double start_of(const Trend *trend) {
    return trend->points[0].time - trend->step / 2;
}

static double span_of(const Trend *trend) {
    return trend->points[trend->point_count - 1].time - trend->points[0].time + trend->step;
}

Position trend_place(Dimensions frame, const Trend *trend, double time, double value) {
    return curve_place(frame, (Point){(time - start_of(trend)) / span_of(trend),
                                      (value - trend->bottom) / (trend->top - trend->bottom)});
}

double trend_bucket_count(const Trend *trend) {
    return span_of(trend) / trend->step;
}

static bool has_part(const TrendPoint *point, TrendPart part) {
    return !isnan(part == TREND_LINE ? point->value : point->low + point->high);
}

bool trend_next_stretch(const Trend *trend, TrendPart part, Stretch *stretch) {
    const TrendPoint *const end = trend->points + trend->point_count;
    const TrendPoint *point = stretch->last ? stretch->last + 1 : trend->points;
    while (point < end && !has_part(point, part))
        point++;
    if (point == end)
        return false;
    stretch->first = point;
    while (point + 1 < end && has_part(point + 1, part) &&
           point[1].time - point->time < 1.5 * trend->step)
        point++;
    stretch->last = point;
    return true;
}

/* Whether it is 1, 2, 2.5 or 5 times a power of ten. */
static bool is_round(double number) {
    const double leading = number / pow(10, floor(log10(number) + 1e-6));
    return fabs(10 / leading - round(10 / leading)) < 1e-6 && fabs(leading - 10. / 3) > 1e-3;
}

static int value_intervals(double range) {
    static const int CHOICES[] = {4, 5, 6, 3, 7, 2};
    for (size_t i = 0; i < COUNT_OF(CHOICES); i++)
        if (is_round(range / CHOICES[i]))
            return CHOICES[i];
    return CHOICES[0];
}

TrendTicks trend_value_ticks(const Trend *trend) {
    const double range = trend->top - trend->bottom;
    const int intervals = value_intervals(range);
    TrendTicks ticks = {};
    for (int i = 0; i <= intervals; i++) {
        TrendTick *const tick = &ticks.items[ticks.count++];
        tick->at = trend->bottom + range * i / intervals;
        tick->name.size =
            (unsigned char)snprintf(tick->name.string, sizeof tick->name.string, "%.7g",
                                    fabs(tick->at) < range / 1e9 ? 0 : tick->at);
    }
    return ticks;
}

static double time_interval(double least) {
    static const int CHOICES[] = {1,      2,          5,          15,          30,
                                  MINUTE, 2 * MINUTE, 5 * MINUTE, 15 * MINUTE, 30 * MINUTE,
                                  HOUR,   2 * HOUR,   3 * HOUR,   6 * HOUR,    12 * HOUR,
                                  DAY,    2 * DAY,    4 * DAY};
    for (size_t i = 0; i < COUNT_OF(CHOICES); i++)
        if (CHOICES[i] >= least)
            return CHOICES[i];
    return ceil(least / WEEK_SECONDS) * WEEK_SECONDS;
}

/* A part of "2026-03-02T05:00:00Z". */
static Numeral spell(double time, size_t start, unsigned char size) {
    Numeral part = {.size = size};
    memcpy(part.string, moment_name((int64_t)time, 1).string + start, size);
    return part;
}

TrendTicks trend_time_ticks(const Trend *trend, int characters) {
    const int most = MAX(MIN(characters / (DATE_WIDTH + 3), MOST_TREND_TICKS - 1), 1);
    const double interval = time_interval(fmax(span_of(trend) / most, trend->step));
    const double unit = fmin(interval, DAY), end = start_of(trend) + span_of(trend);
    double first = ceil(trend->points[0].time / unit) * unit;
    if (first > end)
        first = trend->points[0].time;
    TrendTicks ticks = {};
    while (ticks.count < MOST_TREND_TICKS && first + (double)ticks.count * interval <= end) {
        const double at = first + (double)ticks.count * interval;
        TrendTick *const tick = &ticks.items[ticks.count++];
        *tick = (TrendTick){at, .name = spell(at, 0, DATE_WIDTH)};
        if (interval >= DAY)
            continue;
        if (ticks.count == 1 || floor(at / DAY) != floor(tick[-1].at / DAY))
            tick->date = tick->name;
        tick->name = spell(at, DATE_WIDTH + 1, interval < MINUTE ? 8 : 5);
    }
    return ticks;
}

size_t trend_widest_name(const TrendTicks *ticks) {
    size_t widest = 0;
    for (size_t i = 0; i < ticks->count; i++)
        widest = MAX(widest, ticks->items[i].name.size);
    return widest;
}
