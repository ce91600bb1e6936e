#include "format/escape.h"

#include "base/unicode.h"

void escape_add(Buffer *out, Text text, Escapes escapes) {
    size_t kept = 0;
    while (kept < text.size) {
        const char *const escape = escapes[(unsigned char)text.bytes[kept]];
        if (!escape) {
            kept++;
            continue;
        }
        buffer_add(out, (Text){text.bytes, kept});
        buffer_add_string(out, escape);
        text = text_after(text, kept + 1);
        kept = 0;
    }
    buffer_add(out, text);
}

static bool looks_repaired(Text text) {
    if (!text_starts_with(text, "\\x"))
        return false;
    Text digits = text_after(text, 2);
    return text_starts_with(text, "\\x5c") ||
           (text_take(&digits, "89abcdef") && text_take(&digits, "0123456789abcdef"));
}

void escape_add_quoted(Buffer *out, Text text, Escapes escapes, bool numbers_controls) {
    buffer_add_byte(out, '"');
    const char *pending = text.bytes;
    for (Text rest = text; rest.size;) {
        const Text here = rest;
        const unsigned char first = (unsigned char)here.bytes[0];
        if (first >= ' ' && first <= '~' && first != '\\') {
            rest = text_after(rest, 1);
            continue;
        }
        const uint32_t code = unicode_take(&rest);
        const bool repairs = code == NOT_UTF8 || looks_repaired(here);
        if (!repairs && !(numbers_controls && unicode_is_control(code) && !escapes[first]))
            continue;
        escape_add(out, text_between(pending, here.bytes), escapes);
        if (repairs)
            buffer_printf(out, "%sx%02x", escapes['\\'], first);
        else
            buffer_printf(out, "\\u%04x", (unsigned)code);
        pending = rest.bytes;
    }
    if (text.size)
        escape_add(out, text_between(pending, text_end(text)), escapes);
    buffer_add_byte(out, '"');
}

void escape_add_markup(Buffer *out, Text text, size_t max_width) {
    static Escapes MARKUP = {['&'] = "&amp;", ['<'] = "&lt;", ['>'] = "&gt;", ['"'] = "&quot;"};
    Buffer visible = {};
    glyph_add_abridged(&visible, text, max_width);
    escape_add(out, buffer_text(&visible), MARKUP);
    buffer_free(&visible);
}
