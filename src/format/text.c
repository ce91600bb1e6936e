/* The text format: the report as a terminal shows it. */
#include "format/pen.h"
#include "format/prose.h"
#include "format/text_grid.h"
#include "format/text_map.h"
#include "format/text_plot.h"
#include "format/writers.h"

/* A blank line sets parts apart, but a table's own lines and the findings stay together. */
static void start_part(const Prose *prose, Part part) {
    const Part previous = prose->previous;
    const bool joined = previous == PART_CAPTION || part == PART_POSTSCRIPT ||
                        (part == PART_FINDING && previous == PART_FINDING);
    if (previous != PART_NONE && !joined)
        buffer_add_byte(prose->out, '\n');
}

static void add_line(const Prose *prose, Part part, Text text) {
    Pen pen = {.out = prose->out, .style = prose->style};
    start_part(prose, part);
    const size_t width = pen_label(&pen, text, SIZE_MAX);
    pen_end_line(&pen);
    if (part == PART_HEADING) {
        buffer_repeat(pen.out, '=', pen.style->width ? MIN(width, pen.style->width) : width);
        pen_end_line(&pen);
    }
}

static void add_table(const Prose *prose, const Table *table) {
    start_part(prose, PART_TABLE);
    if (table->plot) {
        add_text_plot(prose->out, table->plot, prose->style);
        buffer_add_byte(prose->out, '\n');
    }
    if (table->shape != SHAPE_MATRIX || prose->style->bare)
        add_grid(prose->out, table, prose->style);
    else if (!add_matrix_grid(prose->out, table, prose->style))
        add_text_map(prose->out, table, prose->style);
}

void write_text(Buffer *out, const Document *document, const Style *style) {
    prose_write((Prose){out, style, .add_line = add_line, .add_table = add_table}, document);
}
