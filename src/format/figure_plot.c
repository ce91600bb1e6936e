/* A plot as a figure: a square with a grid, the curves, and a legend below. */
#include "format/figure.h"

enum { SIDE = 320, LEFT = 64, RIGHT = 20, TICK = 4, KEY_WIDTH = 24 };

/* Curves are placed to a fraction of a pixel, so that they stay smooth in print. */
enum { FINENESS = 4, FINE_SIDE = SIDE * FINENESS };
static const Dimensions PIXELS = {SIDE, SIDE}, FINE = {FINE_SIDE, FINE_SIDE};

#define CURVE_COLOR "#08519c"
#define CURVE_STROKE "fill=\"none\" stroke=\"" CURVE_COLOR "\" stroke-linejoin=\"round\""
#define CHANCE_STROKE "stroke=\"#777\" stroke-dasharray=\"4 4\""

static void draw_axes(Buffer *out, const Plot *plot) {
    for (int i = 0; i < TICK_COUNT; i++) {
        const Position tick = curve_tick(PIXELS, i);
        const Text name = text_of(TICK_NAMES[i]);
        buffer_printf(out, "<path d=\"M%d 0v%dM0 %dh%d\" stroke=\"#e5e5e5\"/>\n", tick.x, SIDE,
                      tick.y, SIDE);
        buffer_printf(out, "<path d=\"M%d %dv%dM0 %dh%d\" stroke=\"#444\"/>\n", tick.x, SIDE, TICK,
                      tick.y, -TICK);
        figure_text(out, (Position){tick.x, SIDE + TICK + LINE_HEIGHT - 2}, name,
                    (TextStyle){.anchor = ANCHOR_MIDDLE});
        figure_text(out, (Position){-2 * TICK, tick.y + HALF_LETTER}, name,
                    (TextStyle){.anchor = ANCHOR_END});
    }
    figure_border(out, PIXELS);
    figure_text(out, (Position){SIDE / 2, SIDE + TICK + 2 * LINE_HEIGHT + 2}, text_of(plot->x_name),
                (TextStyle){.anchor = ANCHOR_MIDDLE});
    figure_text(out, (Position){2 * FIGURE_MARGIN - LEFT, SIDE / 2}, text_of(plot->y_name),
                (TextStyle){ANCHOR_MIDDLE, .angle = 90});
}

static void draw_curve(Buffer *out, const Plot *plot) {
    const Polyline curve = curve_corners(FINE, plot);
    buffer_printf(
        out, "<polyline transform=\"scale(%g)\" " CURVE_STROKE " stroke-width=\"%d\" points=\"",
        1.0 / FINENESS, 2 * FINENESS);
    for (size_t i = 0; i < curve.count; i++)
        buffer_printf(out, "%s%d,%d", i ? " " : "", curve.items[i].x, curve.items[i].y);
    buffer_add_string(out, "\"/>\n");
    release(curve.items);
}

static void draw_segment(Buffer *out, Position from, Position to, const char *stroke) {
    buffer_printf(out, "<path d=\"M%d %dL%d %d\" %s/>\n", from.x, from.y, to.x, to.y, stroke);
}

static void draw_mark(Buffer *out, Position at, bool is_operating) {
    buffer_printf(out, "<circle cx=\"%d\" cy=\"%d\" r=\"%d\" fill=\"%s\" stroke=\"#fff\"/>\n", at.x,
                  at.y, is_operating ? 5 : 4, is_operating ? "#e6550d" : CURVE_COLOR);
}

/* A NULL stroke stands for the operating point. Moves `*at` on to the next key's place. */
static void draw_key(Buffer *out, Position *at, const char *stroke, const char *name) {
    const int width = KEY_WIDTH + TICK + figure_text_length(text_of(name), SIZE_MAX);
    if (at->x && at->x + width > SIDE + RIGHT)
        *at = (Position){0, at->y + LINE_HEIGHT};
    if (stroke)
        draw_segment(out, *at, (Position){at->x + KEY_WIDTH - TICK, at->y}, stroke);
    else
        draw_mark(out, (Position){at->x + KEY_WIDTH / 2, at->y}, true);
    figure_text(out, (Position){at->x + KEY_WIDTH, at->y + HALF_LETTER}, text_of(name),
                (TextStyle){0});
    at->x += width + TICK;
}

/* Returns the y of its last line. */
static int draw_legend(Buffer *out, const Plot *plot) {
    Position at = {0, SIDE + 3 * LINE_HEIGHT + FIGURE_MARGIN};
    draw_key(out, &at, CURVE_STROKE " stroke-width=\"2\"", "model");
    draw_key(out, &at, CHANCE_STROKE, plot->chance_name);
    if (plot->operating_name)
        draw_key(out, &at, NULL, plot->operating_name);
    return at.y;
}

Figure figure_of_plot(const Plot *plot, const Style *style) {
    Figure figure = {0};
    Buffer *const out = &figure.elements;
    const int top = FIGURE_MARGIN + (style->bare ? 0 : LINE_HEIGHT + TICK);
    figure_start_group(out, (Position){LEFT, top});
    if (!style->bare)
        figure_text(out, (Position){SIDE / 2, -FIGURE_MARGIN}, text_of(plot->title),
                    (TextStyle){ANCHOR_MIDDLE, .bold = true});
    draw_axes(out, plot);
    draw_segment(out, curve_place(PIXELS, plot->chance[0]), curve_place(PIXELS, plot->chance[1]),
                 CHANCE_STROKE);
    draw_curve(out, plot);
    for (size_t i = 0; plot->trace == TRACE_MARKED && i < plot->point_count; i++)
        draw_mark(out, curve_place(PIXELS, plot->points[i]), false);
    if (plot->operating_name)
        draw_mark(out, curve_place(PIXELS, plot->operating), true);
    figure.size = (Dimensions){LEFT + SIDE + RIGHT, top + draw_legend(out, plot) + LINE_HEIGHT};
    figure_end_group(out);
    return figure;
}
