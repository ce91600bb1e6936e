#include "format/curve.h"

#include <math.h>

const char *const TICK_NAMES[TICK_COUNT] = {"0", "0.25", "0.5", "0.75", "1"};

Spot frame_tick(Frame frame, int tick) {
    const double share = (double)tick / (TICK_COUNT - 1);
    return frame_place(frame, (Point){share, share});
}

static int scale(double share, int length) {
    return share > 0 ? (int)lround(MIN(share, 1) * length) : 0;
}

Spot frame_place(Frame frame, Point point) {
    return (Spot){scale(point.x, frame.width), frame.height - scale(point.y, frame.height)};
}

/* All that shows of the points that share an x: where they enter, reach and leave. */
typedef struct {
    int x, first, top, bottom, last;
} Column;

static int turn(Spot a, Spot b, Spot c) {
    return (b.x - a.x) * (c.y - b.y) - (b.y - a.y) * (c.x - b.x);
}

static void add_corner(Polyline *line, Spot spot) {
    if (line->count) {
        const Spot last = line->items[line->count - 1];
        if (last.x == spot.x && last.y == spot.y)
            return;
        if (line->count > 1 && last.x < spot.x && !turn(line->items[line->count - 2], last, spot))
            line->count--;
    }
    APPEND(*line) = spot;
}

static void add_column(Polyline *line, Column column) {
    const int heights[] = {column.first, column.bottom, column.top, column.last};
    for (size_t i = 0; column.x >= 0 && i < COUNT_OF(heights); i++)
        add_corner(line, (Spot){column.x, heights[i]});
}

static void pass_through(Polyline *line, Column *column, Spot spot) {
    if (spot.x != column->x) {
        add_column(line, *column);
        *column = (Column){spot.x, spot.y, spot.y, spot.y, spot.y};
    }
    column->top = MIN(column->top, spot.y);
    column->bottom = MAX(column->bottom, spot.y);
    column->last = spot.y;
}

Polyline frame_curve(Frame frame, const Plot *plot) {
    Polyline line = {0};
    Column column = {.x = -1};
    for (size_t i = 0; i < plot->point_count; i++) {
        const Spot spot = frame_place(frame, plot->points[i]);
        if (plot->trace == TRACE_STEPS)
            pass_through(&line, &column, (Spot){MAX(column.x, 0), spot.y});
        pass_through(&line, &column, spot);
    }
    add_column(&line, column);
    return line;
}
