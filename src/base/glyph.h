/* Users' bytes as characters: their width, and a form that is safe to show on a terminal. */
#ifndef CMX_BASE_GLYPH_H
#define CMX_BASE_GLYPH_H

#include "base/buffer.h"

typedef struct {
    size_t size;
    int width;  /* in terminal columns; negative if it does not print */
    bool valid; /* false for one byte that is not UTF-8 */
} Glyph;

/* The first character of a text that is not empty. Only the main thread may use this module. */
Glyph glyph_first(Text text);

/* Adds `text` with what does not print as \t, \n, \r or \xNN, and returns its width. What would
 * pass `max_width` columns is cut to "...". */
size_t add_visible(Buffer *out, Text text, size_t max_width);

/* The same with the cut in the middle, since long labels often differ only at their ends. */
size_t add_abridged(Buffer *out, Text text, size_t max_width);

/* The width that add_visible would give the text, uncut. */
size_t visible_width(Text text);

/* The start of `text`, made visible, for a message: `glyph_shown(text).string`. */
typedef struct {
    char string[256];
} Shown;
Shown glyph_shown(Text text);

/* Whether the user's locale is UTF-8, so that drawings may go beyond ASCII. */
bool locale_is_unicode(void);

#endif
