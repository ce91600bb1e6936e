/* A plot or a trend as a figure: a frame with a grid, the curves, and a legend below. */
#include "format/figure.h"
#include "format/trend.h"

enum { SIDE = 320, LEFT = 64, RIGHT = 20, TICK = 4, KEY_WIDTH = 24 };
enum { LONGEST_NAME = 44, LONGEST_TITLE = 100 };
enum { TREND_WIDTH = 760, TREND_HEIGHT = 280, TREND_RIGHT = 40, MOST_MARKS = 62 };

/* Curves are placed to a fraction of a pixel, so that they stay smooth in print. */
enum { FINENESS = 4 };

#define CURVE_COLOR "#08519c"
#define BAND_COLOR "#b3d3ea"
#define CURVE_STROKE "fill=\"none\" stroke=\"" CURVE_COLOR "\" stroke-linejoin=\"round\""
#define RIVAL_STROKE "fill=\"none\" stroke=\"#d9a400\" stroke-linejoin=\"round\""
#define BAND_STROKE "fill=\"" BAND_COLOR "\" stroke=\"" BAND_COLOR "\" stroke-linejoin=\"round\""
#define CHANCE_STROKE "stroke=\"#777\" stroke-dasharray=\"4 4\""

static Dimensions finely(Dimensions frame) {
    return (Dimensions){frame.width * FINENESS, frame.height * FINENESS};
}

static void draw_x_tick(Buffer *out, Dimensions frame, int x, const char *name) {
    buffer_printf(out, "<path d=\"M%d 0v%d\" stroke=\"#e5e5e5\"/>\n", x, frame.height);
    buffer_printf(out, "<path d=\"M%d %dv%d\" stroke=\"#444\"/>\n", x, frame.height, TICK);
    figure_text(out, (Position){x, frame.height + TICK + LINE_HEIGHT - 2}, text_of(name),
                (TextStyle){.anchor = ANCHOR_MIDDLE});
}

static void draw_y_tick(Buffer *out, Dimensions frame, int y, const char *name) {
    buffer_printf(out, "<path d=\"M0 %dh%d\" stroke=\"#e5e5e5\"/>\n", y, frame.width);
    buffer_printf(out, "<path d=\"M0 %dh%d\" stroke=\"#444\"/>\n", y, -TICK);
    figure_text(out, (Position){-2 * TICK, y + HALF_LETTER}, text_of(name),
                (TextStyle){.anchor = ANCHOR_END});
}

static void draw_under_ticks(Buffer *out, Dimensions frame, int x, const char *name) {
    figure_text(out, (Position){x, frame.height + TICK + 2 * LINE_HEIGHT + 2}, text_of(name),
                (TextStyle){.anchor = ANCHOR_MIDDLE});
}

/* Starts a group whose origin is the frame's corner, and returns that corner. */
static Position start_frame(Buffer *out, Dimensions frame, int left, Text title, Text subtitle,
                            const char *y_name, const Style *style) {
    const int raised = subtitle.size ? LINE_HEIGHT : 0;
    const Position corner = {left, FIGURE_MARGIN + (style->bare ? 0 : raised + LINE_HEIGHT + TICK)};
    figure_start_group(out, corner);
    if (!style->bare)
        figure_text(out, (Position){frame.width / 2, -FIGURE_MARGIN - raised}, title,
                    (TextStyle){ANCHOR_MIDDLE, .max_width = LONGEST_TITLE, .bold = true});
    if (!style->bare && subtitle.size)
        figure_text(out, (Position){frame.width / 2, -FIGURE_MARGIN}, subtitle,
                    (TextStyle){.anchor = ANCHOR_MIDDLE});
    figure_text(out, (Position){2 * FIGURE_MARGIN - left, frame.height / 2}, text_of(y_name),
                (TextStyle){ANCHOR_MIDDLE, .angle = 90, .max_width = LONGEST_NAME});
    return corner;
}

