#include "format/pen.h"

#include "base/glyph.h"
#include "format/escape.h"

size_t pen_label(Pen *pen, Text text, size_t max_width) {
    if (!text.size)
        return 0;
    if (text.size > max_width || !is_plain(text))
        return add_abridged(pen_down(pen), text, max_width);
    buffer_add(pen_down(pen), text);
    return text.size;
}

void pen_left(Pen *pen, Text text, size_t width) {
    const size_t used = pen_label(pen, text, width);
    pen->blanks += width - used;
}

void pen_right(Pen *pen, Text text, size_t width) {
    const size_t needed = visible_width(text), used = MIN(needed, width);
    pen->blanks += width - used;
    pen_left(pen, text, used);
}

void pen_look(Pen *pen, const char *look) {
    if (pen->style->color)
        buffer_printf(pen->out, "\033[%sm", look);
}

void pen_shade(Pen *pen, const Shade *shade) {
    if (!pen->style->color || shade == pen->shade)
        return;
    Buffer *const out = pen_down(pen);
    pen->shade = shade;
    if (shade) {
        buffer_add_string(out, shade->is_dark ? "\033[38;5;231;48;5;" : "\033[38;5;16;48;5;");
        buffer_add_string(out, shade->xterm);
        buffer_add_byte(out, 'm');
    } else {
        pen_look(pen, LOOK_PLAIN);
    }
}

void pen_end_line(Pen *pen) {
    pen_shade(pen, NULL);
    pen->blanks = 0;
    buffer_add_byte(pen->out, '\n');
}
