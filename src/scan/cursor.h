/* Cursor: steps over the punctuation and the whole values of a JSON document, of which only a piece
 * may have come. It does not look inside a value further than it must to find the end. After a
 * snag every step fails, so a caller may take several and check once. */
#ifndef CMX_SCAN_CURSOR_H
#define CMX_SCAN_CURSOR_H

#include "scan/convert.h"
#include "scan/json.h"
#include "scan/kernel.h"

typedef struct {
    const char *at, *end; /* the text is followed by PADDING */
    uint64_t line;
    Snag snag;
} Cursor;

static inline Cursor cursor_on(Text text, uint64_t line) {
    return (Cursor){text.bytes, text_end(text), line, SNAG_NONE};
}

char cursor_skip_space(Cursor *cursor);

/* Passes white space, and returns the next byte; or 0 after a snag, such as the end. */
static inline char cursor_peek(Cursor *cursor) {
    const bool is_there = !cursor->snag && cursor->at < cursor->end && *cursor->at > ' ';
    return is_there ? *cursor->at : cursor_skip_space(cursor);
}

/* Passes `byte` if it is next. */
static inline bool cursor_take(Cursor *cursor, char byte) {
    const bool is_next = cursor_peek(cursor) == byte;
    cursor->at += is_next;
    return is_next;
}

/* The same, but it hits a snag otherwise. */
static inline bool cursor_expect(Cursor *cursor, char byte) {
    if (!cursor_take(cursor, byte) && !cursor->snag)
        cursor->snag = SNAG_MALFORMED;
    return !cursor->snag;
}

/* These return raw text, which is empty after a snag. A key's colon is passed too. */
Text cursor_value(Cursor *cursor);
Text cursor_key(Cursor *cursor);

/* Within an array or object, passes the comma before any item but the first. False at a snag, and
 * at the `closer`, which is passed. */
static inline bool cursor_next(Cursor *cursor, char closer, bool is_first) {
    return !cursor_take(cursor, closer) && (is_first || cursor_expect(cursor, ',')) &&
           cursor_peek(cursor);
}

/* A raw key without its quotes. */
static inline Text key_name(Text key) {
    return key.size ? (Text){key.bytes + 1, key.size - 2} : key;
}

/* Makes a snag the conversion's failure. `text` is the piece that the cursor is on. */
void cursor_fail(const Cursor *cursor, Text text, Conversion *conversion);
void cursor_fail_twice(const Cursor *cursor, Conversion *conversion, Text name);

/* Adds a raw value, which lies in padded text, with its newlines as spaces. */
void add_on_one_line(Buffer *out, Text value);

#endif