/* Frees the line, whose corners are placed finely. `width` is in the same units. */
static void draw_polyline(Buffer *out, Polyline line, const char *stroke, int width) {
    buffer_printf(out, "<polyline transform=\"scale(%g)\" %s stroke-width=\"%d\" points=\"",
                  1.0 / FINENESS, stroke, width);
    for (size_t i = 0; i < line.count; i++)
        buffer_printf(out, "%s%d,%d", i ? " " : "", line.items[i].x, line.items[i].y);
    buffer_add_string(out, "\"/>\n");
    release(line.items);
}

static void draw_segment(Buffer *out, Position from, Position to, const char *stroke) {
    buffer_printf(out, "<path d=\"M%d %dL%d %d\" %s/>\n", from.x, from.y, to.x, to.y, stroke);
}

static void draw_mark(Buffer *out, Position at, bool is_operating) {
    buffer_printf(out, "<circle cx=\"%d\" cy=\"%d\" r=\"%d\" fill=\"%s\" stroke=\"#fff\"/>\n", at.x,
                  at.y, is_operating ? 5 : 4, is_operating ? "#e6550d" : CURVE_COLOR);
}

/* A null stroke stands for the operating point. One with no name is left out. */
typedef struct {
    const char *stroke, *name;
} FigureKey;

/* Returns the y below its last line. */
static int draw_legend(Buffer *out, Dimensions frame, const FigureKey *keys, size_t count) {
    Position at = {0, frame.height + 3 * LINE_HEIGHT + FIGURE_MARGIN};
    for (const FigureKey *key = keys; key < keys + count; key++) {
        if (!key->name)
            continue;
        const int width = KEY_WIDTH + TICK + figure_text_length(text_of(key->name), LONGEST_NAME);
        if (at.x && at.x + width > frame.width + RIGHT)
            at = (Position){0, at.y + LINE_HEIGHT};
        if (key->stroke)
            draw_segment(out, at, (Position){at.x + KEY_WIDTH - TICK, at.y}, key->stroke);
        else
            draw_mark(out, (Position){at.x + KEY_WIDTH / 2, at.y}, true);
        figure_text(out, (Position){at.x + KEY_WIDTH, at.y + HALF_LETTER}, text_of(key->name),
                    (TextStyle){.max_width = LONGEST_NAME});
        at.x += width + TICK;
    }
    return at.y + LINE_HEIGHT;
}

Figure figure_of_plot(const Plot *plot, const Style *style) {
    Figure figure = {};
    Buffer *const out = &figure.elements;
    const Dimensions frame = {SIDE, SIDE};
    Text title = text_of(plot->title), subtitle = {};
    if (plot->rival_name) { /* the figures of two models need a line of their own */
        subtitle = title;
        title = text_cut(&subtitle, ',');
    }
    const Position corner =
        start_frame(out, frame, LEFT, title, text_trim(subtitle), plot->y_name, style);
    for (int i = 0; i < TICK_COUNT; i++) {
        draw_x_tick(out, frame, curve_tick(frame, i).x, TICK_NAMES[i]);
        draw_y_tick(out, frame, curve_tick(frame, i).y, TICK_NAMES[i]);
    }
    figure_border(out, frame);
    draw_under_ticks(out, frame, SIDE / 2, plot->x_name);

    draw_segment(out, curve_place(frame, plot->chance[0]), curve_place(frame, plot->chance[1]),
                 CHANCE_STROKE);
    if (plot->rival_name)
        draw_polyline(
            out,
            curve_corners(finely(frame), plot->rival_points, plot->rival_point_count, plot->trace),
            RIVAL_STROKE, 2 * FINENESS);
    draw_polyline(out, curve_corners(finely(frame), plot->points, plot->point_count, plot->trace),
                  CURVE_STROKE, 2 * FINENESS);
    for (size_t i = 0; plot->trace == TRACE_MARKED && i < plot->point_count; i++)
        draw_mark(out, curve_place(frame, plot->points[i]), false);
    if (plot->operating_name)
        draw_mark(out, curve_place(frame, plot->operating), true);

    const FigureKey keys[] = {{CURVE_STROKE " stroke-width=\"2\"", curve_name(plot)},
                              {RIVAL_STROKE " stroke-width=\"2\"", plot->rival_name},
                              {CHANCE_STROKE, plot->chance_name},
                              {nullptr, plot->operating_name}};
    figure.size = (Dimensions){corner.x + SIDE + RIGHT,
                               corner.y + draw_legend(out, frame, keys, COUNT_OF(keys))};
    figure_end_group(out);
    return figure;
}

