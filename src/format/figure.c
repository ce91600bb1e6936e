#include "format/figure.h"

#include "format/escape.h"

Figure figure_of(const Table *table, const Style *style) {
    return table->plot ? draw_plot(table->plot, style) : draw_heat_map(table, style);
}

void figure_finish(Buffer *out, Figure *figure, const char *attributes, Text title) {
    const Frame size = figure->size;
    buffer_printf(out,
                  "<svg%s width=\"%d\" height=\"%d\" viewBox=\"0 0 %d %d\" role=\"img\" "
                  "font-family=\"Helvetica,Arial,sans-serif\" font-size=\"12\">\n<title>",
                  attributes, size.width, size.height, size.width, size.height);
    add_markup(out, title, SIZE_MAX);
    buffer_add_string(out, "</title>\n<rect width=\"100%\" height=\"100%\" fill=\"#fff\"/>\n");
    buffer_add(out, buffer_text(&figure->elements));
    buffer_add_string(out, "</svg>\n");
    buffer_free(&figure->elements);
}

void draw_text(Buffer *out, Spot at, Text text, Lettering lettering) {
    buffer_printf(out, "<text x=\"%d\" y=\"%d\"", at.x, at.y);
    if (lettering.anchor != ANCHOR_START)
        buffer_printf(out, " text-anchor=\"%s\"",
                      lettering.anchor == ANCHOR_END ? "end" : "middle");
    if (lettering.angle)
        buffer_printf(out, " transform=\"rotate(%d %d %d)\"", -lettering.angle, at.x, at.y);
    buffer_add_string(out, lettering.bold ? " font-weight=\"bold\">" : ">");
    add_markup(out, text, lettering.max_width ? lettering.max_width : SIZE_MAX);
    buffer_add_string(out, "</text>\n");
}

void draw_border(Buffer *out, Frame size) {
    buffer_printf(out, "<rect width=\"%d\" height=\"%d\" fill=\"none\" stroke=\"#444\"/>\n",
                  size.width, size.height);
}

void start_group(Buffer *out, Spot origin) {
    buffer_printf(out, "<g transform=\"translate(%d %d)\">\n", origin.x, origin.y);
}

void end_group(Buffer *out) {
    buffer_add_string(out, "</g>\n");
}

int text_length(Text text, size_t max_width) {
    const size_t width = visible_width(text);
    int length = (int)MIN(width, max_width) * CHARACTER_WIDTH;
    for (size_t i = 0; i < MIN(text.size, max_width); i++)
        if (text.bytes[i] != to_lower(text.bytes[i]))
            length += 2; /* capitals are wider */
    return length;
}
