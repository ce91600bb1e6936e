#include "format/heat.h"

#include "format/value.h"

#include <float.h>

/* The colours are ColorBrewer's Blues, by Cynthia Brewer, which also read well in grey. */
const Shade SHADES[SHADE_COUNT] = {
    {0, "0", "#ffffff", "231", false, " ", " "},
    {DBL_MIN, ">0", "#deebf7", "195", false, ".", "·"},
    {0.01, "1%", "#c6dbef", "153", false, ":", ":"},
    {0.05, "5%", "#9ecae1", "117", false, "-", "░"},
    {0.10, "10%", "#6baed6", "75", false, "=", "░"},
    {0.25, "25%", "#4292c6", "33", false, "+", "▒"},
    {0.50, "50%", "#2171b5", "26", true, "*", "▓"},
    {0.75, "75%", "#08519c", "19", true, "#", "█"},
    {0.90, "90%", "#08306b", "17", true, "@", "█"},
};

uint8_t shade_level(double share) {
    uint8_t level = 0;
    while (level + 1 < SHADE_COUNT && share >= SHADES[level + 1].least)
        level++;
    return level;
}

HeatMap heat_map(const Table *matrix, size_t row_span, size_t column_span) {
    const size_t rows = body_rows(matrix), columns = body_columns(matrix) - 1;
    HeatMap map = {.rows = divide_up(rows, row_span), .columns = divide_up(columns, column_span)};
    map.levels = allocate(map.rows * map.columns, sizeof *map.levels);
    map.labels = allocate(map.rows, sizeof *map.labels);
    Value *const values = row_buffer(matrix);
    const Value *const cells = values + 1;
    for (size_t row = 0; row < rows; row++) {
        matrix->fill(matrix, row, values);
        if (row % row_span == 0)
            map.labels[row / row_span] = values[0].text;
        uint8_t *block = map.levels + row / row_span * map.columns;
        for (size_t first = 0; first < columns; first += column_span, block++) {
            double strongest = SHADES[*block].least;
            for (size_t i = first; i < MIN(first + column_span, columns); i++)
                strongest = MAX(strongest, cells[i].shade);
            *block = shade_level(strongest);
        }
    }
    release(values);
    return map;
}

void heat_map_free(HeatMap *map) {
    release(map->levels);
    release(map->labels);
}
