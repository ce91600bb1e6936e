#include "format/text_plot.h"

#include "format/curve.h"
#include "format/pen.h"

enum {
    MOST_COLUMNS = 49,
    MOST_ROWS = 17,
    FEWEST_ROWS = 9,
    MARGIN = 6,       /* the names of ticks, and the axis */
    LINES_AROUND = 7, /* the title, the axes and the legend */
};

/* Each hides those before it. */
typedef enum { INK_NONE, INK_CHANCE, INK_CURVE, INK_MARK, INK_OPERATING } Ink;

static const struct {
    const char *ascii, *unicode, *look; /* no Unicode means braille */
} INKS[] = {
    [INK_CHANCE] = {".", NULL, LOOK_FAINT},
    [INK_CURVE] = {"*", NULL, LOOK_BLUE},
    [INK_MARK] = {"o", "•", LOOK_BLUE},
    [INK_OPERATING] = {"O", "●", LOOK_ORANGE},
};

typedef struct {
    Ink ink;
    unsigned dots; /* as the bits of a braille character */
} Tile;

typedef struct {
    int columns, rows;
    Frame tile;  /* dots per character */
    Frame frame; /* in dots */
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
    const Frame tile = style->unicode ? (Frame){2, 4} : (Frame){1, 1};
    *canvas =
        (Canvas){columns, rows, tile, .frame = {columns * tile.width - 1, rows * tile.height - 1}};
}

static void draw_dot(Canvas *canvas, Spot spot, Ink ink) {
    static const unsigned BRAILLE[4][2] = {{0x01, 0x08}, {0x02, 0x10}, {0x04, 0x20}, {0x40, 0x80}};
    Tile *const tile = &canvas->tiles[spot.y / canvas->tile.height][spot.x / canvas->tile.width];
    if (ink > tile->ink)
        *tile = (Tile){.ink = ink};
    if (ink == tile->ink)
        tile->dots |= BRAILLE[spot.y % canvas->tile.height][spot.x % canvas->tile.width];
}

static int between(int from, int to, int step, int steps) {
    return (2 * (from * (steps - step) + to * step) + steps) / (2 * steps);
}

/* A `stride` above 1 makes it dotted. */
static void draw_line(Canvas *canvas, Spot from, Spot to, Ink ink, int stride) {
    const int steps = MAX(MAX(abs(to.x - from.x), abs(to.y - from.y)), 1);
    for (int i = 0; i <= steps; i += stride)
        draw_dot(canvas, (Spot){between(from.x, to.x, i, steps), between(from.y, to.y, i, steps)},
                 ink);
}

static void draw(Canvas *canvas, const Plot *plot) {
    const Frame frame = canvas->frame;
    draw_line(canvas, frame_place(frame, plot->chance[0]), frame_place(frame, plot->chance[1]),
              INK_CHANCE, 3);
    const Polyline curve = frame_curve(frame, plot);
    for (size_t i = 0; i < curve.count; i++)
        draw_line(canvas, curve.items[i ? i - 1 : 0], curve.items[i], INK_CURVE, 1);
    release(curve.items);
    for (size_t i = 0; plot->trace == TRACE_MARKED && i < plot->point_count; i++)
        draw_dot(canvas, frame_place(frame, plot->points[i]), INK_MARK);
    if (plot->operating_name)
        draw_dot(canvas, frame_place(frame, plot->operating), INK_OPERATING);
}

static void add_tile(Pen *pen, Tile tile) {
    if (tile.ink == INK_NONE) {
        pen->blanks++;
        return;
    }
    pen_look(pen, INKS[tile.ink].look);
    if (pen->style->unicode && !INKS[tile.ink].unicode) /* U+2800 plus the dots, in UTF-8 */
        buffer_printf(pen_down(pen), "\xE2%c%c", 0xA0 | tile.dots >> 6, 0x80 | (tile.dots & 0x3F));
    else
        pen_symbol(pen, INKS[tile.ink].ascii, INKS[tile.ink].unicode);
    pen_look(pen, LOOK_PLAIN);
}

static Spot tick_tile(const Canvas *canvas, int tick) {
    return frame_tick((Frame){canvas->columns - 1, canvas->rows - 1}, tick);
}

static void add_rows(Pen *pen, const Canvas *canvas) {
    for (int row = 0, tick = TICK_COUNT - 1; row < canvas->rows; row++) {
        const bool ticked = row == tick_tile(canvas, tick).y;
        pen_right(pen, text_of(ticked ? TICK_NAMES[tick--] : ""), MARGIN - 2);
        pen->blanks++;
        pen_symbol(pen, ticked ? "+" : "|", ticked ? "┤" : "│");
        for (int column = 0; column < canvas->columns; column++)
            add_tile(pen, canvas->tiles[row][column]);
        pen_end_line(pen);
    }
}

/* Moves on from column `at` of the line, centres the name on `middle`, and returns the new `at`. */
static size_t add_centered(Pen *pen, size_t at, const char *name, int middle) {
    const size_t start = MARGIN + (size_t)MAX(middle - (int)strlen(name) / 2, 0);
    pen->blanks += start - at;
    return start + pen_label(pen, text_of(name), SIZE_MAX);
}

static void add_x_axis(Pen *pen, const Canvas *canvas, const char *name) {
    pen->blanks = MARGIN - 1;
    pen_symbol(pen, "+", "└");
    for (int column = 0, tick = 0; column < canvas->columns; column++) {
        const bool ticked = column == tick_tile(canvas, tick).x;
        pen_symbol(pen, ticked ? "+" : "-", ticked ? "┬" : "─");
        tick += ticked;
    }
    pen_end_line(pen);
    size_t at = 0;
    for (int tick = 0; tick < TICK_COUNT; tick++)
        at = add_centered(pen, at, TICK_NAMES[tick], tick_tile(canvas, tick).x);
    pen_end_line(pen);
    add_centered(pen, 0, name, canvas->columns / 2);
    pen_end_line(pen);
}

static void add_key(Pen *pen, Tile sample, int length, const char *name) {
    for (int i = 0; i < length; i++)
        add_tile(pen, sample);
    buffer_printf(pen->out, " %s", name);
    pen->blanks = 3;
}

static void add_legend(Pen *pen, const Plot *plot) {
    pen->blanks = MARGIN;
    add_key(pen, (Tile){INK_CURVE, 0x12}, 2, "model");
    add_key(pen, (Tile){INK_CHANCE, 0x02}, 2, plot->chance_name);
    if (plot->operating_name)
        add_key(pen, (Tile){.ink = INK_OPERATING}, 1, plot->operating_name);
    pen_end_line(pen);
}

void add_text_plot(Buffer *out, const Plot *plot, const Style *style) {
    Canvas canvas;
    canvas_init(&canvas, style);
    draw(&canvas, plot);
    Pen pen = {.out = out, .style = style};
    if (!style->bare)
        buffer_printf(out, "%s\n\n", plot->title);
    buffer_printf(out, "%s\n", plot->y_name);
    add_rows(&pen, &canvas);
    add_x_axis(&pen, &canvas, plot->x_name);
    add_legend(&pen, plot);
}
