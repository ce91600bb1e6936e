/* Ways to write any bytes so that they stay text, whatever syntax surrounds them. */
#ifndef CMX_FORMAT_ESCAPE_H
#define CMX_FORMAT_ESCAPE_H

#include "base/glyph.h"

#include <limits.h>

/* What to write for each byte; null keeps the byte. */
typedef const char *const Escapes[UCHAR_MAX + 1];

void escape_add(Buffer *out, Text text, Escapes escapes);

/* A string in double quotes, in valid UTF-8. A byte that is not UTF-8 becomes the text \xNN, and a
 * backslash that would read as the start of one becomes \x5c, so distinct texts stay distinct.
 * With `numbers_controls`, a control that has no escape becomes \uNNNN. */
void escape_add_quoted(Buffer *out, Text text, Escapes escapes, bool numbers_controls);

/* As glyph_add_abridged, and then escaped for HTML and SVG, in an element or an attribute. */
void escape_add_markup(Buffer *out, Text text, size_t max_width);

/* Whether the text is all printable ASCII, and so visible as it is, a column to a byte. */
static inline bool escape_is_needless(Text text) {
    for (size_t i = 0; i < text.size; i++)
        if (text.bytes[i] < ' ' || text.bytes[i] > '~')
            return false;
    return true;
}

#endif
