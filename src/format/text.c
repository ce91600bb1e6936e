/* The text format: the report as a terminal shows it. */
#include "format/line_writer.h"
#include "format/parts.h"
#include "format/text_grid.h"
#include "format/text_map.h"
#include "format/text_plot.h"
#include "format/writers.h"

/* A blank line sets parts apart, but a table's own lines and the findings stay together. */
static void start_part(const PartWriter *parts, ReportPart part) {
    const ReportPart previous = parts->previous;
    const bool joined = previous == PART_CAPTION || part == PART_POSTSCRIPT ||
                        (part == PART_FINDING && previous == PART_FINDING);
    if (previous != PART_NONE && !joined)
        buffer_add_byte(parts->out, '\n');
}

static void add_line(const PartWriter *parts, ReportPart part, Text text) {
    LineWriter writer = {.out = parts->out, .style = parts->style};
    start_part(parts, part);
    if (part != PART_HEADING) {
        line_wrap(&writer, text, 0, part == PART_TITLE && writer.style->cuts_title ? 1 : SIZE_MAX);
        return;
    }
    const size_t width = line_label(&writer, text, SIZE_MAX);
    line_end(&writer);
    buffer_repeat(writer.out, '=', writer.style->width ? MIN(width, writer.style->width) : width);
    line_end(&writer);
}

static void add_table(const PartWriter *parts, const Table *table) {
    start_part(parts, PART_TABLE);
    if (has_plot(table)) {
        text_plot_add(parts->out, table, parts->style);
        if (!table->columns)
            return;
        buffer_add_byte(parts->out, '\n');
    }
    if (table->shape == SHAPE_PAIRS && parts->style->is_dense)
        text_grid_add_dense(parts->out, table, parts->style);
    else if (table->shape != SHAPE_MATRIX || parts->style->bare)
        text_grid_add(parts->out, table, parts->style);
    else if (!text_grid_add_matrix(parts->out, table, parts->style))
        text_map_add(parts->out, table, parts->style);
}

void write_text(Buffer *out, const Document *document, const Style *style) {
    parts_write((PartWriter){out, style, .add_line = add_line, .add_table = add_table}, document);
}
