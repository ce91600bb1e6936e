#include "format/escape.h"

void add_escaped(Buffer *out, Text text, Escapes escapes) {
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

/* The length of the start of the text that needs no repair. */
static size_t sound_size(Text text) {
    size_t size = 0;
    while (size < text.size) {
        const unsigned char byte = (unsigned char)text.bytes[size];
        const Glyph glyph =
            byte < 0x80 ? (Glyph){.size = 1, .valid = true} : glyph_first(text_after(text, size));
        if (!glyph.valid || (byte == '\\' && looks_repaired(text_after(text, size))))
            break;
        size += glyph.size;
    }
    return size;
}

void add_quoted(Buffer *out, Text text, Escapes escapes) {
    buffer_add_byte(out, '"');
    for (size_t sound; (sound = sound_size(text)) < text.size; text = text_after(text, sound + 1)) {
        add_escaped(out, (Text){text.bytes, sound}, escapes);
        buffer_printf(out, "%sx%02x", escapes['\\'], (unsigned char)text.bytes[sound]);
    }
    add_escaped(out, text, escapes);
    buffer_add_byte(out, '"');
}

void add_markup(Buffer *out, Text text, size_t max_width) {
    static Escapes MARKUP = {['&'] = "&amp;", ['<'] = "&lt;", ['>'] = "&gt;", ['"'] = "&quot;"};
    Buffer visible = {0};
    add_abridged(&visible, text, max_width);
    add_escaped(out, buffer_text(&visible), MARKUP);
    buffer_free(&visible);
}
