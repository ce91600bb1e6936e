#include "base/stamps.h"

/* A digit stands for any up to it, and "?" for any byte, which must then stay the same. */
static const char CALENDAR[] = "9999?99?99?29:59:59";

static int64_t minute_of(const char *stamp, int hour, int minute) {
    return moment_of_minute(100 * stamp_pair(stamp) + stamp_pair(stamp + 2), stamp_pair(stamp + 5),
                            stamp_pair(stamp + 8), hour, minute);
}

static int64_t stamp_minute(const char *stamp) {
    return minute_of(stamp, stamp_pair(stamp + 11), stamp_pair(stamp + 14));
}

bool stamps_learn_date(StampDate *date, const char *stamp) {
    const int64_t midnight = minute_of(stamp, 0, 0);
    /* Near its ends, an offset might take a time out of the calendar. */
    if (midnight == NO_MOMENT || stamp[0] == '0' || stamp[0] == '9')
        return false;
    *date = (StampDate){load_word(stamp), midnight};
    return true;
}

static bool fits_calendar(Text stamp) {
    bool fits = stamp.size >= strlen(CALENDAR);
    for (size_t i = 0; fits && CALENDAR[i]; i++)
        fits = is_digit(CALENDAR[i])
                   ? is_digit(stamp.bytes[i]) && stamp.bytes[i] <= CALENDAR[i]
                   : !is_digit(stamp.bytes[i]) && (CALENDAR[i] == '?' || stamp.bytes[i] == ':');
    return fits && stamp_minute(stamp.bytes) != NO_MOMENT;
}

void stamps_learn(StampCache *cache, Text raw, int64_t second) {
    if (raw.size > LONGEST_STAMP)
        return;
    Text rest = raw;
    StampShape shape = {.start = text_take(&rest, "\"")};
    const char *const stamp = rest.bytes;
    if (fits_calendar(rest)) {
        shape.kind = STAMP_CALENDAR;
        shape.offset = stamp_minute(stamp) + stamp_pair(stamp + 17) - second;
        rest = text_after(rest, strlen(CALENDAR));
    } else {
        const size_t digits = text_take_digits(&rest).size;
        if (digits < 10 || digits % 3 != 1 || stamp[0] == '0')
            return;
        shape.kind = STAMP_UNIX;
    }
    if (text_take(&rest, ".,"))
        text_take_digits(&rest);
    if (shape.kind == STAMP_UNIX && rest.size && !text_take(&(Text){rest.bytes, 1}, "\"\r"))
        return;

    unsigned char bytes[LONGEST_STAMP] = {}, slack[LONGEST_STAMP] = {}, tops[LONGEST_STAMP] = {};
    for (size_t i = 0; i < raw.size; i++) {
        const bool varies = raw.bytes + i < rest.bytes && is_digit(raw.bytes[i]);
        const size_t place = i - shape.start;
        const bool is_bound = varies && shape.kind == STAMP_CALENDAR && place < strlen(CALENDAR);
        bytes[i] = (unsigned char)(varies ? '0' : raw.bytes[i]);
        slack[i] = (unsigned char)(0x7f - (is_bound ? CALENDAR[place] - '0' : varies ? 9 : 0));
        tops[i] = 0x80;
    }
    memcpy(shape.pattern.bytes, bytes, sizeof bytes);
    memcpy(shape.pattern.slack, slack, sizeof slack);
    memcpy(shape.pattern.tops, tops, sizeof tops);
    cache->shapes[raw.size] = shape;
}

bool stamps_narrow(const StampCache *cache, Text raw, int64_t second, int64_t start, int64_t end,
                   StampPattern *pattern) {
    static const struct {
        size_t size;
        int64_t seconds;
    } PREFIXES[][3] = {[STAMP_CALENDAR] = {{13, 3600}, {15, 600}, {16, 60}},
                       [STAMP_UNIX] = {{7, 1000}, {8, 100}, {9, 10}}};
    const StampShape *const shape = &cache->shapes[raw.size];
    for (size_t i = 0; i < COUNT_OF(*PREFIXES); i++) {
        const int64_t span = PREFIXES[shape->kind][i].seconds;
        const int64_t first = divide_down(second + shape->offset, span) * span - shape->offset;
        if (first < start || first + span > end)
            continue;
        const size_t size = shape->start + PREFIXES[shape->kind][i].size;
        *pattern = shape->pattern;
        memcpy(pattern->bytes, raw.bytes, size);
        memset(pattern->slack, 0x7f, size);
        return true;
    }
    return false;
}
