/* A matrix as a figure: a heat map with named axes and a scale, and its numbers while they fit. */
#include "format/figure.h"
#include "format/heat.h"
#include "format/value.h"

enum {
    MOST_BLOCKS = 250,
    LONGEST_LABEL = 32,  /* in characters */
    MOST_WITH_ZEROS = 8, /* classes; among more, zeros would hide the numbers that matter */

    /* The rest is in pixels. */
    SMALL_SIDE = 360,
    LARGE_SIDE = 640,
    LARGEST_SIDE = 1000, /* for the sake of numbers */
    LARGEST_BLOCK = 90,
    LABEL_GAP = 6,
    LABEL_PITCH = 14,
    SWATCH = 14,
    SCALE_WIDTH = 88,
};

typedef struct {
    const Table *matrix;
    HeatMap map;
    size_t span; /* classes along the side of a block */
    int block;   /* pixels along it */
    bool has_numbers;
    Dimensions size;
} Picture;

/* The side of a block that can hold any of the numbers. */
static int room_for_numbers(const Table *matrix, int digits) {
    Value *const values = row_buffer(matrix);
    int longest = 2;
    for (size_t row = 0; row < body_rows(matrix); row++) {
        matrix->fill(matrix, row, values);
        for (size_t i = 1; i < body_columns(matrix); i++)
            longest = MAX(longest, value_rounded(&values[i], digits).size);
    }
    release(values);
    return longest * CHARACTER_WIDTH + LABEL_GAP;
}

static Picture lay_out(const Table *matrix, const Style *style) {
    const size_t classes = MAX(body_columns(matrix) - 1, 1), span = divide_up(classes, MOST_BLOCKS);
    Picture picture = {matrix, heat_map(matrix, span, span), .span = span};
    const int blocks = (int)divide_up(classes, span);
    if (blocks * LINE_HEIGHT <= LARGEST_SIDE) {
        const int needed = room_for_numbers(matrix, style->digits);
        picture.block = MAX(needed, MIN(SMALL_SIDE / blocks, LARGEST_BLOCK));
        picture.has_numbers = blocks * picture.block <= LARGEST_SIDE;
    }
    if (!picture.has_numbers)
        picture.block = (LARGE_SIDE + blocks / 2) / blocks;
    picture.size = (Dimensions){(int)picture.map.columns * picture.block,
                                (int)picture.map.rows * picture.block};
    return picture;
}

static int middle_of(const Picture *picture, size_t block) {
    return (int)block * picture->block + picture->block / 2;
}

/* One path holds all the blocks of a shade, as strokes along the rows, which takes few bytes. */
static void draw_shade(Buffer *out, const HeatMap *map, int level) {
    if (!memchr(map->levels, level, map->rows * map->columns))
        return;
    buffer_printf(out, "<path stroke=\"%s\" d=\"", SHADES[level].rgb);
    for (size_t row = 0; row < map->rows; row++) {
        const uint8_t *const levels = map->levels + row * map->columns;
        for (size_t start = 0, drawn = 0, end; start < map->columns; start = end + 1) {
            for (end = start; end < map->columns && levels[end] == level;)
                end++;
            if (end == start)
                continue;
            if (drawn)
                buffer_printf(out, "m%zu 0h%zu", start - drawn, end - start);
            else
                buffer_printf(out, "M%zu %zu.5h%zu", start, row, end - start);
            drawn = end;
        }
    }
    buffer_add_string(out, "\"/>\n");
}

static void draw_blocks(Buffer *out, const Picture *picture) {
    buffer_printf(out, "<g transform=\"scale(%d)\" shape-rendering=\"crispEdges\">\n",
                  picture->block);
    for (int level = 1; level < SHADE_COUNT; level++)
        draw_shade(out, &picture->map, level);
    figure_end_group(out);
    figure_border(out, picture->size);
}

static void draw_numbers(Buffer *out, const Picture *picture, int digits) {
    const Table *const matrix = picture->matrix;
    Value *const values = row_buffer(matrix);
    buffer_add_string(out, "<g text-anchor=\"middle\">\n");
    for (size_t row = 0; row < picture->map.rows; row++) {
        matrix->fill(matrix, row, values);
        for (size_t i = 0; i < picture->map.columns; i++) {
            const Value *const cell = &values[1 + i];
            const uint8_t level = heat_level(cell->shade);
            if (level || picture->map.rows <= MOST_WITH_ZEROS)
                buffer_printf(out, "<text x=\"%d\" y=\"%d\"%s>%s</text>\n", middle_of(picture, i),
                              middle_of(picture, row) + HALF_LETTER,
                              SHADES[level].is_dark ? " fill=\"#fff\"" : "",
                              value_rounded(cell, digits).string);
        }
    }
    figure_end_group(out);
    release(values);
}

/* Every so many blocks get a label: a round number of them, where not all can. */
static size_t label_stride(const Picture *picture) {
    return picture->block >= LABEL_PITCH
               ? 1
               : 5 * divide_up(2 * LABEL_PITCH, 5 * (size_t)picture->block);
}

