/* A ready-made matrix becomes CSV: a weighted record for each cell that is not 0. The names in its
 * header tell the report which way the matrix lay. */
#include "base/number.h"
#include "scan/convert.h"
#include "scan/grid.h"
#include "scan/matrix_title.h"
#include "scan/ready_matrix.h"

#include <inttypes.h>

/* The rows or the columns of a matrix, so that one piece of code serves both. */
typedef struct {
    Texts *names;
    const double *cells;
    size_t step;
} Side;

static bool is_forced(const Conversion *conversion) {
    return text_is(conversion->reading.syntax, "matrix");
}

/* NumPy's print and repr, which no JSON looks like. */
static bool is_from_numpy(Text opening) {
    const Text line = text_cut(&opening, '\n');
    return text_starts_with(line, "array([[") ||
           (opening.bytes && text_starts_with(line, "[[") && memchr(line.bytes, ' ', line.size) &&
            memchr(line.bytes, ']', line.size) &&
            strspn(line.bytes, "[0123456789.e+- ]\r") == line.size);
}

static Verdict recognise(Conversion *conversion, Text opening, bool is_all) {
    if (is_forced(conversion))
        return VERDICT_YES;
    if (reading_asks_for_records(&conversion->reading))
        return VERDICT_NO;
    if (is_from_numpy(opening) || matrix_title_announces(opening, &conversion->reading))
        return VERDICT_YES;
    ReadyMatrix matrix = {};
    const Verdict verdict = ready_matrix_read_named(&matrix, opening, is_all, &conversion->reading);
    ready_matrix_free(&matrix);
    return verdict;
}

static double cell_at(Side side, size_t index, Side across, size_t other) {
    return side.cells[index * side.step + other * across.step];
}

static double sum_of(Side side, size_t index, Side across, size_t count) {
    double sum = 0;
    for (size_t other = 0; other < count; other++)
        sum += cell_at(side, index, across, other);
    return sum;
}

static size_t times_named(Side side, Text name) {
    size_t times = 0;
    for (size_t i = 0; i < side.names->count; i++)
        times += text_equal(side.names->items[i], name);
    return times;
}

static bool ends_in_totals(Side side, Side across) {
    const size_t last = side.names->count - 1;
    bool adds_up = last && ready_matrix_is_total(side.names->items[last]);
    for (size_t other = 0; adds_up && other < across.names->count; other++) {
        const double total = cell_at(side, last, across, other);
        adds_up = fabs(sum_of(across, other, side, last) - total) <= 1e-6 * total;
    }
    return adds_up;
}

/* A name such as "all" is a class if both sides have it and it is not their sums. */
static bool has_wrong_totals(Side side, Side across) {
    const Text last = side.names->items[side.names->count - 1];
    return ready_matrix_is_total(last) && (!text_among(last, "all") || !times_named(across, last));
}

static bool is_near(double sum, double whole) {
    return fabs(sum - whole) <= 0.025 * whole;
}

static bool each_adds_up_to(double whole, Side side, Side across) {
    for (size_t i = 0; i < side.names->count; i++) {
        const double sum = sum_of(side, i, across, across.names->count);
        if (sum > 0 && !is_near(sum, whole))
            return false;
    }
    return true;
}

/* Other fractions are weights. */
static bool holds_shares(const ReadyMatrix *matrix, Side rows, Side columns) {
    bool has_fraction = false;
    for (size_t i = 0; i < matrix->cells.count; i++)
        has_fraction |= is_fraction(matrix->cells.items[i]);
    double sum = 0;
    for (size_t i = 0; i < rows.names->count; i++)
        sum += sum_of(rows, i, columns, columns.names->count);
    bool are_shares = false;
    for (int whole = 1; has_fraction && whole <= 100; whole *= 100)
        are_shares |= is_near(sum, whole) || each_adds_up_to(whole, rows, columns) ||
                      each_adds_up_to(whole, columns, rows);
    return are_shares || matrix->has_percentages;
}

/* Takes off the totals. Returns why the rest are not counts, or null. */
static const char *check_counts(ReadyMatrix *matrix, Side rows, Side columns) {
    const bool has_total_row = !matrix->is_own && ends_in_totals(rows, columns);
    const bool has_total_column = !matrix->is_own && ends_in_totals(columns, rows);
    rows.names->count -= has_total_row;
    columns.names->count -= has_total_column;
    if (holds_shares(matrix, rows, columns))
        return "this matrix holds shares, which do not say how many records there were; give "
               "the counts, before they are normalised";
    if (!matrix->is_own && ((!has_total_row && has_wrong_totals(rows, columns)) ||
                            (!has_total_column && has_wrong_totals(columns, rows))))
        return "the totals of this matrix are not the sums of its counts; correct or remove them";
    if (matrix->is_repeated)
        return "another matrix follows this one; give each as a file of its own";
    if (matrix->rows.kind && matrix->rows.kind == matrix->columns.kind)
        return "the rows and the columns of this matrix claim the same role; name them true and "
               "pred";
    return nullptr;
}

