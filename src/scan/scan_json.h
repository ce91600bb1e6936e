/* The part of the scanner that finds where JSON values end. scan.h includes it. */
#ifndef CMX_SCAN_SCAN_JSON_H
#define CMX_SCAN_SCAN_JSON_H

#include "scan/fault.h"

/* The bytes that follow an escaping backslash. `*carry` is whether the first one does. */
TARGET ALWAYS_INLINE uint64_t find_escaped(uint64_t backslashes, uint64_t *carry) {
    const uint64_t even = EACH_BYTE(0x55), first = *carry;
    const uint64_t runs = backslashes & ~first;
    const uint64_t even_runs = spread(runs & ~(runs << 1) & even, runs);
    const uint64_t escaping = runs & ~(even_runs ^ even); /* every other one of a run */
    *carry = escaping >> 63;
    return escaping << 1 | first;
}

TARGET static void mark_json(Text text, char *string_stops, char *word_stops) {
    uint64_t escape = 0;
    for (size_t step = 0; step * STEP < text.size; step++) {
        const char *const bytes = text.bytes + step * STEP;
        const uint64_t newlines = match(bytes, '\n'), quotes = match(bytes, '"');
        store_word(string_stops + 8 * step,
                   newlines | (quotes & ~find_escaped(match(bytes, '\\'), &escape)));
        store_word(word_stops + 8 * step, newlines | quotes | match_any(bytes, ',', '}', ']'));
    }
}

TARGET static JsonSpan span_json(Text text) {
    uint64_t quoted = 0, escape = 0;
    size_t depth = 0, lines = 0;
    for (size_t at = 0; at < text.size; at += STEP) {
        const char *const bytes = text.bytes + at;
        const uint64_t valid = within(text.size - at), newlines = match(bytes, '\n') & valid;
        const uint64_t quotes = match(bytes, '"') & ~find_escaped(match(bytes, '\\'), &escape);
        const uint64_t inside = running_parity(quotes) ^ quoted, torn = newlines & inside;
        const uint64_t opens = match_any(bytes, '{', '[', '[');
        const uint64_t brackets = (opens | match_any(bytes, '}', ']', ']')) & ~inside & valid;
        for (uint64_t marks = brackets | torn; marks; marks &= marks - 1) {
            const uint64_t mark = marks & -marks;
            depth = opens & mark ? depth + 1 : depth - 1;
            if (depth && depth <= DEEPEST_JSON && !(torn & mark))
                continue;
            const Snag snag = torn & mark ? SNAG_MALFORMED : depth ? SNAG_DEEP : SNAG_NONE;
            return (JsonSpan){at + trailing_zeros(mark) + !snag,
                              lines + count_ones(newlines & (mark - 1)), snag};
        }
        lines += count_ones(newlines);
        quoted = -(inside >> 63);
    }
    return (JsonSpan){.snag = SNAG_SHORT};
}

/* Copies an object that has nothing in it that could hide its end, and returns its size; else 0.
 * Only the brace is waited for, so the next object can be started on early. */
TARGET ALWAYS_INLINE size_t copy_plain_object(char *restrict to, Text text) {
    unsigned quotes = 0;
    for (size_t at = 0; at < text.size; at += STEP) {
        const char *const bytes = text.bytes + at;
        const uint64_t closes = match(bytes, '}'), before = closes ^ (closes - 1);
        const uint64_t others =
            (match_any(bytes, '{', '[', ']') ^ !at) | match_any(bytes, '\\', '\n', '\n');
        if (RARELY(others & before))
            break;
        quotes += count_ones(match(bytes, '"') & before);
        memcpy(to + at, bytes, STEP);
        if (closes)
            return RARELY(quotes % 2) ? 0 : at + trailing_zeros(closes) + 1;
    }
    return 0;
}

TARGET ALWAYS_INLINE void copy_on_one_line(char *restrict to, const char *restrict from,
                                           size_t size) {
    for (size_t at = 0; at < size; at += STEP)
        for (size_t i = 0; i < STEP; i++)
            to[at + i] = from[at + i] == '\n' ? ' ' : from[at + i];
}

TARGET static size_t copy_objects(Text text, JsonRun *run) {
    const char *done = text.bytes, *const end = text_end(text);
    JsonRun now = *run;
    while (done < end && (*done == ',') == now.has_commas) {
        const char *at = done + now.has_commas;
        uint64_t line = now.line;
        for (; RARELY(*at != '{') && at < end && (is_blank(*at) || *at == '\n'); at++)
            line += *at == '\n';
        if (at == end || *at != '{')
            break;
        JsonSpan span = {copy_plain_object(now.out, text_between(at, end))};
        if (RARELY(span.size - 1 >= (size_t)(end - at))) {
            span = span_json(text_between(at, end));
            if (span.snag)
                break;
            copy_on_one_line(now.out, at, span.size);
        }
        now.out += span.size;
        *now.out++ = '\n';
        *now.origins++ = line;
        now.line = line + span.newlines;
        done = at + span.size;
    }
    *run = now;
    return (size_t)(done - text.bytes);
}

#endif
