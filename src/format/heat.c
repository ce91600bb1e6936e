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

uint8_t heat_level(double share) {
    uint8_t level = 0;
    while (level + 1 < SHADE_COUNT && share >= SHADES[level + 1].least)
        level++;
    return level;
}

static void shade_block(void *context, size_t row, size_t column, const Value *value) {
    const HeatMap *const map = context;
    assert(row / map->row_span < map->rows && column / map->column_span < map->columns);
    uint8_t *const block =
        &map->levels[row / map->row_span * map->columns + column / map->column_span];
    *block = MAX(*block, heat_level(value->shade));
}

HeatMap heat_map(const Table *matrix, size_t row_span, size_t column_span) {
    HeatMap map = {.rows = divide_up(body_rows(matrix), row_span),
                   .columns = divide_up(body_columns(matrix) - 1, column_span),
                   .row_span = row_span,
                   .column_span = column_span};
    map.levels = allocate(map.rows * map.columns, sizeof *map.levels);
    matrix->visit_cells(matrix, shade_block, &map);
    return map;
}

void heat_map_free(HeatMap *map) {
    release(map->levels);
}
