#include "format/curve.h"

#include <math.h>

const char *const TICK_NAMES[TICK_COUNT] = {"0", "0.25", "0.5", "0.75", "1"};

Position curve_tick(Dimensions frame, int tick) {
    const double share = (double)tick / (TICK_COUNT - 1);
    return curve_place(frame, (Point){share, share});
}

static int scale(double share, int length) {
    return share > 0 ? (int)lround(MIN(share, 1) * length) : 0;
}

Position curve_place(Dimensions frame, Point point) {
    return (Position){scale(point.x, frame.width), frame.height - scale(point.y, frame.height)};
}

static int between(int from, int to, int step, int steps) {
    return (2 * (from * (steps - step) + to * step) + steps) / (2 * steps);
}

Position curve_between(Position from, Position to, int step, int steps) {
    return (Position){between(from.x, to.x, step, steps), between(from.y, to.y, step, steps)};
}

/* All that shows of the points that share an x: where they enter, reach and leave. */
typedef struct {
    int x, first, top, bottom, last;
} VerticalRun;

static int turn(Position a, Position b, Position c) {
    return (b.x - a.x) * (c.y - b.y) - (b.y - a.y) * (c.x - b.x);
}

static void add_corner(Polyline *line, Position spot) {
    if (line->count) {
        const Position last = line->items[line->count - 1];
        if (last.x == spot.x && last.y == spot.y)
            return;
        if (line->count > 1 && last.x < spot.x && !turn(line->items[line->count - 2], last, spot))
            line->count--;
    }
    APPEND(*line) = spot;
}

static void add_run(Polyline *line, VerticalRun run) {
    const int heights[] = {run.first, run.bottom, run.top, run.last};
    for (size_t i = 0; run.x >= 0 && i < COUNT_OF(heights); i++)
        add_corner(line, (Position){run.x, heights[i]});
}

static void pass_through(Polyline *line, VerticalRun *run, Position spot) {
    if (spot.x != run->x) {
        add_run(line, *run);
        *run = (VerticalRun){spot.x, spot.y, spot.y, spot.y, spot.y};
    }
    run->top = MIN(run->top, spot.y);
    run->bottom = MAX(run->bottom, spot.y);
    run->last = spot.y;
}

Polyline curve_corners(Dimensions frame, const Point *points, size_t count, Trace trace) {
    Polyline line = {};
    VerticalRun run = {.x = -1};
    for (size_t i = 0; i < count; i++) {
        const Position spot = curve_place(frame, points[i]);
        if (trace == TRACE_STEPS)
            pass_through(&line, &run, (Position){MAX(run.x, 0), spot.y});
        pass_through(&line, &run, spot);
    }
    add_run(&line, run);
    return line;
}