static void add_label(Conversion *conversion, Text label, uint64_t line) {
    conversion_add_quoted(conversion, label, line);
    buffer_add_byte(conversion->out, ',');
}

static void add_records(Conversion *conversion, ReadyMatrix *matrix, Side rows, Side columns) {
    const bool is_turned = matrix->rows.kind == KEY_PREDICTION || matrix->columns.kind == KEY_TRUTH;
    const Side truths = is_turned ? columns : rows, preds = is_turned ? rows : columns;
    /* It comes last, after any class that is spelt the same. */
    Text *const last = &preds.names->items[preds.names->count - 1];
    if (text_is(*last, "(none)") && times_named(preds, *last) > times_named(truths, *last))
        last->size = 0;
    buffer_add_string(conversion->out, is_turned ? "true columns,predicted rows,count"
                                                 : "true rows,predicted columns,count");
    conversion_end_line(conversion, conversion->line);
    for (size_t truth = 0; truth < truths.names->count; truth++)
        for (size_t pred = 0; pred < preds.names->count; pred++) {
            const double count = cell_at(truths, truth, preds, pred);
            const uint64_t line =
                conversion->line + matrix->row_lines.items[is_turned ? pred : truth];
            if (count == 0)
                continue;
            add_label(conversion, truths.names->items[truth], line);
            add_label(conversion, preds.names->items[pred], line);
            buffer_printf(conversion->out, "%.17g", count);
            conversion_end_line(conversion, line);
        }
}

static Text remark_on(const ReadyMatrix *matrix, Arena *arena) {
    const char *const assumed =
        matrix->rows.kind || matrix->columns.kind
            ? ""
            : "the rows of the matrix are assumed to be the truth; --syntax matrix -f 2,1 turns it";
    if (!matrix->other_lines)
        return text_of(assumed);
    return arena_printf(arena, "skipped %zu line%s around the matrix%s%s", matrix->other_lines,
                        matrix->other_lines == 1 ? "" : "s", *assumed ? "; " : "", assumed);
}

static bool read_bare(ReadyMatrix *matrix, Text text, const Reading *reading) {
    if (!matrix_title_announces(text, reading))
        return ready_matrix_read_bare(matrix, text);
    const Text title = text_cut(&text, '\n');
    const bool found = ready_matrix_read_bare(matrix, text);
    matrix->rows.kind = matrix_title_rows(title, reading);
    matrix->other_lines = 1;
    for (size_t i = 0; i < matrix->row_lines.count; i++)
        matrix->row_lines.items[i]++;
    return found;
}

static bool has_joined_headings(Text text, const Reading *reading) {
    if (!matrix_title_announces(text, reading))
        return false;
    text_cut(&text, '\n');
    Grid grid = {text, GAPS, true};
    const size_t headings = grid_next(&grid) ? grid.cells.count : 0;
    const bool are_few = grid_next(&grid) && headings + 1 < grid.cells.count;
    grid_free(&grid);
    return are_few;
}

static size_t convert(Conversion *conversion, Text text, bool is_last) {
    if (!is_last)
        return 0;
    Reading *const reading = &conversion->reading;
    ReadyMatrix matrix = {};
    const char *trouble = "this is no matrix of counts; give a square of numbers, or rows and "
                          "columns that name the same classes";
    if (ready_matrix_read_named(&matrix, text, true, reading) == VERDICT_YES ||
        read_bare(&matrix, text, reading)) {
        const Side rows = {&matrix.rows.names, matrix.cells.items, matrix.columns.names.count},
                   columns = {&matrix.columns.names, matrix.cells.items, 1};
        trouble = check_counts(&matrix, rows, columns);
        if (!trouble)
            add_records(conversion, &matrix, rows, columns);
    } else if (has_joined_headings(text, reading)) {
        trouble = "the headings of this matrix are fewer than its columns, as when they run "
                  "together; put spaces between them";
    }
    if (trouble && text.size)
        buffer_printf(&conversion->failure, "line %" PRIu64 ": %s",
                      conversion->line + (matrix.row_lines.count ? matrix.row_lines.items[0] : 0),
                      trouble);
    reading->syntax = text_of("table");
    reading->separator = ',';
    reading->has_header = true;
    reading->lacks_header = false;
    reading->weight = text_of("count");
    if (!reading->fields[0].size)
        reading->remark = remark_on(&matrix, &conversion->arena);
    ready_matrix_free(&matrix);
    return text.size;
}

const Converter MATRIX_CONVERTER = {"matrix", recognise, convert, nullptr};
