/* Moments: timestamps as microseconds since 1970 in UTC, and the buckets that they fall in. They
 * are ISO 8601 or RFC 3339, in UTC unless they have an offset, or Unix times in the unit that their
 * size suggests. Nothing here depends on the time zone or the locale. */
#ifndef CMX_BASE_MOMENT_H
#define CMX_BASE_MOMENT_H

#include "base/numeral.h"
#include "base/text.h"

#include <assert.h>

typedef int64_t Moment;
constexpr int64_t NO_MOMENT = INT64_MIN;

enum { MICROSECONDS = 1000000, DAY_SECONDS = 86400, WEEK_SECONDS = 7 * DAY_SECONDS };

/* NO_MOMENT unless all of `text` is a time in the years 1 to 9999. */
Moment moment_parse(Text text);

/* The time that opens a line, perhaps after a bracket or a quote, or NO_MOMENT. */
Moment moment_opening(Text line, Text *stamp);

/* The seconds in a step such as 15m or 1d, or 0. */
int64_t moment_step(Text text);

static inline int64_t divide_down(int64_t number, int64_t divisor) {
    assert(divisor > 0);
    return number / divisor - (number % divisor < 0);
}

/* Steps count from 1970, and weeks from its first Monday. */
static inline int64_t moment_origin(int64_t step) {
    return step % WEEK_SECONDS ? 0 : 4 * DAY_SECONDS;
}

/* Like 2026-03-02T05:00:00Z, or 2026-03-02 if the step is whole days. */
Numeral moment_name(int64_t second, int64_t step);

/* The second at which a minute of the calendar starts, or NO_MOMENT if there is none such. */
int64_t moment_of_minute(int year, int month, int day, int hour, int minute);

#endif
