#define _NETBSD_SOURCE /* for nl_langinfo_l */
#include "base/glyph.h"

#include "base/unicode.h"

#include <langinfo.h>
#include <locale.h>
#include <pthread.h>
#include <wchar.h>

enum { SHOWN_WIDTH = 60 };

static locale_t widths; /* a UTF-8 locale, if the system has one */
static bool is_users;

#ifdef __NetBSD__ /* which has no uselocale */
static bool is_utf8(locale_t locale) {
    return strcmp(nl_langinfo_l(CODESET, locale), "UTF-8") == 0;
}

static int width_in(locale_t locale, wchar_t code) {
    return wcwidth_l(code, locale);
}
#else
static bool is_utf8(locale_t locale) {
    const locale_t previous = uselocale(locale); /* nl_langinfo_l is wrong in a static glibc */
    const bool answer = strcmp(nl_langinfo(CODESET), "UTF-8") == 0;
    uselocale(previous);
    return answer;
}

static int width_in(locale_t locale, wchar_t code) {
    const locale_t previous = uselocale(locale);
    const int width = wcwidth(code);
    uselocale(previous);
    return width;
}
#endif

static void load_locale(void) {
    const locale_t users = newlocale(LC_CTYPE_MASK, "", (locale_t)0);
    is_users = users && is_utf8(users);
    if (users && !is_users)
        freelocale(users);
    widths = is_users ? users : newlocale(LC_CTYPE_MASK, "C.UTF-8", (locale_t)0);
}

/* Loading is slow, so it waits for the first use. */
static locale_t width_locale(void) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, load_locale);
    return widths;
}

bool glyph_locale_is_unicode(void) {
    return width_locale() && is_users;
}

/* The C library decides only the width. If it does not know, emoji and East Asian text are wide. */
static size_t width_of(uint32_t code) {
    if (code < 0x80)
        return 1;
    const int width = width_locale() ? width_in(width_locale(), (wchar_t)code) : -1;
    const bool seems_wide = (code >= 0x2E80 && code < 0xD7A4) || code >= 0x1F300;
    return width >= 0 ? (size_t)width : seems_wide ? 2 : 1;
}

/* Takes one character off `*rest`, adds it to `out` unless that is null, and returns its width. */
static size_t take_visible(Text *rest, Buffer *out) {
    const Text text = *rest;
    const uint32_t code = unicode_take(rest);
    const bool prints = code != NOT_UTF8 && !unicode_is_control(code);
    Text form = text_between(text.bytes, rest->bytes);
    char escape[sizeof "\\xNN"];
    if (!prints) {
        const unsigned char byte = (unsigned char)text.bytes[0];
        snprintf(escape, sizeof escape, "\\x%02x", byte);
        form = text_of(byte == '\t' ? "\\t" : byte == '\n' ? "\\n" : byte == '\r' ? "\\r" : escape);
        *rest = text_after(text, 1);
    }
    if (out)
        buffer_add(out, form);
    return prints ? width_of(code) : form.size;
}

void glyph_add_lines(Buffer *out, Text lines) {
    while (lines.size)
        if (text_take(&lines, "\t\n"))
            buffer_add_byte(out, lines.bytes[-1]);
        else
            take_visible(&lines, out);
}

size_t glyph_add_visible(Buffer *out, Text text, size_t max_width) {
    const size_t dots = MIN(max_width, 3);
    size_t width = 0;
    Text dropped = text;
    for (Text rest = text; rest.size && width <= max_width;) {
        width += take_visible(&rest, nullptr);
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

size_t glyph_width(Text text) {
    size_t width = 0;
    while (text.size)
        width += take_visible(&text, nullptr);
    return width;
}

size_t glyph_add_abridged(Buffer *out, Text text, size_t max_width) {
    size_t left = glyph_width(text);
    if (left <= max_width)
        return glyph_add_visible(out, text, max_width);
    const size_t ending = max_width / 3, start = glyph_add_visible(out, text, max_width - ending);
    while (left > ending)
        left -= take_visible(&text, nullptr);
    return start + glyph_add_visible(out, text, ending);
}

Shown glyph_shown(Text text) {
    Shown result;
    Buffer visible = {};
    glyph_add_visible(&visible, text, SHOWN_WIDTH);
    snprintf(result.string, sizeof result.string, "%s", buffer_string(&visible));
    buffer_free(&visible);
    return result;
}
