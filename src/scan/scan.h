/* The scanner, written once on bit masks. A kernel's file defines these and then includes it:
 *
 *     TARGET                      the attribute that enables its instructions
 *     match(bytes, byte)          a bit for each of STEP bytes that equals `byte`
 *     is_supported()
 *     LOWEST_BIT(bits)            optionally, a trailing_zeros that may be given zero
 *     OWN_MATCH_ANY               if it has a match_any of its own
 *     OWN_WRITE_CUTS              the same for write_cuts
 */
#ifndef CMX_SCAN_SCAN_H
#define CMX_SCAN_SCAN_H

#include "scan/kernel.h"

#ifndef LOWEST_BIT
#define LOWEST_BIT(bits) trailing_zeros((bits) | UINT64_C(1) << 63)
#endif

#define KERNEL(name)                                                                               \
    {name,         is_supported,     split,    count_lines, mark_json, span_json,                  \
     copy_objects, plain_array_size, cut_lists}

#ifndef OWN_MATCH_ANY
TARGET ALWAYS_INLINE uint64_t match_any(const char *bytes, char a, char b, char c) {
    return match(bytes, a) | match(bytes, b) | match(bytes, c);
}
#endif

/* What one step tells the next: all ones inside quotes, and one bit for each of the others. */
typedef struct {
    uint64_t quoted, field_start, closed, padded_close, line_start;
    uint64_t inner_newlines; /* not zero once there was one inside quotes */
} Carry;

TARGET ALWAYS_INLINE uint64_t within(size_t size) {
    return size < STEP ? (UINT64_C(1) << size) - 1 : UINT64_MAX;
}

/* Each bit says whether an odd number of `bits` lie at or below it. */
TARGET ALWAYS_INLINE uint64_t running_parity(uint64_t bits) {
    UNROLL for (unsigned shift = 1; shift < STEP; shift *= 2) {
        bits ^= bits << shift;
    }
    return bits;
}

/* The bits of `runs` that can be reached from `starts` without a gap. */
TARGET ALWAYS_INLINE uint64_t spread(uint64_t starts, uint64_t runs) {
    return ((runs + (starts & runs)) ^ runs) & runs;
}

/* Returns the bytes inside quotes, and sets `*doubtful` to those that split_record must judge. */
TARGET ALWAYS_INLINE uint64_t find_quoted(const char *bytes, Splitting splitting, uint64_t quotes,
                                          uint64_t ends, bool after_backslash, Carry *carry,
                                          uint64_t *doubtful) {
    const uint64_t spaces = match(bytes, ' ') & ~ends;
    const uint64_t before = ends | spread(ends << 1 | carry->field_start, spaces);
    const uint64_t starts = before << 1 | carry->field_start;
    uint64_t inside, closers;
    for (;;) {
        inside = running_parity(quotes) ^ carry->quoted;
        closers = quotes & ~inside;
        const uint64_t strays = quotes & inside & ~(starts | closers << 1 | carry->closed);
        if (!strays)
            break;
        quotes ^= strays & -strays;
    }
    const uint64_t closed = ((closers << 1 | carry->closed) & ~quotes) | carry->padded_close;
    const uint64_t padding = spread(closed, (spaces | match(bytes, '\r')) & ~ends);
    *doubtful = (closed | padding << 1) & ~padding & ~ends;
    *doubtful |= quotes & (match(bytes, '\\') << 1 | after_backslash);
    *(splitting == SPLIT_CSV ? &carry->inner_newlines : doubtful) |= inside & match(bytes, '\n');
    carry->quoted = -(inside >> 63);
    carry->closed = closers >> 63;
    carry->padded_close = padding >> 63;
    carry->field_start = before >> 63;
    return inside;
}

/* Of a run of blanks between two fields, only the last one separates. */
TARGET ALWAYS_INLINE uint64_t last_blanks(const char *bytes, uint64_t blanks, uint64_t newlines,
                                          Carry *carry) {
    const uint64_t indent = spread(newlines << 1 | carry->line_start, blanks);
    const uint64_t next = is_blank(bytes[STEP]) | (bytes[STEP] == '\n');
    carry->line_start = (newlines | indent) >> 63;
    return blanks & ~indent & ~((blanks | newlines) >> 1 | next << 63);
}

