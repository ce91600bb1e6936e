#include "scan/cursor.h"

#include "base/glyph.h"

#include <inttypes.h>

char cursor_skip_space(Cursor *cursor) {
    if (cursor->snag)
        return 0;
    const char *at = cursor->at;
    for (; at < cursor->end && (is_blank(*at) || *at == '\n'); at++)
        cursor->line += *at == '\n';
    cursor->at = at;
    cursor->snag = at == cursor->end ? SNAG_SHORT : *at ? SNAG_NONE : SNAG_MALFORMED;
    return cursor->snag ? '\0' : *at;
}

static JsonSpan span_string(Text text) {
    for (size_t at = 1; at < text.size; at++) {
        const uint64_t marks = json_marks(text.bytes + at);
        at += marks ? trailing_zeros(marks) / 8 : 7;
        if (at >= text.size)
            break;
        if (text.bytes[at] == '"')
            return (JsonSpan){at + 1};
        if (text.bytes[at] == '\n')
            return (JsonSpan){at, .snag = SNAG_MALFORMED};
        at += text.bytes[at] == '\\' && text.bytes[at + 1] != '\n';
    }
    return (JsonSpan){.snag = SNAG_SHORT};
}

static JsonSpan span_word(Text text) {
    for (size_t at = 0; at < text.size; at++) {
        const char byte = text.bytes[at];
        if (!is_digit(byte) && !is_letter(byte) && byte != '.' && byte != '-' && byte != '+')
            return (JsonSpan){at, .snag = at ? SNAG_NONE : SNAG_MALFORMED};
    }
    return (JsonSpan){.snag = SNAG_SHORT};
}

Text cursor_value(Cursor *cursor) {
    const char first = cursor_peek(cursor);
    const Text rest = text_between(cursor->at, cursor->end);
    if (!first)
        return (Text){rest.bytes, 0};
    const JsonSpan span = opens_container(first) ? kernel->span_json(rest)
                          : first == '"'         ? span_string(rest)
                                                 : span_word(rest);
    cursor->at += span.size;
    cursor->line += span.newlines;
    cursor->snag = span.snag;
    return (Text){rest.bytes, span.snag ? 0 : span.size};
}

Text cursor_key(Cursor *cursor) {
    if (cursor_peek(cursor) != '"')
        cursor_expect(cursor, '"');
    const Text key = cursor_value(cursor);
    return (Text){key.bytes, cursor_expect(cursor, ':') ? key.size : 0};
}

void cursor_fail(const Cursor *cursor, Text text, Conversion *conversion) {
    const char *const causes[] = {
        [SNAG_SHORT] = "the JSON document is cut off",
        [SNAG_MALFORMED] = "malformed JSON; a quote, comma or bracket is missing or out of place",
        [SNAG_DEEP] = fault_message(FAULT_DEEP_JSON),
        [SNAG_LONG] = fault_message(FAULT_LONG_RECORD),
    };
    assert(cursor->snag);
    buffer_printf(&conversion->failure, "line %" PRIu64 ", offset %" PRIu64 ": %s", cursor->line,
                  conversion->offset + (uint64_t)(cursor->at - text.bytes), causes[cursor->snag]);
}

void cursor_fail_twice(const Cursor *cursor, Conversion *conversion, Text name) {
    buffer_printf(&conversion->failure, "line %" PRIu64 ": the key \"%s\" occurs twice",
                  cursor->line, glyph_shown(name).string);
}

void add_on_one_line(Buffer *out, Text value) {
    enum { PIECE = 32 };
    char *restrict const room = buffer_room(out, value.size + PIECE);
    for (size_t at = 0; at < value.size; at += PIECE) {
        char piece[PIECE];
        memcpy(piece, value.bytes + at, PIECE);
        AS_VECTORS for (size_t i = 0; i < PIECE; i++) {
            room[at + i] = piece[i] == '\n' ? ' ' : piece[i];
        }
    }
    out->size += value.size;
}
