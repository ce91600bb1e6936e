/* Delimited text. A kernel splits the records, and the general code those that it will not. */
#include "scan/kernel.h"
#include "scan/syntax.h"

static void read_delimited(Sample *sample, Text rest) {
    Cuts cuts = {};
    size_t widths[OPENING_LINES], count = 0;
    for (Text record; sample->line_count < OPENING_LINES &&
                      (record = sample_next_record(sample->dialect, &rest, &cuts)).bytes;) {
        SampleLine *const line = sample_add_line(sample, record, cuts.count - 1);
        for (size_t i = 0; i < line->count; i++)
            sample_set_field(sample, line, i, cut_field(record.bytes, &cuts, i));
        if (record.bytes[0] != '#')
            widths[count++] = line->count;
    }
    for (bool only_hashes = !count; only_hashes && count < sample->line_count; count++)
        widths[count] = sample->lines[count].count;
    sample->width = sample_usual_width(widths, count);
    release(cuts.items);
}

static size_t most_fields(const Layout *layout) {
    return ROWS_FIELDS + FEWEST_ROWS * MIN(layout->width, ROWS_FIELDS);
}

static void open_table(Rows *rows) {
    Cuts *const split = rows->parser = allocate(1, sizeof *split);
    split->items =
        reserve(nullptr, &split->capacity, most_fields(rows->layout) + 2 * STEP, sizeof(Cut));
}

static void close_table(Rows *rows) {
    Cuts *const split = rows->parser;
    release(split->items);
    release(split);
}

/* Of two fields, a separator after the last cannot be a sign that they have shifted. */
static Fault check_width(const Layout *layout, const char *base, const Cut *cuts, size_t *width) {
    if (*width > layout->width && layout->width == 2 && !layout->is_ragged &&
        line_is_empty(layout->dialect, (Text){base + cuts[2], cuts[*width] - cuts[2] - 1}))
        *width = 2;
    if (*width == layout->width)
        return FAULT_NONE;
    if (base[*cuts] == '#')
        return FAULT_COMMENT;
    if (*width < (layout->is_ragged ? layout->least_width : layout->width))
        return FAULT_FEW_FIELDS;
    return layout->is_ragged ? FAULT_NONE : FAULT_MANY_FIELDS;
}

/* Whether a record of several lines is rather several records, with a quote for a field. */
static bool has_lone_quote(const Layout *layout, Text record) {
    bool lone = false;
    for (Text rest = record; rest.bytes;) {
        Text line = text_cut(&rest, '\n');
        const bool is_first = line.bytes == record.bytes;
        size_t width = 0;
        if (!text_trim(line).size)
            continue;
        for (; line.bytes; width++)
            lone |=
                text_is(text_trim(text_cut(&line, layout->dialect.separator)), "\"") && is_first;
        if (!lone || width < layout->width)
            return false;
    }
    return lone;
}

static void pack(Rows *rows, const Cut *split, Extent extent) {
    const Layout *const layout = rows->layout;
    rows_begin_packing(rows, extent.records);
    for (const Cut *cuts = split, *end; cuts < split + extent.fields; cuts = end) {
        for (end = cuts + 1; rows->base[*end - 1] != '\n';)
            end++;
        size_t width = (size_t)(end - cuts);
        const Text record = {rows->base + *cuts, *end - *cuts - 1};
        const size_t inner_lines = extent.may_span_lines ? kernel->count_lines(record) : 0;
        const Fault fault = inner_lines && has_lone_quote(layout, record)
                                ? FAULT_LONE_QUOTE
                                : check_width(layout, rows->base, cuts, &width);
        Cut *const fields = rows_pack(rows, *cuts, *end, fault);
        rows->inner_lines += inner_lines;
        for (size_t i = 0; width >= layout->least_width && i < layout_field_count(layout); i++)
            memcpy(&fields[2 * i], cuts + field_position(*layout_field(layout, i), width),
                   2 * sizeof(Cut));
    }
}

/* Whether every record is one line of the usual width, so that the cuts serve as they are. */
static bool is_regular(const Rows *rows, const Cut *cuts, Extent extent) {
    const size_t width = rows->layout->width;
    if (extent.may_span_lines || extent.fields != extent.records * width)
        return false;
    UNROLL for (size_t record = 1; record < extent.records; record++) {
        if (RARELY(rows->base[(size_t)cuts[record * width] - 1] != '\n'))
            return false;
    }
    return true;
}

static void fill(Rows *rows) {
    const Layout *const layout = rows->layout;
    const Text rest = text_after(rows->text, rows->next);
    Cuts *const split = rows->parser;
    Extent extent = {};
    if (!layout->dialect.counted)
        extent = kernel->split(layout->dialect, rest, (Extent){most_fields(layout), BATCH_ROWS},
                               split->items);
    if (!extent.records) {
        split_record(layout->dialect, rest, true, split);
        extent = (Extent){split->count - 1, 1, true};
    }
    rows->base = rest.bytes;
    rows->next += split->items[extent.fields];
    if (is_regular(rows, split->items, extent)) {
        rows->count = extent.records;
        rows->cuts = split->items;
        rows->stride = layout->width;
        rows->faults = nullptr;
    } else {
        pack(rows, split->items, extent);
    }
}

static Fault check(Dialect dialect, Text raw) {
    Text text = text_trim(raw);
    return dialect.splitting == SPLIT_CSV && text_take(&text, "\"") &&
                   !memchr(text.bytes, '"', text.size)
               ? FAULT_OPEN_QUOTE
               : FAULT_NONE;
}

const Syntax TABLE_SYNTAX = {
    .name = "table",
    .sample = read_delimited,
    .open = open_table,
    .fill = fill,
    .close = close_table,
    .text = field_text,
    .check = check,
};