#ifndef OWN_WRITE_CUTS
/* Writes `group` at a time and too many, since a loop that stops exactly would mispredict. */
TARGET ALWAYS_INLINE size_t write_cuts(Cut *cuts, Cut base, uint64_t bits, size_t group) {
    const size_t count = count_ones(bits);
    size_t written = 0;
    do {
        UNROLL for (size_t i = 0; i < group; i++, bits &= bits - 1) {
            cuts[written + i] = base + LOWEST_BIT(bits);
        }
        written += group;
    } while (written < count);
    return count;
}
#endif

/* Whether a field can open at `at`, which follows a step that had no quotes to track. */
TARGET ALWAYS_INLINE uint64_t at_field_start(Dialect dialect, const char *text, size_t at) {
    if (dialect.splitting == SPLIT_BLANKS && at && is_blank(text[at - 1]))
        return 1;
    while (at && text[at - 1] == ' ')
        at--;
    return !at || text[at - 1] == '\n' || text[at - 1] == dialect.separator;
}

TARGET ALWAYS_INLINE Extent split_as(Splitting splitting, char separator, Text text, Extent most,
                                     Cut *cuts) {
    enum { LONG_FIELD = 36 };
    Extent found = {};
    Carry carry = {.line_start = 1};
    size_t tracked = SIZE_MAX; /* the step that carry.field_start is good for */
    uint64_t doubtful = 0;
    *cuts++ = 0;
    for (size_t at = 0;
         at < text.size && found.fields < most.fields && found.records < most.records && !doubtful;
         at += STEP) {
        const char *const bytes = text.bytes + at;
        uint64_t valid = within(text.size - at), newlines = match(bytes, '\n'), separators = 0;
        if (splitting != SPLIT_LINES) {
            separators = match(bytes, separator);
            if (splitting == SPLIT_BLANKS)
                separators |= match(bytes, '\t') | match(bytes, '\r');
            const uint64_t quotes = match(bytes, '"');
            if (quotes | carry.quoted | carry.closed | carry.padded_close) {
                if (tracked != at)
                    carry.field_start =
                        at_field_start((Dialect){splitting, separator}, text.bytes, at);
                tracked = at + STEP;
                valid &= ~find_quoted(bytes, splitting, quotes, separators | newlines,
                                      at && bytes[-1] == '\\', &carry, &doubtful);
                valid &= (doubtful & -doubtful) - 1;
            }
            if (splitting == SPLIT_BLANKS)
                separators = last_blanks(bytes, separators, newlines, &carry);
        }
        found.records += count_ones(newlines & valid);
        const uint64_t ends = (newlines | separators) & valid;
        found.fields += found.fields * LONG_FIELD < at
                            ? write_cuts(cuts + found.fields, (Cut)at + 1, ends, 2)
                            : write_cuts(cuts + found.fields, (Cut)at + 1, ends, 8);
    }
    while (found.fields && text.bytes[cuts[found.fields - 1] - 1] != '\n')
        found.fields--;
    found.may_span_lines = carry.inner_newlines;
    return found;
}

TARGET static Extent split(Dialect dialect, Text text, Extent most, Cut *cuts) {
    switch (dialect.splitting) {
    case SPLIT_CSV:
        return split_as(SPLIT_CSV, dialect.separator, text, most, cuts);
    case SPLIT_TABS:
        return split_as(SPLIT_TABS, '\t', text, most, cuts);
    case SPLIT_BLANKS:
        return split_as(SPLIT_BLANKS, ' ', text, most, cuts);
    default:
        return split_as(SPLIT_LINES, '\n', text, most, cuts);
    }
}

TARGET static size_t count_lines(Text text) {
    size_t count = 0, at = 0;
    for (; at + STEP <= text.size; at += STEP)
        count += count_ones(match(text.bytes + at, '\n'));
    return count + count_ones(match(text.bytes + at, '\n') & within(text.size - at));
}

#include "scan/scan_json.h"
#include "scan/scan_lists.h"

#endif
