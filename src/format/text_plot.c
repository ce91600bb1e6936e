#include "format/text_plot.h"

#include "format/curve.h"
#include "format/line_writer.h"

enum {
    MOST_COLUMNS = 49,
    MOST_ROWS = 17,
    FEWEST_ROWS = 9,
    MARGIN = 6,       /* the names of ticks, and the axis */
    LINES_AROUND = 7, /* the title, the axes and the legend */
};

/* Each hides those before it. */
typedef enum { LAYER_NONE, LAYER_CHANCE, LAYER_CURVE, LAYER_MARK, LAYER_OPERATING } Layer;

static const struct {
    const char *ascii, *unicode, *look; /* no Unicode means braille */
} LAYERS[] = {
    [LAYER_CHANCE] = {".", NULL, LOOK_FAINT},
    [LAYER_CURVE] = {"*", NULL, LOOK_BLUE},
    [LAYER_MARK] = {"o", "•", LOOK_BLUE},
    [LAYER_OPERATING] = {"O", "●", LOOK_ORANGE},
};

typedef struct {
    Layer layer;
    unsigned dots; /* as the bits of a braille character */
} Tile;

typedef struct {
    int columns, rows;
    Dimensions tile;  /* dots per character */
    Dimensions frame; /* in dots */
    Tile tiles[MOST_ROWS][MOST_COLUMNS];
} Canvas;

/* The longest that fits in `room` and puts the ticks evenly on whole characters. */
static int axis_length(size_t room, size_t taken, int least, int most) {
    int length = most;
    while (room && length > least && (size_t)length + taken > room)
        length -= TICK_COUNT - 1;
    return length;
}

static void canvas_init(Canvas *canvas, const Style *style) {
    const int columns = axis_length(style->width, MARGIN, MOST_COLUMNS / 2 + 1, MOST_COLUMNS);
    const int rows = axis_length(style->height, LINES_AROUND, FEWEST_ROWS, MOST_ROWS);
    const Dimensions tile = style->unicode ? (Dimensions){2, 4} : (Dimensions){1, 1};
    *canvas =
        (Canvas){columns, rows, tile, .frame = {columns * tile.width - 1, rows * tile.height - 1}};
}

static void draw_dot(Canvas *canvas, Position spot, Layer layer) {
    static const unsigned BRAILLE[4][2] = {{0x01, 0x08}, {0x02, 0x10}, {0x04, 0x20}, {0x40, 0x80}};
    Tile *const tile = &canvas->tiles[spot.y / canvas->tile.height][spot.x / canvas->tile.width];
    if (layer > tile->layer)
        *tile = (Tile){.layer = layer};
    if (layer == tile->layer)
        tile->dots |= BRAILLE[spot.y % canvas->tile.height][spot.x % canvas->tile.width];
}

static int between(int from, int to, int step, int steps) {
    return (2 * (from * (steps - step) + to * step) + steps) / (2 * steps);
}

/* A `stride` above 1 makes it dotted. */
static void draw_line(Canvas *canvas, Position from, Position to, Layer layer, int stride) {
    const int steps = MAX(MAX(abs(to.x - from.x), abs(to.y - from.y)), 1);
    for (int i = 0; i <= steps; i += stride)
        draw_dot(canvas,
                 (Position){between(from.x, to.x, i, steps), between(from.y, to.y, i, steps)},
                 layer);
}

static void draw(Canvas *canvas, const Plot *plot) {
    const Dimensions frame = canvas->frame;
    draw_line(canvas, curve_place(frame, plot->chance[0]), curve_place(frame, plot->chance[1]),
              LAYER_CHANCE, 3);
    const Polyline curve = curve_corners(frame, plot);
    for (size_t i = 0; i < curve.count; i++)
        draw_line(canvas, curve.items[i ? i - 1 : 0], curve.items[i], LAYER_CURVE, 1);
    release(curve.items);
    for (size_t i = 0; plot->trace == TRACE_MARKED && i < plot->point_count; i++)
        draw_dot(canvas, curve_place(frame, plot->points[i]), LAYER_MARK);
    if (plot->operating_name)
        draw_dot(canvas, curve_place(frame, plot->operating), LAYER_OPERATING);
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

static Position tick_tile(const Canvas *canvas, int tick) {
    return curve_tick((Dimensions){canvas->columns - 1, canvas->rows - 1}, tick);
}

static void add_rows(LineWriter *writer, const Canvas *canvas) {
    for (int row = 0, tick = TICK_COUNT - 1; row < canvas->rows; row++) {
        const bool ticked = row == tick_tile(canvas, tick).y;
        line_right(writer, text_of(ticked ? TICK_NAMES[tick--] : ""), MARGIN - 2);
        writer->blanks++;
        line_symbol(writer, ticked ? "+" : "|", ticked ? "┤" : "│");
        for (int column = 0; column < canvas->columns; column++)
            add_tile(writer, canvas->tiles[row][column]);
        line_end(writer);
    }
}

/* Moves on from column `at` of the line, centres the name on `middle`, and returns the new `at`. */
static size_t add_centered(LineWriter *writer, size_t at, const char *name, int middle) {
    const size_t start = MARGIN + (size_t)MAX(middle - (int)strlen(name) / 2, 0);
    writer->blanks += start - at;
    return start + line_label(writer, text_of(name), SIZE_MAX);
}

static void add_x_axis(LineWriter *writer, const Canvas *canvas, const char *name) {
    writer->blanks = MARGIN - 1;
    line_symbol(writer, "+", "└");
    for (int column = 0, tick = 0; column < canvas->columns; column++) {
        const bool ticked = column == tick_tile(canvas, tick).x;
        line_symbol(writer, ticked ? "+" : "-", ticked ? "┬" : "─");
        tick += ticked;
    }
    line_end(writer);
    size_t at = 0;
    for (int tick = 0; tick < TICK_COUNT; tick++)
        at = add_centered(writer, at, TICK_NAMES[tick], tick_tile(canvas, tick).x);
    line_end(writer);
    add_centered(writer, 0, name, canvas->columns / 2);
    line_end(writer);
}

static void add_key(LineWriter *writer, Tile sample, int length, const char *name) {
    for (int i = 0; i < length; i++)
        add_tile(writer, sample);
    buffer_printf(writer->out, " %s", name);
    writer->blanks = 3;
}

static void add_legend(LineWriter *writer, const Plot *plot) {
    writer->blanks = MARGIN;
    add_key(writer, (Tile){LAYER_CURVE, 0x12}, 2, "model");
    add_key(writer, (Tile){LAYER_CHANCE, 0x02}, 2, plot->chance_name);
    if (plot->operating_name)
        add_key(writer, (Tile){.layer = LAYER_OPERATING}, 1, plot->operating_name);
    line_end(writer);
}

void text_plot_add(Buffer *out, const Plot *plot, const Style *style) {
    Canvas canvas;
    canvas_init(&canvas, style);
    draw(&canvas, plot);
    LineWriter writer = {.out = out, .style = style};
    if (!style->bare)
        buffer_printf(out, "%s\n\n", plot->title);
    buffer_printf(out, "%s\n", plot->y_name);
    add_rows(&writer, &canvas);
    add_x_axis(&writer, &canvas, plot->x_name);
    add_legend(&writer, plot);
}
