/* LineWriter: writes lines for a terminal. It holds blanks back until something follows them, so
 * that no line ends in one, and sends escape codes only if the style allows colour. */
#ifndef CMX_FORMAT_LINE_WRITER_H
#define CMX_FORMAT_LINE_WRITER_H

#include "format/heat.h"
#include "format/value.h"

typedef struct {
    Buffer *out;
    const Style *style;
    size_t blanks;      /* held back */
    const Shade *shade; /* in effect, or null */
} LineWriter;

/* Where the next visible thing goes. */
static inline Buffer *line_buffer(LineWriter *writer) {
    if (writer->blanks)
        buffer_repeat(writer->out, ' ', writer->blanks);
    writer->blanks = 0;
    return writer->out;
}

static inline void line_symbol(LineWriter *writer, const char *ascii, const char *unicode) {
    buffer_add_string(line_buffer(writer), writer->style->unicode ? unicode : ascii);
}

/* Adds any bytes as glyph_add_abridged does, and returns their width. */
size_t line_label(LineWriter *writer, Text text, size_t max_width);

/* The same, filled out to exactly `width` columns. */
void line_left(LineWriter *writer, Text text, size_t width);
void line_right(LineWriter *writer, Text text, size_t width);

/* Adds words from column `indent` on, and ends the line. Those that do not fit go on to further
 * lines at that column, of which the last allowed is cut. Returns how many lines it took. */
size_t line_wrap(LineWriter *writer, Text words, size_t indent, size_t most_lines);

#define LOOK_PLAIN "0"
#define LOOK_BOLD "1"
#define LOOK_FAINT "2"
#define LOOK_BLUE "38;5;33"
#define LOOK_GOLD "38;5;178"
#define LOOK_ORANGE "38;5;202"

/* What follows has one of these looks, all of which suit light and dark backgrounds. */
void line_look(LineWriter *writer, const char *look);

/* What follows has the shade behind it, and text that is legible on it. null ends that. */
void line_shade(LineWriter *writer, const Shade *shade);

void line_end(LineWriter *writer);

#endif
