#include "format/text_grid.h"

#include "format/escape.h"
#include "format/line_writer.h"
#include "format/parts.h"

enum { GAP = 2, PAIR_GAP = 3, QUOTE_INDENT = 4, SHORTEST_CUT = 14 };

typedef struct {
    const Table *table;
    LineWriter writer;
    Value *values;  /* of the current row */
    size_t *widths; /* of the columns */
} TextGrid;

static size_t value_width(const Value *value, int digits) {
    return is_number(value) ? value_rounded(value, digits).size : glyph_width(value->text);
}

/* A remark does not count: it is last, and no reason to cut a name. */
static size_t grid_width(const TextGrid *grid) {
    const size_t columns = grid->table->shape == SHAPE_PAIRS ? 2 : grid->table->columns;
    size_t width = 0;
    for (size_t i = 0; i < columns; i++)
        width += (i ? GAP : 0) + grid->widths[i];
    return width;
}

static bool grid_fits(const TextGrid *grid) {
    return !grid->writer.style->width || grid_width(grid) <= grid->writer.style->width;
}

static void cut_labels(TextGrid *grid) {
    while (!grid_fits(grid)) {
        size_t *widest = grid->widths;
        for (size_t i = 1; i < grid->table->key_columns; i++)
            if (grid->widths[i] > *widest)
                widest = &grid->widths[i];
        if (*widest <= SHORTEST_CUT || is_number(&grid->values[0]))
            return;
        --*widest;
    }
}

static TextGrid measure(Buffer *out, const Table *table, const Style *style) {
    TextGrid grid = {table,
                     {.out = out, .style = style},
                     row_buffer(table),
                     allocate(table->columns, sizeof *grid.widths)};
    for (size_t i = 0; parts_show_header(table, style) && i < table->columns; i++)
        grid.widths[i] = glyph_width(table->headers[i]);
    for (size_t row = table->rows; row-- > 0;) { /* to end on the first, which the header follows */
        table->fill(table, row, grid.values);
        for (size_t i = 0; i < table->columns; i++) {
            const size_t width = value_width(&grid.values[i], style->digits);
            grid.widths[i] = MAX(grid.widths[i], width);
        }
    }
    cut_labels(&grid);
    return grid;
}

static void grid_free(TextGrid *grid) {
    release(grid->values);
    release(grid->widths);
}

static void add_header(TextGrid *grid) {
    LineWriter *const writer = &grid->writer;
    line_look(writer, LOOK_BOLD);
    for (size_t i = 0; i < grid->table->columns; i++) {
        (is_number(&grid->values[i]) ? line_right : line_left)(writer, grid->table->headers[i],
                                                               grid->widths[i]);
        writer->blanks += GAP;
    }
    line_look(writer, LOOK_PLAIN);
    line_end(writer);
}

/* Where a terminal would break the line anywhere, this breaks it between clauses. */
static void add_remark(LineWriter *writer, Text remark, size_t indent) {
    for (size_t column = indent; remark.size;) {
        const Text clause = text_cut(&remark, ';');
        const size_t width = glyph_width(clause) + (remark.size > 0);
        const bool breaks =
            column > indent && writer->style->width && column + width > writer->style->width;
        if (breaks) {
            line_end(writer);
            column = writer->blanks = indent;
        }
        column += line_label(writer, breaks ? text_trim(clause) : clause, SIZE_MAX) + 1;
        if (remark.size)
            buffer_add_byte(writer->out, ';');
    }
}

static void add_row(TextGrid *grid, size_t row) {
    const Table *const table = grid->table;
    LineWriter *const writer = &grid->writer;
    const bool heated =
        writer->style->color && table->shape == SHAPE_MATRIX && row < body_rows(table);
    table->fill(table, row, grid->values);
    for (size_t i = 0; i < table->columns; i++) {
        const Value *const value = &grid->values[i];
        if (i) { /* shades meet in the middle of a gap */
            writer->blanks += GAP / 2;
            if (heated)
                line_shade(writer,
                           i < body_columns(table) ? &SHADES[heat_level(value->shade)] : nullptr);
            writer->blanks += GAP / 2;
        }
        if (is_number(value)) {
            const Numeral numeral = value_rounded(value, writer->style->digits);
            writer->blanks += grid->widths[i] - numeral.size;
            add_numeral(line_buffer(writer), numeral);
        } else if (table->shape == SHAPE_PAIRS && i) {
            add_remark(writer, value->text, grid_width(grid) + GAP);
        } else {
            line_left(writer, value->text, grid->widths[i]);
        }
    }
    line_end(writer);
}

static void add_quotes(LineWriter *writer, Quotes quotes) {
    const size_t width = writer->style->width;
    for (size_t i = 0; i < quotes.count; i++) {
        Buffer line = {};
        parts_add_quote(&line, &quotes.items[i]);
        writer->blanks = QUOTE_INDENT;
        glyph_add_visible(line_buffer(writer), text_trim(buffer_text(&line)),
                          width > QUOTE_INDENT ? width - QUOTE_INDENT : SIZE_MAX);
        line_end(writer);
        buffer_free(&line);
    }
}