static Text column_label(const Picture *picture, size_t block) {
    return picture->matrix->headers[1 + block * picture->span];
}

static int longest_label(const Picture *picture) {
    int longest = 0;
    for (size_t i = 0; i < picture->map.columns; i += label_stride(picture))
        longest = MAX(longest, figure_text_length(column_label(picture, i), LONGEST_LABEL));
    return longest;
}

static void draw_true_axis(Buffer *out, const Picture *picture, int left) {
    for (size_t row = 0; row < picture->map.rows; row += label_stride(picture)) {
        const int y = middle_of(picture, row);
        buffer_printf(out, "<path d=\"M0 %dh-3\" stroke=\"#444\"/>", y);
        figure_text(out, (Position){-LABEL_GAP, y + HALF_LETTER},
                    heat_map_label(&picture->map, picture->matrix, row),
                    (TextStyle){ANCHOR_END, .max_width = LONGEST_LABEL});
    }
    figure_text(out, (Position){2 * FIGURE_MARGIN - left, picture->size.height / 2},
                text_of("true class"), (TextStyle){ANCHOR_MIDDLE, 90, .bold = true});
}

/* Returns the y of its last line. */
static int draw_predicted_axis(Buffer *out, const Picture *picture) {
    const size_t stride = label_stride(picture);
    const int longest = longest_label(picture), bottom = picture->size.height;
    const bool slanted = longest + LABEL_GAP > (int)stride * picture->block;
    for (size_t i = 0; i < picture->map.columns; i += stride) {
        const int x = middle_of(picture, i);
        buffer_printf(out, "<path d=\"M%d %dv3\" stroke=\"#444\"/>", x, bottom);
        figure_text(out,
                    slanted ? (Position){x + HALF_LETTER, bottom + FIGURE_MARGIN}
                            : (Position){x, bottom + LINE_HEIGHT},
                    column_label(picture, i),
                    (TextStyle){slanted ? ANCHOR_END : ANCHOR_MIDDLE, slanted ? 45 : 0,
                                .max_width = LONGEST_LABEL});
    }
    const int y = bottom + 2 * LINE_HEIGHT + (slanted ? longest * 2 / 3 : LABEL_GAP);
    figure_text(out, (Position){picture->size.width / 2, y}, text_of("predicted class"),
                (TextStyle){ANCHOR_MIDDLE, .bold = true});
    return y;
}

/* Each share is written at the edge where its shade begins. Returns the height. */
static int draw_scale(Buffer *out, const Picture *picture) {
    const int step = MIN(MAX(picture->size.height / SHADE_COUNT, LINE_HEIGHT), 2 * LINE_HEIGHT),
              height = step * SHADE_COUNT;
    figure_start_group(out, (Position){picture->size.width + LINE_HEIGHT, 0});
    for (int level = 0; level < SHADE_COUNT; level++) {
        const int edge = height - level * step;
        buffer_printf(out, "<rect y=\"%d\" width=\"%d\" height=\"%d\" fill=\"%s\"/>", edge - step,
                      SWATCH, step, SHADES[level].rgb);
        figure_text(out, (Position){SWATCH + HALF_LETTER, edge + HALF_LETTER},
                    text_of(SHADES[level].name), (TextStyle){});
    }
    figure_text(out, (Position){SWATCH + HALF_LETTER, HALF_LETTER}, text_of("100%"), (TextStyle){});
    figure_border(out, (Dimensions){SWATCH, height});
    figure_text(out, (Position){SCALE_WIDTH - 2 * FIGURE_MARGIN, height / 2}, text_of(SCALE_NAME),
                (TextStyle){ANCHOR_MIDDLE, .angle = 90});
    figure_end_group(out);
    return height;
}

Figure figure_of_matrix(const Table *matrix, const Style *style) {
    Picture picture = lay_out(matrix, style);
    Figure figure = {};
    Buffer *const out = &figure.elements;
    const int left = FIGURE_MARGIN + LINE_HEIGHT + 2 * LABEL_GAP + longest_label(&picture);
    figure_start_group(out, (Position){left, FIGURE_MARGIN});
    draw_blocks(out, &picture);
    if (picture.has_numbers)
        draw_numbers(out, &picture, style->digits);
    draw_true_axis(out, &picture, left);
    int bottom = draw_predicted_axis(out, &picture);
    if (picture.span > 1) {
        bottom += LINE_HEIGHT + LABEL_GAP;
        buffer_printf(
            out,
            "<text y=\"%d\" fill=\"#555\">each spot is the strongest of %zu by %zu cells</text>\n",
            bottom, picture.span, picture.span);
    }
    const int scale_height = draw_scale(out, &picture);
    figure_end_group(out);
    figure.size = (Dimensions){left + picture.size.width + SCALE_WIDTH + FIGURE_MARGIN,
                               MAX(bottom, scale_height) + 2 * FIGURE_MARGIN};
    heat_map_free(&picture.map);
    return figure;
}
