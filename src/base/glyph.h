/* Users' bytes as characters: their width, and a form that is safe to show on a terminal. */
#ifndef CMX_BASE_GLYPH_H
#define CMX_BASE_GLYPH_H

#include "base/buffer.h"

/* Adds `text` with controls and what is not UTF-8 as \t, \n, \r or \xNN, and returns its width.
 * What would pass `max_width` columns is cut to "...". */
size_t glyph_add_visible(Buffer *out, Text text, size_t max_width);

/* The same with the cut in the middle, since long labels often differ only at their ends. */
size_t glyph_add_abridged(Buffer *out, Text text, size_t max_width);

/* As glyph_add_visible, for text already laid out, whose tabs and newlines stay. */
void glyph_add_lines(Buffer *out, Text lines);

/* The width that glyph_add_visible would give the text, uncut. */
size_t glyph_width(Text text);

/* The start of `text`, made visible, for a message: `glyph_shown(text).string`. */
typedef struct {
    char string[256];
} Shown;
Shown glyph_shown(Text text);

/* Whether the user's locale is UTF-8, so that drawings may go beyond ASCII. */
bool glyph_locale_is_unicode(void);

#endif