static void draw_trend_axes(Buffer *out, Dimensions frame, const Trend *trend,
                            const TrendTicks *values) {
    for (const TrendTick *tick = values->items; tick < values->items + values->count; tick++)
        draw_y_tick(out, frame, trend_place(frame, trend, 0, tick->at).y, tick->name.string);
    const TrendTicks times = trend_time_ticks(trend, frame.width / CHARACTER_WIDTH);
    for (const TrendTick *tick = times.items; tick < times.items + times.count; tick++) {
        const int x = trend_place(frame, trend, tick->at, 0).x;
        draw_x_tick(out, frame, x, tick->name.string);
        if (tick->date.size)
            draw_under_ticks(out, frame, x, tick->date.string);
    }
    figure_border(out, frame);
}

/* Along the top and back along the bottom. A lone point's is a bar. */
static void draw_band(Buffer *out, Dimensions frame, const Trend *trend, Stretch band) {
    Polyline outline = {};
    for (const TrendPoint *point = band.first; point <= band.last; point++)
        APPEND(outline) = trend_place(finely(frame), trend, point->time, point->high);
    for (const TrendPoint *point = band.last + 1; point > band.first; point--)
        APPEND(outline) = trend_place(finely(frame), trend, point[-1].time, point[-1].low);
    draw_polyline(out, outline, BAND_STROKE, band.first == band.last ? 4 * FINENESS : 1);
}

/* Among many points the line is thin, and only those that it does not reach are marked. */
static void draw_line(Buffer *out, Dimensions frame, const Trend *trend, Stretch stretch) {
    const bool is_crowded = trend_bucket_count(trend) > MOST_MARKS;
    Polyline line = {};
    for (const TrendPoint *point = stretch.first; point <= stretch.last; point++)
        APPEND(line) = trend_place(finely(frame), trend, point->time, point->value);
    if (is_crowded && line.count == 1) {
        const Position dot = line.items[0];
        APPEND(line) = dot;
        draw_polyline(out, line, CURVE_STROKE " stroke-linecap=\"round\"", 4 * FINENESS);
        return;
    }
    draw_polyline(out, line, CURVE_STROKE, is_crowded ? FINENESS : 2 * FINENESS);
    for (const TrendPoint *point = stretch.first; !is_crowded && point <= stretch.last; point++)
        draw_mark(out, trend_place(frame, trend, point->time, point->value), false);
}

Figure figure_of_trend(const Trend *trend, const Style *style) {
    Figure figure = {.is_wide = true};
    Buffer *const out = &figure.elements;
    const Dimensions frame = {TREND_WIDTH, TREND_HEIGHT};
    const TrendTicks values = trend_value_ticks(trend);
    const int left =
        MAX(LEFT, 4 * FIGURE_MARGIN + (int)trend_widest_name(&values) * CHARACTER_WIDTH);
    const Position corner =
        start_frame(out, frame, left, text_of(trend->title), (Text){}, trend->y_name, style);
    draw_trend_axes(out, frame, trend, &values);
    for (Stretch band = {}; trend_next_stretch(trend, TREND_BAND, &band);)
        draw_band(out, frame, trend, band);
    for (Stretch line = {}; trend_next_stretch(trend, TREND_LINE, &line);)
        draw_line(out, frame, trend, line);

    const FigureKey keys[] = {{CURVE_STROKE " stroke-width=\"2\"", trend->y_name},
                              {BAND_STROKE " stroke-width=\"10\"", trend->interval_name}};
    figure.size = (Dimensions){corner.x + frame.width + TREND_RIGHT,
                               corner.y + draw_legend(out, frame, keys, COUNT_OF(keys))};
    figure_end_group(out);
    return figure;
}
