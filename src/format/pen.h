/* Pen: writes lines for a terminal. It holds blanks back until something follows them, so that no
 * line ends in one, and sends escape codes only if the style allows colour. */
#ifndef CMX_FORMAT_PEN_H
#define CMX_FORMAT_PEN_H

#include "format/heat.h"
#include "format/value.h"

typedef struct {
    Buffer *out;
    const Style *style;
    size_t blanks;      /* held back */
    const Shade *shade; /* in effect, or NULL */
} Pen;

/* Where the next visible thing goes. */
static inline Buffer *pen_down(Pen *pen) {
    if (pen->blanks)
        buffer_repeat(pen->out, ' ', pen->blanks);
    pen->blanks = 0;
    return pen->out;
}

static inline void pen_symbol(Pen *pen, const char *ascii, const char *unicode) {
    buffer_add_string(pen_down(pen), pen->style->unicode ? unicode : ascii);
}

/* Adds any bytes as add_abridged does, and returns their width. */
size_t pen_label(Pen *pen, Text text, size_t max_width);

/* The same, filled out to exactly `width` columns. */
void pen_left(Pen *pen, Text text, size_t width);
void pen_right(Pen *pen, Text text, size_t width);

#define LOOK_PLAIN "0"
#define LOOK_BOLD "1"
#define LOOK_FAINT "2"
#define LOOK_BLUE "38;5;33"
#define LOOK_ORANGE "38;5;202"

/* What follows has one of these looks, all of which suit light and dark backgrounds. */
void pen_look(Pen *pen, const char *look);

/* What follows has the shade behind it, and text that is legible on it. NULL ends that. */
void pen_shade(Pen *pen, const Shade *shade);

void pen_end_line(Pen *pen);

#endif
