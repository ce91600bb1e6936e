#include "format/text_canvas.h"

#include "base/glyph.h"

#include <assert.h>

enum { KEY_GAP = 3, WIDEST_LEGEND = 80 };

static const struct {
    const char *ascii, *unicode, *look; /* no Unicode means braille */
    size_t sample_width;                /* in a legend */
    unsigned sample_dots;
} LAYERS[] = {
    [LAYER_BAND] = {":", "░", LOOK_FAINT, 2, 0},
    [LAYER_CHANCE] = {".", nullptr, LOOK_FAINT, 2, 0x02},
    [LAYER_RIVAL] = {"x", "×", LOOK_GOLD, 2, 0},
    [LAYER_CURVE] = {"*", nullptr, LOOK_BLUE, 2, 0x12},
    [LAYER_MARK] = {"o", "•", LOOK_BLUE, 1, 0},
    [LAYER_OPERATING] = {"O", "●", LOOK_ORANGE, 1, 0},
};

void canvas_init(Canvas *canvas, Dimensions characters, size_t margin, const Style *style) {
    const int columns = characters.width, rows = characters.height;
    assert(columns <= CANVAS_MOST_COLUMNS && rows <= CANVAS_MOST_ROWS);
    const Dimensions tile = style->unicode ? (Dimensions){2, 4} : (Dimensions){1, 1};
    *canvas = (Canvas){columns, rows, margin, tile,
                       .frame = {columns * tile.width - 1, rows * tile.height - 1}};
}

void canvas_dot(Canvas *canvas, Position spot, Layer layer) {
    static const unsigned BRAILLE[4][2] = {{0x01, 0x08}, {0x02, 0x10}, {0x04, 0x20}, {0x40, 0x80}};
    Tile *const tile = &canvas->tiles[spot.y / canvas->tile.height][spot.x / canvas->tile.width];
    if (layer > tile->layer)
        *tile = (Tile){.layer = layer};
    if (layer == tile->layer)
        tile->dots |= BRAILLE[spot.y % canvas->tile.height][spot.x % canvas->tile.width];
}

void canvas_line(Canvas *canvas, Position from, Position to, Layer layer, int stride) {
    const int steps = MAX(MAX(abs(to.x - from.x), abs(to.y - from.y)), 1);
    for (int i = 0; i <= steps; i += stride)
        canvas_dot(canvas, curve_between(from, to, i, steps), layer);
}

static void add_tile(LineWriter *writer, Tile tile) {
    if (tile.layer == LAYER_NONE) {
        writer->blanks++;
        return;
    }
    line_look(writer, LAYERS[tile.layer].look);
    if (writer->style->unicode && !LAYERS[tile.layer].unicode) /* U+2800 plus the dots, in UTF-8 */
        buffer_printf(line_buffer(writer), "\xE2%c%c", 0xA0 | tile.dots >> 6,
                      0x80 | (tile.dots & 0x3F));
    else
        line_symbol(writer, LAYERS[tile.layer].ascii, LAYERS[tile.layer].unicode);
    line_look(writer, LOOK_PLAIN);
}

void canvas_add_titles(LineWriter *writer, const char *title, const char *y_name) {
    if (!writer->style->bare) {
        line_label(writer, text_of(title), SIZE_MAX);
        line_end(writer);
        line_end(writer);
    }
    line_label(writer, text_of(y_name), SIZE_MAX);
    line_end(writer);
}

void canvas_add_picture(LineWriter *writer, const Canvas *canvas, const char *const *row_names,
                        const char *const *column_names) {
    for (int row = 0; row < canvas->rows; row++) {
        const char *const name = row_names[row];
        line_right(writer, text_of(name ? name : ""), canvas->margin - 2);
        writer->blanks++;
        line_symbol(writer, name ? "+" : "|", name ? "┤" : "│");
        for (int column = 0; column < canvas->columns; column++)
            add_tile(writer, canvas->tiles[row][column]);
        line_end(writer);
    }
    writer->blanks = canvas->margin - 1;
    line_symbol(writer, "+", "└");
    for (int column = 0; column < canvas->columns; column++)
        line_symbol(writer, column_names[column] ? "+" : "-", column_names[column] ? "┬" : "─");
    line_end(writer);
    canvas_add_names(writer, canvas, column_names);
}

void canvas_add_names(LineWriter *writer, const Canvas *canvas, const char *const *column_names) {
    const size_t room = writer->style->width ? writer->style->width : SIZE_MAX;
    size_t at = 0;
    for (size_t column = 0; column < (size_t)canvas->columns; column++) {
        if (!column_names[column])
            continue;
        const Text name = text_of(column_names[column]);
        const size_t middle = canvas->margin + column;
        size_t start = MIN(middle - MIN(name.size / 2, middle), room - MIN(name.size, room));
        start = MAX(start, at + (at > 0));
        writer->blanks += start - at;
        at = start + line_label(writer, name, SIZE_MAX);
    }
    line_end(writer);
}

void canvas_add_legend(LineWriter *writer, const Canvas *canvas, const LegendKey *keys,
                       size_t count) {
    const size_t room = writer->style->width ? writer->style->width : WIDEST_LEGEND;
    size_t at = writer->blanks = canvas->margin;
    for (const LegendKey *key = keys; key < keys + count; key++) {
        if (!key->name)
            continue;
        const size_t sample = LAYERS[key->layer].sample_width;
        const size_t width = sample + 1 + glyph_width(text_of(key->name));
        if (at > canvas->margin && at + width > room) {
            line_end(writer);
            at = writer->blanks = canvas->margin;
        }
        for (size_t i = 0; i < sample; i++)
            add_tile(writer, (Tile){key->layer, LAYERS[key->layer].sample_dots});
        writer->blanks = 1;
        line_label(writer, text_of(key->name), SIZE_MAX);
        writer->blanks = KEY_GAP;
        at += width + KEY_GAP;
    }
    line_end(writer);
}
