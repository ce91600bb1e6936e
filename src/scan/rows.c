#include "scan/rows.h"

#include "scan/kernel.h"
#include "scan/syntax.h"

void rows_init(Rows *rows, const Layout *layout) {
    *rows = (Rows){.layout = layout};
    layout->syntax->open(rows);
    rows->tests = allocate(layout->filters.count, sizeof *rows->tests);
    for (size_t i = 0; i < layout->filters.count; i++)
        filter_open(&rows->tests[i], layout, &layout->filters.items[i]);
}

void rows_free(Rows *rows) {
    if (rows->layout)
        rows->layout->syntax->close(rows);
    for (size_t i = 0; rows->layout && i < rows->layout->filters.count; i++)
        filter_close(&rows->tests[i]);
    release(rows->tests);
    release(rows->sifted.items);
    release(rows->packed.items);
    *rows = (Rows){};
}

void rows_start(Rows *rows, Text text) {
    assert(!text.size || text.bytes[text.size - 1] == '\n');
    rows->text = text;
    rows->next = rows->count = 0;
    rows->sheds = false;
}

static size_t packed_stride(const Layout *layout) {
    return LINE_CUTS + 2 * layout_field_count(layout);
}

static Column line_column(const Rows *rows) {
    return (Column){rows->base, rows->cuts, rows->cuts + (rows->faults ? 1 : rows->stride),
                    rows->stride};
}

static void copy_column(Cut *restrict to, size_t stride, Column from, const uint32_t *kept,
                        size_t count) {
    for (size_t i = 0; i < count; i++) {
        to[i * stride] = from.starts[kept[i] * from.stride];
        to[i * stride + 1] = from.ends[kept[i] * from.stride];
    }
}

/* Leaves only these rows, packed. The caller sets their faults. */
static void keep_rows(Rows *rows, const uint32_t *kept, size_t count) {
    const size_t stride = packed_stride(rows->layout);
    Cut *const cuts = rows->sifted.items =
        reserve(rows->sifted.items, &rows->sifted.capacity, rows->count * stride, sizeof(Cut));
    copy_column(cuts, stride, line_column(rows), kept, count);
    for (size_t i = 0; i < layout_field_count(rows->layout); i++)
        if (layout_field(rows->layout, i)->used)
            copy_column(cuts + LINE_CUTS + 2 * i, stride, rows_column(rows, i), kept, count);
    rows->shed += rows->count - count;
    rows->count = count;
    rows->cuts = cuts;
    rows->stride = stride;
    rows->faults = rows->packed_faults;
}

/* Whether a row with this fault has fields that can show it to be of no interest. */
static bool can_be_filtered(const Layout *layout, Fault fault) {
    return !fault || fault_leaves_fields(fault) || (fault == FAULT_COMMENT && layout->is_ragged);
}

static void sift(Rows *rows) {
    const Layout *const layout = rows->layout;
    const size_t count = rows->count;
    Id verdicts[MOST_ROWS], all = 0;
    memset(verdicts, 0, count * sizeof *verdicts);
    for (size_t i = 0; i < layout->filters.count; i++)
        filter_apply(&rows->tests[i],
                     rows_column(rows, layout->fields.count + layout->filters.items[i].extra),
                     count, verdicts);
    Fault *const faults = rows->packed_faults;
    if (!rows->faults)
        memset(faults, 0, count * sizeof *faults);
    for (size_t row = 0; rows->has_faults && row < count; row++)
        if (faults[row] == FAULT_PROSE && !line_is_empty(layout->dialect, rows_line(rows, row)))
            verdicts[row] = rows->sheds && !rows->inner_lines ? VERDICT_FAILS : 0;
        else if (!can_be_filtered(layout, faults[row]))
            verdicts[row] = 0;
    for (size_t row = 0; row < count; row++)
        all |= verdicts[row];
    if (!all)
        return;

    /* Inner lines are accounted for as rows are consumed, so some must stay. */
    const Id shed = rows->sheds && !rows->inner_lines ? VERDICT_FAILS : NO_ID;
    uint32_t kept[MOST_ROWS];
    size_t kept_count = 0;
    for (uint32_t row = 0; row < count; row++) {
        kept[kept_count] = row;
        kept_count += verdicts[row] != shed;
    }
    keep_rows(rows, kept, kept_count);
    if (!rows->has_faults && all == shed)
        return;
    rows->has_faults = false;
    for (size_t i = 0; i < kept_count; i++) {
        faults[i] = verdicts[kept[i]] ? FAULT_UNWANTED : faults[kept[i]];
        rows->has_faults |= faults[i] != FAULT_NONE;
    }
}

bool rows_fill(Rows *rows) {
    while (!rows->count && rows->next < rows->text.size) {
        rows->has_faults = false;
        rows->layout->syntax->fill(rows);
        assert(rows->count && rows->count <= MOST_ROWS);
        if (rows->layout->filters.count || (rows->sheds && rows->has_faults))
            sift(rows);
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
    rows->stride = packed_stride(rows->layout);
    rows->packed.items =
        reserve(rows->packed.items, &rows->packed.capacity, most * rows->stride, sizeof(Cut));
    rows->cuts = rows->packed.items;
    rows->faults = rows->packed_faults;
}

Text rows_pack_lines(Rows *rows) {
    enum { CACHED = 16 * 1024 }; /* bytes that stay in the nearest cache from pass to pass */
    const Text rest = text_after(rows->text, rows->next);
    const size_t most = rows_most_keyed(rows);
    Cut cuts[MOST_ROWS + STEP + 1];
    size_t count = kernel
                       ->split(WHOLE_LINES, (Text){rest.bytes, MIN(rest.size, CACHED)},
                               (Extent){most, most}, cuts)
                       .records;
    if (!count)
        count = kernel->split(WHOLE_LINES, rest, (Extent){1, 1}, cuts).records;
    rows_begin_packing(rows, count);
    const size_t stride = rows->stride;
    Cut *const packed = rows->packed.items;
    for (size_t row = 0; row < count; row++)
        memcpy(packed + row * stride, cuts + row, LINE_CUTS * sizeof *cuts);
    memset(rows->packed_faults, 0, count * sizeof *rows->packed_faults);
    rows->base = rest.bytes;
    rows->count = count;
    rows->next += cuts[count];
    return (Text){rest.bytes, cuts[count]};
}

void rows_blank(Rows *rows, size_t row, Fault fault) {
    Cut *const cuts = rows_packed(rows, row);
    rows_mark(rows, row, fault);
    for (size_t i = LINE_CUTS; i < rows->stride; i++)
        cuts[i] = cuts[0] + i % 2;
}

Column rows_column(const Rows *rows, size_t field) {
    const Cut *const starts =
        rows->cuts + (rows->faults
                          ? LINE_CUTS + 2 * field
                          : field_position(*layout_field(rows->layout, field), rows->stride));
    return (Column){rows->base, starts, starts + 1, rows->stride};
}

Text rows_line(const Rows *rows, size_t row) {
    return column_field(line_column(rows), row);
}

uint8_t rows_lacked_filters(Rows *rows, size_t row) {
    const Layout *const layout = rows->layout;
    unsigned lacked = 0;
    for (size_t i = 0; i < layout->filters.count; i++) {
        FilterTest *const test = &rows->tests[i];
        const Column column = rows_column(rows, layout->fields.count + test->filter->extra);
        const Text text = layout->syntax->text(column_field(column, row), &test->scratch);
        if (filter_holds(test, text))
            continue;
        if (text.size)
            return 0;
        lacked |= 1u << MIN(i, 7);
    }
    return (uint8_t)lacked;
}
