/* The geometry of a trend, for terminals and for SVG: where things go, and what the axes say. */
#ifndef CMX_FORMAT_TREND_H
#define CMX_FORMAT_TREND_H

#include "base/numeral.h"
#include "format/curve.h"

Position trend_place(Dimensions frame, const Trend *trend, double time, double value);

/* From the first to the last, with the empty ones. */
double trend_bucket_count(const Trend *trend);

/* Points that one line joins. */
typedef struct {
    const TrendPoint *first, *last;
} Stretch;

typedef enum { TREND_LINE, TREND_BAND } TrendPart;

/* Moves on from a zeroed stretch to each one of the part, and returns false after the last. */
bool trend_next_stretch(const Trend *trend, TrendPart part, Stretch *stretch);

enum { MOST_TREND_TICKS = 8 };

typedef struct {
    double at; /* a time or a value */
    Numeral name;
    Numeral date; /* to go under a time of day, where it is a new one; else empty */
} TrendTick;

typedef struct {
    TrendTick items[MOST_TREND_TICKS];
    size_t count;
} TrendTicks;

/* Evenly spaced from the bottom to the top, so at least two. */
TrendTicks trend_value_ticks(const Trend *trend);

/* At round times, with room between them for a date on an axis that is this many characters long.
 */
TrendTicks trend_time_ticks(const Trend *trend, int characters);

size_t trend_widest_name(const TrendTicks *ticks);

#endif
