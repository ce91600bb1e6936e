/* The geometry of plots, for terminals and for SVG. */
#ifndef CMX_FORMAT_CURVE_H
#define CMX_FORMAT_CURVE_H

#include "report/table.h"

/* The unit square's size in a picture's own units, which count from its top left corner. */
typedef struct {
    int width, height;
} Dimensions;

typedef struct {
    int x, y;
} Position;

typedef LIST(Position) Polyline;

/* Both axes have these ticks, evenly spaced. */
enum { TICK_COUNT = 5 };
extern const char *const TICK_NAMES[TICK_COUNT];

/* The tick's x on the horizontal axis, and its y on the vertical one. */
Position curve_tick(Dimensions frame, int tick);
Position curve_place(Dimensions frame, Point point);

/* The place `step` of `steps` along a straight line. */
Position curve_between(Position from, Position to, int step, int steps);

/* The corners of the curve, for the caller to free: at most a few for each unit of width, however
 * many points there are, and yet the same picture. */
Polyline curve_corners(Dimensions frame, const Point *points, size_t count, Trace trace);

/* For a legend. */
static inline const char *curve_name(const Plot *plot) {
    return plot->name ? plot->name : "model";
}

#endif
