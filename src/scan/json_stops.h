/* Steps through JSON Lines by the bits that a kernel has set where strings and words end. */
#ifndef CMX_SCAN_JSON_STOPS_H
#define CMX_SCAN_JSON_STOPS_H

#include "scan/json.h"

/* Every line ends in a stop, so there always is a next one. */
ALWAYS_INLINE size_t next_stop(const char *stops, size_t at) {
    enum { SURE_BITS = 56 }; /* of a word that was loaded from any bit */
    for (;; at += SURE_BITS) {
        const uint64_t bits = load_word(stops + at / 8) >> at % 8;
        if (!RARELY(!bits))
            return at + trailing_zeros(bits);
    }
}

ALWAYS_INLINE size_t skip_blanks(const char *text, size_t at) {
    while ((unsigned char)text[at] <= ' ' && is_blank(text[at]))
        at++;
    return at;
}

/* The offset after the string that opens at `at`, or 0 if the line ends first. */
ALWAYS_INLINE size_t string_end(const JsonText *input, size_t at) {
    at = next_stop(input->string_stops, at + 1);
    return RARELY(input->text.bytes[at] != '"') ? 0 : at + 1;
}

/* As json_find_object. The prefix is mostly a time and a few words, so the first quote is that of
 * the first key. */
ALWAYS_INLINE size_t find_object(const JsonText *input, size_t at) {
    const char *const text = input->text.bytes;
    const size_t stop = next_stop(input->string_stops, at);
    if (text[stop] == '\n' || (stop > at && text[stop - 1] == '{'))
        return stop - (text[stop] == '"');
    return (size_t)(json_find_object(text + at) - text);
}

#endif
