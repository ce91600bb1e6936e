/* Pictures in SVG, which the svg and html formats share. They use no ids and no style sheet, so
 * any number of them can be put in one document. */
#ifndef CMX_FORMAT_FIGURE_H
#define CMX_FORMAT_FIGURE_H

#include "format/curve.h"
#include "format/value.h"

/* In pixels. The viewer picks the font, so the width of a character is a generous guess. */
enum { CHARACTER_WIDTH = 7, LINE_HEIGHT = 16, HALF_LETTER = 4, FIGURE_MARGIN = 12 };

/* Elements that fill a rectangle from the origin. */
typedef struct {
    Buffer elements;
    Dimensions size;
    bool is_wide; /* too wide to stand beside another */
} Figure;

static inline bool figure_exists(const Table *table) {
    return has_plot(table) || table->estimate_column || table->shape == SHAPE_MATRIX;
}

Figure figure_of(const Table *table, const Style *style);

/* Adds the figure as an <svg> element with these further attributes, and frees it. */
void figure_finish(Buffer *out, Figure *figure, const char *attributes, Text title);

/* The rest is for the files that draw. */
Figure figure_of_matrix(const Table *matrix, const Style *style);
Figure figure_of_plot(const Plot *plot, const Style *style);
Figure figure_of_estimates(const Table *table, const Style *style);
Figure figure_of_trend(const Trend *trend, const Style *style);

typedef enum { ANCHOR_START, ANCHOR_MIDDLE, ANCHOR_END } Anchor;

typedef struct {
    Anchor anchor;
    int angle;        /* in degrees, counterclockwise */
    size_t max_width; /* in characters, or 0 for any */
    bool bold;
} TextStyle;

/* `at` is on the baseline. */
void figure_text(Buffer *out, Position at, Text text, TextStyle style);

/* The outline of a rectangle at the origin. */
void figure_border(Buffer *out, Dimensions size);

/* What is drawn between these has its origin at `origin`. */
void figure_start_group(Buffer *out, Position origin);
void figure_end_group(Buffer *out);

/* About how many pixels the text takes. */
int figure_text_length(Text text, size_t max_width);

#endif
