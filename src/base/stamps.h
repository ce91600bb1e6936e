/* StampCache: the fast path for timestamps. Those of one input mostly differ only in their digits,
 * so it keeps the shape of the last one of each size, checks another against that a word at a time,
 * and reads the digits from where they must be. Whoever misses asks moment_parse. */
#ifndef CMX_BASE_STAMPS_H
#define CMX_BASE_STAMPS_H

#include "base/hash.h"
#include "base/moment.h"

enum { STAMP_WORDS = 5, LONGEST_STAMP = 8 * STAMP_WORDS };

/* By byte: what it is, or '0' if it may vary; what takes too great a difference from that to 0x80;
 * and 0x80 within the stamp. */
typedef struct {
    uint64_t bytes[STAMP_WORDS], slack[STAMP_WORDS], tops[STAMP_WORDS];
} StampPattern;

typedef struct {
    StampPattern pattern;
    enum { STAMP_UNKNOWN, STAMP_CALENDAR, STAMP_UNIX } kind;
    size_t start;   /* after a quote */
    int64_t offset; /* seconds east of UTC */
} StampShape;

typedef struct {
    uint64_t month; /* the bytes of "2026-03-" */
    int64_t midnight;
} StampDate;

/* A zeroed one is empty. */
typedef struct {
    StampShape shapes[LONGEST_STAMP + 1];
    StampDate dates[16][32]; /* by month and day */
} StampCache;

/* `raw` is a field that holds this second, in quotes or not. It may be declined. */
void stamps_learn(StampCache *cache, Text raw, int64_t second);

/* For a stamp that was just recalled as `second`: a pattern for others of its size that begin like
 * it and so lie from `start` to before `end` too. False if there is none. */
bool stamps_narrow(const StampCache *cache, Text raw, int64_t second, int64_t start, int64_t end,
                   StampPattern *pattern);

ALWAYS_INLINE int stamp_pair(const char *digits) {
    return 10 * digits[0] + digits[1] - 11 * '0';
}

/* Sets the entry for a stamp's date. False if there is no such date. */
bool stamps_learn_date(StampDate *date, const char *stamp);

ALWAYS_INLINE bool stamp_fits(const StampPattern *pattern, const char *raw, size_t words) {
    uint64_t misfit = 0;
    UNROLL for (size_t i = 0; i < words; i++) {
        const uint64_t difference = load_word(raw + 8 * i) ^ pattern->bytes[i];
        misfit |=
            (((difference & EACH_BYTE(0x7f)) + pattern->slack[i]) | difference) & pattern->tops[i];
    }
    return !misfit;
}

/* The second, or NO_MOMENT if unsure. LONGEST_STAMP bytes must be readable at `raw`. */
ALWAYS_INLINE int64_t stamps_recall(StampCache *cache, Text raw) {
    StampShape *const shape = &cache->shapes[RARELY(raw.size > LONGEST_STAMP) ? 0 : raw.size];
    if (RARELY(raw.size > 24 ? !stamp_fits(&shape->pattern, raw.bytes, STAMP_WORDS)
                             : !stamp_fits(&shape->pattern, raw.bytes, 3)))
        return NO_MOMENT;
    const char *const stamp = raw.bytes + shape->start;
    if (shape->kind != STAMP_CALENDAR) {
        int64_t second = 0;
        UNROLL for (size_t i = 0; i < 10; i += 2) {
            second = 100 * second + stamp_pair(stamp + i);
        }
        return shape->kind == STAMP_UNIX && stamp[0] != '0' ? second : NO_MOMENT;
    }
    const int day = stamp_pair(stamp + 8), hour = stamp_pair(stamp + 11);
    StampDate *const date = &cache->dates[stamp_pair(stamp + 5) & 15][day & 31];
    if (RARELY(day > 31 || hour > 23) ||
        (RARELY(date->month != load_word(stamp)) && !stamps_learn_date(date, stamp)))
        return NO_MOMENT;
    const int clock = 3600 * hour + 60 * stamp_pair(stamp + 14) + stamp_pair(stamp + 17);
    return date->midnight + clock - shape->offset;
}

#endif
