/* Canvas: a grid of characters to draw on, in braille dots where Unicode is allowed, else in ASCII,
 * and the axes and legend that go around it. */
#ifndef CMX_FORMAT_TEXT_CANVAS_H
#define CMX_FORMAT_TEXT_CANVAS_H

#include "format/curve.h"
#include "format/line_writer.h"

enum { CANVAS_MOST_COLUMNS = 70, CANVAS_MOST_ROWS = 17 };

/* Each hides those before it. */
typedef enum {
    LAYER_NONE,
    LAYER_BAND,
    LAYER_CHANCE,
    LAYER_RIVAL,
    LAYER_CURVE,
    LAYER_MARK,
    LAYER_OPERATING,
} Layer;

typedef struct {
    Layer layer;
    unsigned dots; /* as the bits of a braille character */
} Tile;

typedef struct {
    int columns, rows;
    size_t margin;    /* columns on the left, for the names of ticks and the axis */
    Dimensions tile;  /* dots per character */
    Dimensions frame; /* in dots */
    Tile tiles[CANVAS_MOST_ROWS][CANVAS_MOST_COLUMNS];
} Canvas;

void canvas_init(Canvas *canvas, Dimensions characters, size_t margin, const Style *style);
void canvas_dot(Canvas *canvas, Position spot, Layer layer);

/* A `stride` above 1 makes it dotted. */
void canvas_line(Canvas *canvas, Position from, Position to, Layer layer, int stride);

/* The lines above the picture. */
void canvas_add_titles(LineWriter *writer, const char *title, const char *y_name);

/* The picture and both axes. A row or a column that has a name has a tick. */
void canvas_add_picture(LineWriter *writer, const Canvas *canvas, const char *const *row_names,
                        const char *const *column_names);

/* A line with each name centred on its column. */
void canvas_add_names(LineWriter *writer, const Canvas *canvas, const char *const *column_names);

/* One with no name is left out. */
typedef struct {
    Layer layer;
    const char *name;
} LegendKey;

void canvas_add_legend(LineWriter *writer, const Canvas *canvas, const LegendKey *keys,
                       size_t count);

#endif
