#include "format/figure.h"

#include "format/escape.h"

Figure figure_of(const Table *table, const Style *style) {
    if (table->estimate_column)
        return figure_of_estimates(table, style);
    if (table->trend)
        return figure_of_trend(table->trend, style);
    return table->plot ? figure_of_plot(table->plot, style) : figure_of_matrix(table, style);
}

void figure_finish(Buffer *out, Figure *figure, const char *attributes, Text title) {
    const Dimensions size = figure->size;
    buffer_printf(out,
                  "<svg%s width=\"%d\" height=\"%d\" viewBox=\"0 0 %d %d\" role=\"img\" "
                  "font-family=\"Helvetica,Arial,sans-serif\" font-size=\"12\">\n<title>",
                  attributes, size.width, size.height, size.width, size.height);
    escape_add_markup(out, title, SIZE_MAX);
    buffer_add_string(out, "</title>\n<rect width=\"100%\" height=\"100%\" fill=\"#fff\"/>\n");
    buffer_add(out, buffer_text(&figure->elements));
    buffer_add_string(out, "</svg>\n");
    buffer_free(&figure->elements);
}

void figure_text(Buffer *out, Position at, Text text, TextStyle style) {
    buffer_printf(out, "<text x=\"%d\" y=\"%d\"", at.x, at.y);
    if (style.anchor != ANCHOR_START)
        buffer_printf(out, " text-anchor=\"%s\"", style.anchor == ANCHOR_END ? "end" : "middle");
    if (style.angle)
        buffer_printf(out, " transform=\"rotate(%d %d %d)\"", -style.angle, at.x, at.y);
    buffer_add_string(out, style.bold ? " font-weight=\"bold\">" : ">");
    escape_add_markup(out, text, style.max_width ? style.max_width : SIZE_MAX);
    buffer_add_string(out, "</text>\n");
}

void figure_border(Buffer *out, Dimensions size) {
    buffer_printf(out, "<rect width=\"%d\" height=\"%d\" fill=\"none\" stroke=\"#444\"/>\n",
                  size.width, size.height);
}

void figure_start_group(Buffer *out, Position origin) {
    buffer_printf(out, "<g transform=\"translate(%d %d)\">\n", origin.x, origin.y);
}

void figure_end_group(Buffer *out) {
    buffer_add_string(out, "</g>\n");
}

int figure_text_length(Text text, size_t max_width) {
    const size_t width = glyph_width(text);
    int length = (int)MIN(width, max_width) * CHARACTER_WIDTH;
    for (size_t i = 0; i < MIN(text.size, max_width); i++)
        if (text.bytes[i] != to_lower(text.bytes[i]))
            length += 2; /* capitals are wider */
    return length;
}
