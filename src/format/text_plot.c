#include "format/text_plot.h"

#include "format/text_canvas.h"
#include "format/trend.h"

enum {
    MOST_COLUMNS = 49,
    FEWEST_COLUMNS = 25,
    FEWEST_ROWS = 9,
    MARGIN = 6,       /* the names of ticks, and the axis */
    LINES_AROUND = 7, /* the title, the axes and the legend */
};

/* The longest that fits in `room`, from `most` down by `stride`. */
static int axis_length(size_t room, size_t taken, int least, int most, int stride) {
    int length = most;
    while (room && length > least && (size_t)length + taken > room)
        length -= stride;
    return length;
}

/* So many that the ticks fall evenly on whole rows. */
static int rows_for(size_t ticks, const Style *style) {
    const int intervals = (int)ticks - 1;
    return axis_length(style->height, LINES_AROUND, FEWEST_ROWS,
                       (CANVAS_MOST_ROWS - 1) / intervals * intervals + 1, intervals);
}

static void draw_curve(Canvas *canvas, const Point *points, size_t count, Trace trace,
                       Layer layer) {
    const Polyline curve = curve_corners(canvas->frame, points, count, trace);
    for (size_t i = 0; i < curve.count; i++)
        canvas_line(canvas, curve.items[i ? i - 1 : 0], curve.items[i], layer, 1);
    release(curve.items);
}

static void draw_plot(Canvas *canvas, const Plot *plot) {
    const Dimensions frame = canvas->frame;
    canvas_line(canvas, curve_place(frame, plot->chance[0]), curve_place(frame, plot->chance[1]),
                LAYER_CHANCE, 3);
    draw_curve(canvas, plot->rival_points, plot->rival_point_count, plot->trace, LAYER_RIVAL);
    draw_curve(canvas, plot->points, plot->point_count, plot->trace, LAYER_CURVE);
    for (size_t i = 0; plot->trace == TRACE_MARKED && i < plot->point_count; i++)
        canvas_dot(canvas, curve_place(frame, plot->points[i]), LAYER_MARK);
    if (plot->operating_name)
        canvas_dot(canvas, curve_place(frame, plot->operating), LAYER_OPERATING);
}

static void add_plot(LineWriter *writer, const Plot *plot) {
    const Style *const style = writer->style;
    const Dimensions size = {
        axis_length(style->width, MARGIN, FEWEST_COLUMNS, MOST_COLUMNS, TICK_COUNT - 1),
        rows_for(TICK_COUNT, style)};
    Canvas canvas;
    canvas_init(&canvas, size, MARGIN, style);
    draw_plot(&canvas, plot);

    const char *rows[CANVAS_MOST_ROWS] = {}, *columns[MOST_COLUMNS] = {};
    const char *x_name[MOST_COLUMNS] = {};
    for (int i = 0; i < TICK_COUNT; i++) {
        const Position tick = curve_tick((Dimensions){size.width - 1, size.height - 1}, i);
        rows[tick.y] = columns[tick.x] = TICK_NAMES[i];
    }
    x_name[size.width / 2] = plot->x_name;
    const LegendKey keys[] = {{LAYER_CURVE, curve_name(plot)},
                              {LAYER_RIVAL, plot->rival_name},
                              {LAYER_CHANCE, plot->chance_name},
                              {LAYER_OPERATING, plot->operating_name}};
    canvas_add_titles(writer, plot->title, plot->y_name);
    canvas_add_picture(writer, &canvas, rows, columns);
    canvas_add_names(writer, &canvas, x_name);
    canvas_add_legend(writer, &canvas, keys, COUNT_OF(keys));
}

/* Fills in from one point's interval to the next's. */
static void draw_band(Canvas *canvas, const Trend *trend, const TrendPoint *from,
                      const TrendPoint *to) {
    const Position lows[] = {trend_place(canvas->frame, trend, from->time, from->low),
                             trend_place(canvas->frame, trend, to->time, to->low)};
    const Position highs[] = {trend_place(canvas->frame, trend, from->time, from->high),
                              trend_place(canvas->frame, trend, to->time, to->high)};
    const int steps = MAX(lows[1].x - lows[0].x, 1);
    for (int i = 0; i <= steps; i++)
        canvas_line(canvas, curve_between(lows[0], lows[1], i, steps),
                    curve_between(highs[0], highs[1], i, steps), LAYER_BAND, 1);
}

static void draw_trend(Canvas *canvas, const Trend *trend) {
    for (Stretch band = {}; trend_next_stretch(trend, TREND_BAND, &band);)
        for (const TrendPoint *point = band.first; point <= band.last; point++)
            draw_band(canvas, trend, point - (point > band.first), point);
    for (Stretch line = {}; trend_next_stretch(trend, TREND_LINE, &line);) {
        Position from = trend_place(canvas->frame, trend, line.first->time, line.first->value);
        if (line.first == line.last)
            canvas_dot(canvas, from, LAYER_MARK);
        for (const TrendPoint *point = line.first + 1; point <= line.last; point++) {
            const Position to = trend_place(canvas->frame, trend, point->time, point->value);
            canvas_line(canvas, from, to, LAYER_CURVE, 1);
            from = to;
        }
    }
}

static void add_trend(LineWriter *writer, const Trend *trend) {
    const Style *const style = writer->style;
    const TrendTicks values = trend_value_ticks(trend);
    const size_t margin = MAX(trend_widest_name(&values) + 2, MARGIN);
    const Dimensions size = {
        axis_length(style->width, margin, FEWEST_COLUMNS, CANVAS_MOST_COLUMNS, 1),
        rows_for(values.count, style)};
    Canvas canvas;
    canvas_init(&canvas, size, margin, style);
    draw_trend(&canvas, trend);

    const char *rows[CANVAS_MOST_ROWS] = {}, *columns[CANVAS_MOST_COLUMNS] = {};
    const char *dates[CANVAS_MOST_COLUMNS] = {};
    for (size_t i = 0; i < values.count; i++)
        rows[(size_t)(size.height - 1) * (values.count - 1 - i) / (values.count - 1)] =
            values.items[i].name.string;
    const TrendTicks times = trend_time_ticks(trend, size.width);
    for (const TrendTick *tick = times.items; tick < times.items + times.count; tick++) {
        const int column = trend_place(canvas.frame, trend, tick->at, 0).x / canvas.tile.width;
        columns[column] = tick->name.string;
        dates[column] = tick->date.size ? tick->date.string : nullptr;
    }
    const LegendKey keys[] = {{LAYER_CURVE, trend->y_name}, {LAYER_BAND, trend->interval_name}};
    canvas_add_titles(writer, trend->title, trend->y_name);
    canvas_add_picture(writer, &canvas, rows, columns);
    if (times.items[0].date.size)
        canvas_add_names(writer, &canvas, dates);
    canvas_add_legend(writer, &canvas, keys, COUNT_OF(keys));
}

void text_plot_add(Buffer *out, const Table *table, const Style *style) {
    LineWriter writer = {.out = out, .style = style};
    if (table->trend)
        add_trend(&writer, table->trend);
    else
        add_plot(&writer, table->plot);
}
