#include "scan/rows.h"

#include "scan/syntax.h"

/* A packed row holds the start and end of its line, and then of each field. */
enum { LINE_CUTS = 2 };

void rows_init(Rows *rows, const Layout *layout) {
    *rows = (Rows){.layout = layout};
    layout->syntax->open(rows);
}

void rows_free(Rows *rows) {
    if (rows->layout)
        rows->layout->syntax->close(rows);
    release(rows->packed.items);
    *rows = (Rows){0};
}

void rows_start(Rows *rows, Text text) {
    assert(!text.size || text.bytes[text.size - 1] == '\n');
    rows->text = text;
    rows->next = rows->count = 0;
}

bool rows_fill(Rows *rows) {
    if (!rows->count && rows->next < rows->text.size) {
        rows->has_faults = false;
        rows->layout->syntax->fill(rows);
        assert(rows->count && rows->count <= MOST_ROWS);
    }
    return rows->count;
}

void rows_consume(Rows *rows, size_t count) {
    assert(count <= rows->count);
    rows->count -= count;
    rows->cuts += count * rows->stride;
    if (rows->faults)
        rows->faults += count;
}

void rows_begin_packing(Rows *rows, size_t most) {
    rows->stride = LINE_CUTS + 2 * rows->layout->fields.count;
    rows->packed.items =
        reserve(rows->packed.items, &rows->packed.capacity, most * rows->stride, sizeof(Cut));
    rows->cuts = rows->packed.items;
    rows->faults = rows->packed_faults;
}

Column rows_column(const Rows *rows, size_t field) {
    const Cut *const starts =
        rows->cuts + (rows->faults
                          ? LINE_CUTS + 2 * field
                          : field_position(rows->layout->fields.items[field], rows->stride));
    return (Column){rows->base, starts, starts + 1, rows->stride};
}

Text rows_line(const Rows *rows, size_t row) {
    const Cut *const ends = rows->cuts + (rows->faults ? 1 : rows->stride);
    return column_field((Column){rows->base, rows->cuts, ends, rows->stride}, row);
}
