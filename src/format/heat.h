/* Heat maps, for terminals and for SVG: the scale of shades, and a matrix cut down to a picture. */
#ifndef CMX_FORMAT_HEAT_H
#define CMX_FORMAT_HEAT_H

#include "report/table.h"

#include <stdint.h>

/* A step of the scale. The steps crowd near zero, where the confusions of a good model are. */
typedef struct {
    double least;                /* share of the true class */
    const char *name;            /* that share, for a legend */
    const char *rgb;             /* for SVG */
    const char *xterm;           /* the nearest of a terminal's 256 colours */
    bool is_dark;                /* so text on it must be white */
    const char *ascii, *unicode; /* for a terminal without colour */
} Shade;

enum { SHADE_COUNT = 9 };
extern const Shade SHADES[SHADE_COUNT];
#define SCALE_NAME "share of the true class"

/* An index into SHADES, which is 0 for an empty cell alone. */
uint8_t heat_level(double share);

/* A matrix without its totals, in blocks of cells. A block takes the shade of its strongest cell:
 * an average would hide one bad confusion among many empty cells. */
typedef struct {
    size_t rows, columns;         /* of blocks */
    uint8_t *levels;              /* by row */
    size_t row_span, column_span; /* classes per block */
} HeatMap;

HeatMap heat_map(const Table *matrix, size_t row_span, size_t column_span);
void heat_map_free(HeatMap *map);

/* The first class of a row of blocks. A drawn matrix has its classes in one order on both axes. */
static inline Text heat_map_label(const HeatMap *map, const Table *matrix, size_t row) {
    return matrix->headers[1 + row * map->row_span];
}

static inline size_t divide_up(size_t count, size_t divisor) {
    return (count + divisor - 1) / divisor;
}

#endif
