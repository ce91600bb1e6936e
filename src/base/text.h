/* Text: a run of any bytes that someone else owns, and ways to compare it. */
#ifndef CMX_BASE_TEXT_H
#define CMX_BASE_TEXT_H

#include "base/alloc.h"

#include <stddef.h>
#include <stdint.h>
#include <string.h>

typedef struct {
    const char *bytes;
    size_t size;
} Text;

typedef LIST(Text) Texts;

static inline Text text_of(const char *string) {
    return (Text){string, strlen(string)};
}

static inline Text text_between(const char *start, const char *end) {
    return (Text){start, (size_t)(end - start)};
}

static inline Text text_after(Text text, size_t skipped) {
    return (Text){text.bytes + skipped, text.size - skipped};
}

static inline const char *text_end(Text text) {
    return text.bytes + text.size;
}

static inline bool text_equal(Text a, Text b) {
    return a.size == b.size && (a.size == 0 || memcmp(a.bytes, b.bytes, a.size) == 0);
}

static inline bool text_is(Text text, const char *string) {
    return text_equal(text, text_of(string));
}

/* These look at ASCII alone, whatever the locale. */
static inline bool is_digit(char byte) {
    return byte >= '0' && byte <= '9';
}

static inline char to_lower(char byte) {
    return (char)(byte >= 'A' && byte <= 'Z' ? byte + ('a' - 'A') : byte);
}

static inline bool is_letter(char byte) {
    return to_lower(byte) >= 'a' && to_lower(byte) <= 'z';
}

static inline bool is_blank(char byte) {
    return byte == ' ' || byte == '\t' || byte == '\r';
}

static inline bool text_has_prefix(Text text, Text prefix) {
    return text.size >= prefix.size && text_equal((Text){text.bytes, prefix.size}, prefix);
}

static inline bool text_starts_with(Text text, const char *prefix) {
    return text_has_prefix(text, text_of(prefix));
}

bool text_equal_ignoring_case(Text a, Text b);

/* Whether `text` is one of the space-separated `words`, in any ASCII case. */
bool text_among(Text text, const char *words);

Text text_trim(Text text);

/* Only those that end in a newline. */
size_t text_count_lines(Text text);

/* Takes the text before the first `separator` off `*rest`. After the last piece, rest->bytes is
 * null. */
Text text_cut(Text *rest, char separator);

/* Takes the first byte off `*rest` if it is one of `bytes`. */
bool text_take(Text *rest, const char *bytes);

/* Takes the digits that `*rest` starts with. */
Text text_take_digits(Text *rest);

/* What the "*" of a pattern stands for in a name, in any ASCII case; or an empty text. */
Text text_capture(Text pattern, Text name);

/* Natural order: "2" before "10", "c2" before "c10". Zero only for equal bytes. */
int text_compare_naturally(Text a, Text b);

/* Texts whose keys differ are in natural order when their keys are. */
uint64_t text_natural_key(Text text);

/* The number of bytes to insert, delete or change to turn one into the other. */
size_t text_distance(Text a, Text b);

#endif
