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

    uint64_t head[2]; /* the last "2026-03-02T05:00" */
    int64_t minute;   /* and its second */
} StampShape;

/* A zeroed one is empty. */
typedef struct {
    StampShape shapes[LONGEST_STAMP + 1];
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

ALWAYS_INLINE int64_t stamp_minute(const char *stamp) {
    return moment_of_minute(100 * stamp_pair(stamp) + stamp_pair(stamp + 2), stamp_pair(stamp + 5),
                            stamp_pair(stamp + 8), stamp_pair(stamp + 11), stamp_pair(stamp + 14));
}

ALWAYS_INLINE bool stamp_fits(const StampPattern *pattern, const char *raw, size_t words) {
    uint64_t misfit = 0;
    UNROLL for (size_t i = 0; i < words; i++) {
        const uint64_t difference = load_word(raw + 8 * i) ^ pattern->bytes[i];
        misfit |= (((difference & EACH_BYTE(0x7f)) + pattern->slack[i]) | difference) & pattern->tops[i];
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
    if ((load_word(stamp) ^ shape->head[0]) | (load_word(stamp + 8) ^ shape->head[1])) {
        const int64_t minute = stamp_minute(stamp);
        if (RARELY(minute == NO_MOMENT || stamp[0] == '0' || stamp[0] == '9'))
            return NO_MOMENT; /* or an offset might take it out of the calendar */
        shape->minute = minute - shape->offset;
        memcpy(shape->head, stamp, sizeof shape->head);
    }
    return shape->minute + stamp_pair(stamp + 17);
}

#endif
