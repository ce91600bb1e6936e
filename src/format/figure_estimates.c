/* A table of differences as a figure: its cells, and beside each row its interval about zero. */
#include "base/glyph.h"
#include "format/figure.h"

#include <math.h>

enum { ROW_HEIGHT = 22, COLUMN_GAP = 14, HALF_AXIS = 120, LONGEST_CELL = 40 };

static bool is_drawn(const Value *value) {
    return is_number(value) && isfinite(value->number);
}

static Text spell(const Value *value, int digits, Numeral *numeral) {
    if (!is_number(value))
        return value->text;
    *numeral = value_rounded(value, digits);
    return text_of(numeral->string);
}

/* Returns the x at which it ends. */
static int draw_column(Buffer *out, const Table *table, size_t column, int x, const Style *style) {
    Value *const values = row_buffer(table);
    Numeral numeral;
    int width = figure_text_length(table->headers[column], LONGEST_CELL);
    for (size_t row = 0; row < table->rows; row++) {
        table->fill(table, row, values);
        const Text text = spell(&values[column], style->digits, &numeral);
        width = MAX(width, figure_text_length(text, LONGEST_CELL));
    }
    const bool is_key = column < table->key_columns;
    TextStyle look = {is_key ? ANCHOR_START : ANCHOR_END, .max_width = LONGEST_CELL, .bold = true};
    Position at = {is_key ? x : x + width, ROW_HEIGHT + HALF_LETTER};
    if (!style->bare)
        figure_text(out, at, table->headers[column], look);
    look.bold = false;
    for (size_t row = 0; row < table->rows; row++) {
        table->fill(table, row, values);
        at.y += ROW_HEIGHT;
        figure_text(out, at, spell(&values[column], style->digits, &numeral), look);
    }
    release(values);
    return x + width;
}

/* The furthest that an estimate or an end lies from zero, or 1 if none leaves it. */
static double reach_of(const Table *table, Value *values) {
    double reach = 0;
    for (size_t row = 0; row < table->rows; row++) {
        table->fill(table, row, values);
        for (size_t i = table->estimate_column; i < table->estimate_column + 3; i++)
            if (is_drawn(&values[i]))
                reach = fmax(reach, fabs(values[i].number));
    }
    return reach > 0 ? reach : 1;
}

static int offset_of(const Value *value, double reach) {
    return (int)lround(value->number / reach * HALF_AXIS);
}

/* An interval that holds zero is grey. */
static void draw_estimate(Buffer *out, const Value estimate[3], double reach, int y) {
    const Value *const low = estimate + 1, *const high = estimate + 2;
    const bool has_interval = is_drawn(low) && is_drawn(high);
    const char *const color =
        has_interval && (low->number > 0 || high->number < 0) ? "#08519c" : "#888";
    if (has_interval)
        buffer_printf(out, "<path d=\"M%d %dH%d\" stroke=\"%s\" stroke-width=\"2\"/>\n",
                      offset_of(low, reach), y, offset_of(high, reach), color);
    if (is_drawn(estimate))
        buffer_printf(out, "<circle cx=\"%d\" cy=\"%d\" r=\"4\" fill=\"%s\"/>\n",
                      offset_of(estimate, reach), y, color);
}

static void draw_estimates(Buffer *out, const Table *table, int bottom, const Style *style) {
    buffer_printf(out, "<path d=\"M0 %dV%d\" stroke=\"#444\"/>\n", ROW_HEIGHT * 3 / 2, bottom);
    Value *const values = row_buffer(table);
    const double reach = reach_of(table, values);
    for (int side = -1; side <= 1; side++) {
        const Numeral name = numeral_fixed(side * reach, side ? style->digits : 0);
        const Anchor anchor = side < 0 ? ANCHOR_START : side ? ANCHOR_END : ANCHOR_MIDDLE;
        figure_text(out, (Position){side * HALF_AXIS, ROW_HEIGHT + HALF_LETTER},
                    text_of(name.string), (TextStyle){.anchor = anchor});
    }
    for (size_t row = 0; row < table->rows; row++) {
        table->fill(table, row, values);
        draw_estimate(out, values + table->estimate_column, reach, ((int)row + 2) * ROW_HEIGHT);
    }
    release(values);
}

/* Below the figure, in lines that break between words. */
static void add_paragraph(Figure *figure, Text rest) {
    const size_t most = (size_t)(figure->size.width - 2 * FIGURE_MARGIN) / CHARACTER_WIDTH;
    while (rest.size) {
        Text line = text_cut(&rest, ' ');
        for (Text ahead = rest; ahead.size; rest = ahead) {
            const Text longer = text_between(line.bytes, text_end(text_cut(&ahead, ' ')));
            if (glyph_width(longer) > most)
                break;
            line = longer;
        }
        figure_text(&figure->elements, (Position){FIGURE_MARGIN, figure->size.height + HALF_LETTER},
                    line, (TextStyle){.max_width = most});
        figure->size.height += LINE_HEIGHT;
    }
}

Figure figure_of_estimates(const Table *table, const Style *style) {
    Figure figure = {.is_wide = true};
    int x = FIGURE_MARGIN;
    for (size_t column = 0; column < table->columns; column++)
        x = draw_column(&figure.elements, table, column, x, style) + COLUMN_GAP;
    const int bottom = ((int)table->rows + 1) * ROW_HEIGHT + ROW_HEIGHT / 2;
    figure_start_group(&figure.elements, (Position){x + COLUMN_GAP + HALF_AXIS, 0});
    draw_estimates(&figure.elements, table, bottom, style);
    figure_end_group(&figure.elements);
    figure.size = (Dimensions){x + 2 * (COLUMN_GAP + HALF_AXIS), bottom + FIGURE_MARGIN};
    if (!style->bare)
        add_paragraph(&figure, table->postscript);
    return figure;
}
