/* The text of a JSON value: strings lose their quotes and escapes. */
#include "scan/json.h"

enum { UNICODE_ESCAPE = sizeof "\\u0000" - 1 };

long json_escape_code(Text escape, size_t digit_count) {
    char digits[sizeof "0010FFFF"] = {};
    assert(digit_count < sizeof digits);
    if (escape.size < 2 + digit_count)
        return -1;
    memcpy(digits, escape.bytes + 2, digit_count);
    const long code = strtol(digits, nullptr, 16);
    return strspn(digits, "0123456789abcdefABCDEF") == digit_count && code <= 0x10FFFF ? code : -1;
}

/* The code unit of the \uXXXX that `text` starts with, or -1. */
static long code_unit(Text text) {
    return text_starts_with(text, "\\u") ? json_escape_code(text, 4) : -1;
}

/* Not wcrtomb: threads read JSON, and half a surrogate pair must stay a label of its own. */
void json_add_code(Buffer *out, long code) {
    static const long LEADS[] = {0, 0xC0, 0xE0, 0xF0};
    int rest = (code >= 0x80) + (code >= 0x800) + (code >= 0x10000);
    buffer_add_byte(out, (char)(LEADS[rest] | code >> 6 * rest));
    while (rest--)
        buffer_add_byte(out, (char)(0x80 | (code >> 6 * rest & 0x3F)));
}

size_t json_unescape(Buffer *out, Text text) {
    static const char LETTERS[] = "\"\\/bfnrt", MEANINGS[] = "\"\\/\b\f\n\r\t";
    const long high = code_unit(text);
    if (high < 0) {
        const char *const letter = memchr(LETTERS, text.bytes[1], sizeof LETTERS - 1);
        buffer_add(out, letter ? (Text){&MEANINGS[letter - LETTERS], 1} : (Text){text.bytes, 2});
        return 2;
    }
    const long low = code_unit(text_after(text, UNICODE_ESCAPE));
    const bool paired = (high & 0xFC00) == 0xD800 && (low & 0xFC00) == 0xDC00;
    json_add_code(out, paired ? 0x10000 + ((high & 0x3FF) << 10 | (low & 0x3FF)) : high);
    return paired ? 2 * UNICODE_ESCAPE : UNICODE_ESCAPE;
}

static Text unescape_all(Text rest, Buffer *out) {
    out->size = 0;
    for (const char *escape; rest.size && (escape = memchr(rest.bytes, '\\', rest.size - 1));) {
        buffer_add(out, text_between(rest.bytes, escape));
        rest = text_between(escape, text_end(rest));
        rest = text_after(rest, json_unescape(out, rest));
    }
    buffer_add(out, rest);
    return buffer_text(out);
}

static Text text_of_inner_string(Text raw, Buffer *scratch) {
    Buffer once = {};
    const Text string = unescape_all(raw, &once);
    const bool is_quoted = string.size >= 2 && string.bytes[0] == '"';
    const Text text =
        is_quoted ? unescape_all((Text){string.bytes + 1, string.size - 2}, scratch) : raw;
    buffer_free(&once);
    return text;
}

/* An array that lies in a string has a backslash before its first quote. */
static bool is_inner_array(Text raw) {
    if (!text_starts_with(raw, "["))
        return false;
    return memchr(raw.bytes, '\\', text_cut(&(Text){raw.bytes, raw.size}, '"').size);
}

Text json_text(Text raw, Buffer *scratch) {
    raw = text_trim(raw);
    if (text_starts_with(raw, "\\"))
        return text_of_inner_string(raw, scratch);
    if (is_inner_array(raw))
        return unescape_all(raw, scratch);
    if (!text_starts_with(raw, "\""))
        return text_is(raw, "null") ? (Text){raw.bytes, 0} : raw;
    const Text rest = {raw.bytes + 1, raw.size - 2};
    return memchr(rest.bytes, '\\', rest.size) ? unescape_all(rest, scratch) : rest;
}
