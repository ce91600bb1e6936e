#include "scan/rows.h"

/* A packed row holds the start and end of its line, and then of each role's field. */
enum { BATCH_FIELDS = 4096, FEWEST_ROWS = 32, LINE_CUTS = 2 };

static size_t batch_fields(const Layout *layout) {
    return BATCH_FIELDS + FEWEST_ROWS * MIN(layout->width, BATCH_FIELDS);
}

static size_t packed_stride(const Layout *layout) {
    return LINE_CUTS + 2 * layout->picks.count;
}

void rows_init(Rows *rows, const Layout *layout) {
    *rows = (Rows){.layout = layout};
    rows->split.capacity = batch_fields(layout) + 2 * STEP;
    rows->split.items = reallocate(NULL, rows->split.capacity, sizeof(Cut));
    if (layout->dialect.syntax != SYNTAX_JSON)
        return;
    json_init(&rows->json);
    rows->nodes = allocate(layout->picks.count, sizeof *rows->nodes);
    for (size_t role = 0; role < layout->picks.count; role++)
        if (layout->picks.items[role].used)
            rows->nodes[role] = json_want(&rows->json, layout->picks.items[role].name);
    if (layout->family.size)
        rows->json.closed = json_want(&rows->json, layout->family);
}

void rows_free(Rows *rows) {
    release(rows->split.items);
    release(rows->packed.items);
    release(rows->nodes);
    json_free(&rows->json);
    *rows = (Rows){0};
}

void rows_start(Rows *rows, Text text) {
    rows->text = text;
    rows->next = rows->count = 0;
    if (rows->layout->dialect.syntax == SYNTAX_JSON)
        json_start(&rows->json, text);
}

static void start_packing(Rows *rows, size_t most_rows) {
    rows->stride = packed_stride(rows->layout);
    rows->packed.items =
        reserve(rows->packed.items, &rows->packed.capacity, most_rows * rows->stride, sizeof(Cut));
    rows->cuts = rows->packed.items;
    rows->faults = rows->packed_faults;
}

/* Returns where the row's fields go. */
static Cut *pack_row(Rows *rows, Cut start, Cut end, Fault fault) {
    Cut *const row = rows->packed.items + rows->count * rows->stride;
    rows->packed_faults[rows->count++] = fault;
    row[0] = start;
    row[1] = end;
    for (size_t i = LINE_CUTS; fault && i < rows->stride; i++)
        row[i] = start + i % 2;
    return row + LINE_CUTS;
}

/* A quick test on a line's first byte: blanks, quotes and "#" all sort below "$". */
static bool may_be_skipped(const Layout *layout, char first) {
    return (unsigned char)first < '$' || first == layout->dialect.separator ||
           first == BYTE_ORDER_MARK[0];
}

static bool is_skipped(const Layout *layout, Text line, bool fits) {
    return (!fits && line.size && line.bytes[0] == '#') || line_is_empty(layout->dialect, line);
}

static void fill_from_json(Rows *rows) {
    const Layout *const layout = rows->layout;
    const size_t most =
        MIN(BATCH_ROWS, FEWEST_ROWS + BATCH_FIELDS / (layout->picks.count - ROLE_PROBS + 1));
    start_packing(rows, most);
    rows->base = rows->text.bytes;
    while (rows->next < rows->text.size && rows->count < most) {
        const Cut start = (Cut)rows->next;
        const Fault fault = json_read_line(&rows->json, &rows->next);
        if (fault && is_skipped(layout, (Text){rows->base + start, rows->next - start - 1}, false))
            continue;
        Cut *const fields = pack_row(rows, start, (Cut)rows->next, fault);
        for (size_t role = 0; !fault && role < layout->picks.count; role++) {
            const JsonNode *const node = &rows->json.nodes.items[rows->nodes[role]];
            fields[2 * role] = node->start;
            fields[2 * role + 1] = MAX(node->end, 1);
        }
    }
}

