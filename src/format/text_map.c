#include "format/text_map.h"

#include "format/escape.h"
#include "format/line_writer.h"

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
} MapLayout;

static size_t longest_label(const Table *matrix) {
    size_t longest = 1;
    for (size_t i = 1; i < body_columns(matrix); i++)
        longest = MAX(longest, glyph_width(matrix->headers[i]));
    return longest;
}

static MapLayout lay_out(const Table *matrix, const Style *style) {
    const size_t width = MAX(style->width, NARROWEST), classes = MAX(body_columns(matrix) - 1, 1);
    const size_t corner = glyph_width(matrix->headers[0]), longest = longest_label(matrix);
    const size_t label_width = MAX(MIN(longest, width / 5), corner);
    const size_t room = MAX(width - label_width - SIDES, 1);
    if (classes <= room)
        return (MapLayout){label_width, MIN(room / classes, 2), 1, 1};

    /* A character is twice as high as wide, so these spans keep the picture square. */
    size_t span = divide_up(classes, room);
    if (style->height)
        span = MAX(span, divide_up(classes, 2 * (MAX(style->height, FEWEST_LINES + LINES_AROUND) -
                                                 LINES_AROUND)));
    return (MapLayout){label_width, 1, 2 * span, span};
}

/* Names every so many columns, and returns how many. */
static size_t add_ruler(LineWriter *writer, const Table *matrix, const MapLayout *layout) {
    const size_t classes = body_columns(matrix) - 1,
                 columns = divide_up(classes, layout->column_span);
    const size_t longest = MIN(longest_label(matrix), LONGEST_RULER_LABEL);
    const size_t stride = divide_up(longest + 1, layout->block_width);
    line_left(writer, matrix->headers[0], layout->label_width);
    writer->blanks += SIDES - 1;
    for (size_t i = 0; i < columns && (columns - i) * layout->block_width + 1 >= longest;
         i += stride) {
        line_left(writer, matrix->headers[1 + i * layout->column_span], longest);
        writer->blanks += stride * layout->block_width - longest;
    }
    line_end(writer);
    return stride;
}

/* The top one has a tick every `stride` columns; for the bottom one that is 0. */
static void add_border(LineWriter *writer, const MapLayout *layout, size_t columns, size_t stride) {
    writer->blanks = layout->label_width + 1;
    line_symbol(writer, "+", stride ? "┌" : "└");
    for (size_t i = 0; i < columns * layout->block_width; i++) {
        const bool ticked = stride && i % (stride * layout->block_width) == 0;
        line_symbol(writer, ticked ? "+" : "-", ticked ? "┴" : "─");
    }
    line_symbol(writer, "+", stride ? "┐" : "┘");
    line_end(writer);
}

static const char *symbol_of(const Shade *shade, const Style *style) {
    return style->color ? " " : style->unicode ? shade->unicode : shade->ascii;
}

static void add_block(LineWriter *writer, const Shade *shade, size_t width) {
    line_shade(writer, shade);
    for (size_t i = 0; i < width; i++)
        buffer_add_string(line_buffer(writer), symbol_of(shade, writer->style));
}

static void add_rows(LineWriter *writer, const Table *matrix, const HeatMap *map,
                     const MapLayout *layout) {
    for (size_t row = 0; row < map->rows; row++) {
        line_left(writer, heat_map_label(map, matrix, row), layout->label_width);
        writer->blanks++;
        line_symbol(writer, "|", "│");
        for (size_t i = 0; i < map->columns; i++)
            add_block(writer, &SHADES[map->levels[row * map->columns + i]], layout->block_width);
        line_shade(writer, nullptr);
        line_symbol(writer, "|", "│");
        line_end(writer);
    }
}

static void add_legend(LineWriter *writer, const MapLayout *layout) {
    const Style *const style = writer->style;
    buffer_add_string(writer->out, SCALE_NAME ":");
    for (const Shade *shade = SHADES + 1; shade < SHADES + SHADE_COUNT; shade++) {
        if (!style->color && strcmp(symbol_of(shade, style), symbol_of(shade - 1, style)) == 0)
            continue;
        writer->blanks++;
        if (style->color) {
            line_shade(writer, shade);
            buffer_printf(writer->out, " %s ", shade->name);
            line_shade(writer, nullptr);
        } else {
            buffer_printf(line_buffer(writer), " %s %s", symbol_of(shade, style), shade->name);
        }
    }
    line_end(writer);
    if (layout->row_span > 1)
        buffer_printf(writer->out, "each spot is the strongest of %zu by %zu cells; ",
                      layout->row_span, layout->column_span);
    buffer_add_string(writer->out, "-F tsv has the numbers\n");
}

void text_map_add(Buffer *out, const Table *matrix, const Style *style) {
    const MapLayout layout = lay_out(matrix, style);
    HeatMap map = heat_map(matrix, layout.row_span, layout.column_span);
    LineWriter writer = {.out = out, .style = style};
    add_border(&writer, &layout, map.columns, add_ruler(&writer, matrix, &layout));
    add_rows(&writer, matrix, &map, &layout);
    add_border(&writer, &layout, map.columns, 0);
    add_legend(&writer, &layout);
    heat_map_free(&map);
}
