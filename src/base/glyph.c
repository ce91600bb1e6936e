#include "base/glyph.h"

#include <langinfo.h>
#include <locale.h>
#include <wchar.h>

enum { SHOWN_WIDTH = 60, LAST_CODE_POINT = 0x10FFFF };

/* Labels are UTF-8 whatever the user's locale. Loading is slow, so it waits for the first use. */
bool locale_is_unicode(void) {
    static bool loaded, unicode;
    if (!loaded) {
        unicode = setlocale(LC_CTYPE, "") && strcmp(nl_langinfo(CODESET), "UTF-8") == 0;
        if (!unicode)
            setlocale(LC_CTYPE, "C.UTF-8");
    }
    loaded = true;
    return unicode;
}

Glyph glyph_first(Text text) {
    const unsigned char first = (unsigned char)text.bytes[0];
    if (first < 0x80)
        return (Glyph){1, first >= ' ' && first != 0x7F ? 1 : -1, true};

    locale_is_unicode();
    wchar_t character;
    mbstate_t state;
    memset(&state, 0, sizeof state);
    const size_t size = mbrtowc(&character, text.bytes, text.size, &state);
    if (size > text.size || character > LAST_CODE_POINT)
        return (Glyph){1, -1, false};
    return (Glyph){size, wcwidth(character), true};
}

/* Takes one character off `*rest`, adds it to `out` unless that is NULL, and returns its width. */
static size_t take_visible(Text *rest, Buffer *out) {
    const Glyph glyph = glyph_first(*rest);
    Text form = {rest->bytes, glyph.size};
    char escape[sizeof "\\xNN"];
    if (glyph.width < 0) {
        const unsigned char byte = (unsigned char)rest->bytes[0];
        snprintf(escape, sizeof escape, "\\x%02x", byte);
        form = text_of(byte == '\t' ? "\\t" : byte == '\n' ? "\\n" : byte == '\r' ? "\\r" : escape);
    }
    if (out)
        buffer_add(out, form);
    *rest = text_after(*rest, glyph.width < 0 ? 1 : glyph.size);
    return glyph.width < 0 ? form.size : (size_t)glyph.width;
}

size_t add_visible(Buffer *out, Text text, size_t max_width) {
    const size_t dots = MIN(max_width, 3);
    size_t width = 0;
    Text dropped = text;
    for (Text rest = text; rest.size && width <= max_width;) {
        width += take_visible(&rest, NULL);
        if (width <= max_width - dots)
            dropped = rest;
    }
    const bool cut = width > max_width;
    width = 0;
    while (text.size > (cut ? dropped.size : 0))
        width += take_visible(&text, out);
    if (cut)
        buffer_repeat(out, '.', dots);
    return cut ? width + dots : width;
}

size_t visible_width(Text text) {
    size_t width = 0;
    while (text.size)
        width += take_visible(&text, NULL);
    return width;
}

size_t add_abridged(Buffer *out, Text text, size_t max_width) {
    size_t left = visible_width(text);
    if (left <= max_width)
        return add_visible(out, text, max_width);
    const size_t ending = max_width / 3, start = add_visible(out, text, max_width - ending);
    while (left > ending)
        left -= take_visible(&text, NULL);
    return start + add_visible(out, text, ending);
}

Shown glyph_shown(Text text) {
    Shown result;
    Buffer visible = {0};
    add_visible(&visible, text, SHOWN_WIDTH);
    snprintf(result.string, sizeof result.string, "%s", buffer_string(&visible));
    buffer_free(&visible);
    return result;
}
