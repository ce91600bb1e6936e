#include "format/text_map.h"

#include "format/escape.h"
#include "format/pen.h"

enum {
    NARROWEST = 32,
    LONGEST_RULER_LABEL = 12,
    SIDES = 3, /* a blank after the labels, and two borders */
    FEWEST_LINES = 25,
    LINES_AROUND = 8, /* the title, the ruler, the borders and the legend */
};

typedef struct {
    size_t label_width;
    size_t block_width;           /* in characters */
    size_t row_span, column_span; /* classes per block */
} Layout;

static size_t longest_label(const Table *matrix) {
    size_t longest = 1;
    for (size_t i = 1; i < body_columns(matrix); i++)
        longest = MAX(longest, visible_width(matrix->headers[i]));
    return longest;
}

static Layout lay_out(const Table *matrix, const Style *style) {
    const size_t width = MAX(style->width, NARROWEST), classes = MAX(body_columns(matrix) - 1, 1);
    const size_t corner = visible_width(matrix->headers[0]), longest = longest_label(matrix);
    const size_t label_width = MAX(MIN(longest, width / 5), corner);
    const size_t room = MAX(width - label_width - SIDES, 1);
    if (classes <= room)
        return (Layout){label_width, MIN(room / classes, 2), 1, 1};

    /* A character is twice as high as wide, so these spans keep the picture square. */
    size_t span = divide_up(classes, room);
    if (style->height)
        span = MAX(span, divide_up(classes, 2 * (MAX(style->height, FEWEST_LINES + LINES_AROUND) -
                                                 LINES_AROUND)));
    return (Layout){label_width, 1, 2 * span, span};
}

/* Names every so many columns, and returns how many. */
static size_t add_ruler(Pen *pen, const Table *matrix, const Layout *layout) {
    const size_t classes = body_columns(matrix) - 1,
                 columns = divide_up(classes, layout->column_span);
    const size_t longest = MIN(longest_label(matrix), LONGEST_RULER_LABEL);
    const size_t stride = divide_up(longest + 1, layout->block_width);
    pen_left(pen, matrix->headers[0], layout->label_width);
    pen->blanks += SIDES - 1;
    for (size_t i = 0; i < columns && (columns - i) * layout->block_width + 1 >= longest;
         i += stride) {
        pen_left(pen, matrix->headers[1 + i * layout->column_span], longest);
        pen->blanks += stride * layout->block_width - longest;
    }
    pen_end_line(pen);
    return stride;
}

/* The top one has a tick every `stride` columns; for the bottom one that is 0. */
static void add_border(Pen *pen, const Layout *layout, size_t columns, size_t stride) {
    pen->blanks = layout->label_width + 1;
    pen_symbol(pen, "+", stride ? "┌" : "└");
    for (size_t i = 0; i < columns * layout->block_width; i++) {
        const bool ticked = stride && i % (stride * layout->block_width) == 0;
        pen_symbol(pen, ticked ? "+" : "-", ticked ? "┴" : "─");
    }
    pen_symbol(pen, "+", stride ? "┐" : "┘");
    pen_end_line(pen);
}

static const char *symbol_of(const Shade *shade, const Style *style) {
    return style->color ? " " : style->unicode ? shade->unicode : shade->ascii;
}

static void add_block(Pen *pen, const Shade *shade, size_t width) {
    pen_shade(pen, shade);
    for (size_t i = 0; i < width; i++)
        buffer_add_string(pen_down(pen), symbol_of(shade, pen->style));
}

static void add_rows(Pen *pen, const Table *matrix, const HeatMap *map, const Layout *layout) {
    for (size_t row = 0; row < map->rows; row++) {
        pen_left(pen, heat_map_label(map, matrix, row), layout->label_width);
        pen->blanks++;
        pen_symbol(pen, "|", "│");
        for (size_t i = 0; i < map->columns; i++)
            add_block(pen, &SHADES[map->levels[row * map->columns + i]], layout->block_width);
        pen_shade(pen, NULL);
        pen_symbol(pen, "|", "│");
        pen_end_line(pen);
    }
}

static void add_legend(Pen *pen, const Layout *layout) {
    const Style *const style = pen->style;
    buffer_add_string(pen->out, SCALE_NAME ":");
    for (const Shade *shade = SHADES + 1; shade < SHADES + SHADE_COUNT; shade++) {
        if (!style->color && strcmp(symbol_of(shade, style), symbol_of(shade - 1, style)) == 0)
            continue;
        pen->blanks++;
        if (style->color) {
            pen_shade(pen, shade);
            buffer_printf(pen->out, " %s ", shade->name);
            pen_shade(pen, NULL);
        } else {
            buffer_printf(pen_down(pen), " %s %s", symbol_of(shade, style), shade->name);
        }
    }
    pen_end_line(pen);
    if (layout->row_span > 1)
        buffer_printf(pen->out, "each spot is the strongest of %zu by %zu cells; ",
                      layout->row_span, layout->column_span);
    buffer_add_string(pen->out, "-F tsv has the numbers\n");
}

void add_text_map(Buffer *out, const Table *matrix, const Style *style) {
    const Layout layout = lay_out(matrix, style);
    HeatMap map = heat_map(matrix, layout.row_span, layout.column_span);
    Pen pen = {.out = out, .style = style};
    add_border(&pen, &layout, map.columns, add_ruler(&pen, matrix, &layout));
    add_rows(&pen, matrix, &map, &layout);
    add_border(&pen, &layout, map.columns, 0);
    add_legend(&pen, &layout);
    heat_map_free(&map);
}