/* Of two fields, a separator after the last cannot be a sign that they have shifted. */
static Fault check_width(const Layout *layout, const char *base, const Cut *cuts, size_t *width) {
    if (*width > layout->width && layout->width == 2 && !layout->extra_is_fine &&
        line_is_empty(layout->dialect, (Text){base + cuts[2], cuts[*width] - cuts[2] - 1}))
        *width = 2;
    if (!layout->extra_is_fine)
        return *width < layout->width   ? FAULT_FEW_FIELDS
               : *width > layout->width ? FAULT_MANY_FIELDS
                                        : FAULT_NONE;
    return *width < layout->least_width ? FAULT_FEW_FIELDS : FAULT_NONE;
}

static void pack(Rows *rows, Extent extent) {
    const Layout *const layout = rows->layout;
    start_packing(rows, extent.records);
    for (const Cut *cuts = rows->split.items, *end; cuts < rows->split.items + extent.fields;
         cuts = end) {
        for (end = cuts + 1; rows->base[*end - 1] != '\n';)
            end++;
        size_t width = (size_t)(end - cuts);
        const Text line = {rows->base + *cuts, *end - *cuts - 1};
        const Fault fault = check_width(layout, rows->base, cuts, &width);
        if (may_be_skipped(layout, line.bytes[0]) &&
            is_skipped(layout, line, width == layout->width)) {
            rows->gap_digest += hash_word(rows->given + rows->count + rows->gaps++);
            continue;
        }
        Cut *const fields = pack_row(rows, *cuts, *end, fault);
        for (size_t role = 0; !fault && role < layout->picks.count; role++) {
            const ptrdiff_t index = layout->picks.items[role].index;
            memcpy(&fields[2 * role], (index < 0 ? cuts + width : cuts) + index, 2 * sizeof(Cut));
        }
    }
}

/* Whether every record has the usual width, so that the cuts serve as they are. */
static bool is_regular(const Rows *rows, Extent extent) {
    const Layout *const layout = rows->layout;
    const Cut *const cuts = rows->split.items;
    if (extent.fields != extent.records * layout->width)
        return false;
    UNROLL for (size_t record = 1; record < extent.records; record++) {
        if (RARELY(rows->base[(size_t)cuts[record * layout->width] - 1] != '\n'))
            return false;
    }

    /* An empty row would put two files out of step. Elsewhere it is found as a missing truth. */
    const size_t checked = layout->part == PART_WHOLE ? 0 : extent.records;
    UNROLL for (size_t record = 0; record < checked; record++) {
        if (RARELY(may_be_skipped(layout, rows->base[cuts[record * layout->width]])))
            return false;
    }
    return true;
}

static void fill_from_fields(Rows *rows) {
    const Layout *const layout = rows->layout;
    const Text rest = text_after(rows->text, rows->next);
    Extent extent = {0};
    if (!layout->dialect.counted)
        extent = kernel->split(layout->dialect, rest, (Extent){batch_fields(layout), BATCH_ROWS},
                               rows->split.items);
    if (!extent.records) {
        split_record(layout->dialect, rest, true, &rows->split);
        extent = (Extent){rows->split.count - 1, 1};
    }
    rows->base = rest.bytes;
    rows->next += rows->split.items[extent.fields];
    if (is_regular(rows, extent)) {
        rows->count = extent.records;
        rows->cuts = rows->split.items;
        rows->stride = layout->width;
        rows->faults = NULL;
    } else {
        pack(rows, extent);
    }
}

bool rows_fill(Rows *rows) {
    while (!rows->count && rows->next < rows->text.size)
        (rows->layout->dialect.syntax == SYNTAX_JSON ? fill_from_json : fill_from_fields)(rows);
    return rows->count;
}

void rows_consume(Rows *rows, size_t count) {
    rows->given += count;
    rows->count -= count;
    rows->cuts += count * rows->stride;
    if (rows->faults)
        rows->faults += count;
}

Column rows_column(const Rows *rows, size_t role) {
    const ptrdiff_t index = rows->layout->picks.items[role].index;
    const Cut *const starts = rows->faults ? rows->cuts + LINE_CUTS + 2 * role
                                           : rows->cuts + (index < 0 ? rows->stride : 0) + index;
    return (Column){rows->base, starts, starts + 1, rows->stride};
}

Text rows_line(const Rows *rows, size_t row) {
    const Cut *const ends = rows->cuts + (rows->faults ? 1 : rows->stride);
    return column_field((Column){rows->base, rows->cuts, ends, rows->stride}, row);
}