static void grid_write(TextGrid *grid) {
    if (parts_show_header(grid->table, grid->writer.style))
        add_header(grid);
    for (size_t row = 0; row < grid->table->rows; row++) {
        add_row(grid, row);
        add_quotes(&grid->writer, quotes_of(grid->table, row));
    }
}

void text_grid_add(Buffer *out, const Table *table, const Style *style) {
    TextGrid grid = measure(out, table, style);
    grid_write(&grid);
    grid_free(&grid);
}

bool text_grid_fits(const Table *table, const Style *style) {
    TextGrid grid = measure(nullptr, table, style);
    const bool fits = grid_fits(&grid);
    grid_free(&grid);
    return fits;
}

void text_grid_add_dense(Buffer *out, const Table *pairs, const Style *style) {
    LineWriter writer = {.out = out, .style = style};
    Value *const values = row_buffer(pairs);
    for (size_t row = 0, column = 0; row < pairs->rows; row++) {
        pairs->fill(pairs, row, values);
        const Numeral numeral = value_rounded(&values[1], style->digits);
        const size_t width = glyph_width(values[0].text) + 1 + numeral.size;
        if (column && column + width > style->width) {
            line_end(&writer);
            column = 0;
        }
        line_label(&writer, values[0].text, SIZE_MAX);
        buffer_printf(out, " %s", numeral.string);
        writer.blanks = PAIR_GAP;
        column += width + PAIR_GAP;
    }
    line_end(&writer);
    release(values);
}

static bool add_grid_if_it_fits(Buffer *out, const Table *table, const Style *style) {
    TextGrid grid = measure(out, table, style);
    const bool fits = grid_fits(&grid);
    if (fits)
        grid_write(&grid);
    grid_free(&grid);
    return fits;
}

/* Some rows of a matrix. */
typedef struct {
    const Table *matrix;
    size_t *rows;
} Selection;

static void fill_selected(const Table *table, size_t row, Value *values) {
    const Selection *const selection = table->source;
    selection->matrix->fill(selection->matrix, selection->rows[row], values);
}

/* A label that is never true has a row of zeros, which says nothing. */
static bool add_grid_of_truths(Buffer *out, const Table *matrix, const Style *style) {
    const Selection selection = {matrix, allocate(matrix->rows, sizeof(size_t))};
    Table table = *matrix;
    table.fill = fill_selected;
    table.source = &selection;
    table.rows = 0;
    Value *const values = row_buffer(matrix);
    for (size_t row = 0; row < matrix->rows; row++) {
        matrix->fill(matrix, row, values);
        if (row >= body_rows(matrix) || values[matrix->columns - 1].number != 0)
            selection.rows[table.rows++] = row;
    }
    const bool fits = add_grid_if_it_fits(out, &table, style);
    release(values);
    release(selection.rows);
    return fits;
}

/* A matrix whose rows are labelled "#1 cat", so that "#1" can head the column. */
typedef struct {
    const Table *matrix;
    Text *labels;
} Numbered;

static void fill_numbered(const Table *table, size_t row, Value *values) {
    const Numbered *const numbered = table->source;
    numbered->matrix->fill(numbered->matrix, row, values);
    if (row < body_rows(table))
        values[0].text = numbered->labels[row];
}

static bool add_numbered_grid(Buffer *out, const Table *matrix, const Style *style) {
    const size_t classes = MIN(body_rows(matrix), body_columns(matrix) - 1);
    Arena arena = {};
    Text *const headers = arena_allocate(&arena, matrix->columns, sizeof *headers);
    const Numbered numbered = {matrix, arena_allocate(&arena, matrix->rows, sizeof(Text))};
    memcpy(headers, matrix->headers, matrix->columns * sizeof *headers);
    for (size_t i = 1; i <= classes; i++) {
        Buffer label = {};
        buffer_printf(&label, "#%-*zu ", numeral_whole(classes).size, i);
        buffer_add(&label, headers[i]);
        numbered.labels[i - 1] = arena_copy(&arena, buffer_text(&label));
        headers[i] = arena_printf(&arena, "#%zu", i);
        buffer_free(&label);
    }
    Table table = *matrix;
    table.headers = headers;
    table.fill = fill_numbered;
    table.source = &numbered;
    const bool fits = add_grid_if_it_fits(out, &table, style);
    arena_free(&arena);
    return fits;
}

bool text_grid_add_matrix(Buffer *out, const Table *matrix, const Style *style) {
    if (style->width && matrix->columns * (GAP + 1) > style->width)
        return false; /* without measuring what may be millions of cells */
    return add_grid_of_truths(out, matrix, style) || add_numbered_grid(out, matrix, style);
}
