/* The matrix view: rows are truth, and columns are predictions. */
#include "report/section.h"

/* Every group has the columns of the whole, so that their rows can share one header. */
typedef struct {
    const Result *result;
    Normalize normalize;
    size_t height, width;
    double whole;    /* what the totals add up to */
    double spurious; /* the total of the row for no truth */
    size_t *entries; /* of each column, or NO_ENTRY */
    double *totals;  /* of each column */
} MatrixRows;

static Value cell_value(const MatrixRows *matrix, double count, double row_total,
                        double column_total) {
    const double wholes[] = {[NORMALIZE_NOT] = 1,
                             [NORMALIZE_TRUE] = row_total,
                             [NORMALIZE_PRED] = column_total,
                             [NORMALIZE_ALL] = matrix->whole};
    return matrix->normalize ? number_value(VALUE_REAL, count / wholes[matrix->normalize])
                             : number_value(VALUE_COUNT, count);
}

/* Shares of rows add up across only, so their totals are the counts that they are shares of. */
static Value total_value(const MatrixRows *matrix, double count) {
    return matrix->normalize == NORMALIZE_ALL ? cell_value(matrix, count, 0, 0)
                                              : number_value(VALUE_COUNT, count);
}

static double row_total(const MatrixRows *matrix, size_t row) {
    const Result *const result = matrix->result;
    return row < result->count    ? result->entries[row].support
           : row < matrix->height ? matrix->spurious
                                  : matrix->whole;
}

static Text row_name(const Table *table, size_t row) {
    const MatrixRows *const matrix = table->source;
    if (row == matrix->height)
        return text_of(layout_of(matrix->result)->column_sum);
    return table->footer_rows ? table->headers[1 + row] : result_class_name(matrix->result, row);
}

static void fill(const Table *table, size_t row, Value *values) {
    const MatrixRows *const matrix = table->source;
    const Result *const result = matrix->result;
    const bool is_total = row == matrix->height;
    const double support = row_total(matrix, row);
    *values++ = text_value(row_name(table, row));
    for (size_t column = 0; column < matrix->width; column++) {
        if (is_total) {
            values[column] = total_value(matrix, matrix->totals[column]);
            continue;
        }
        const double count = result_cell(result, row, matrix->entries[column]);
        values[column] = cell_value(matrix, count, support, matrix->totals[column]);
        values[column].shade = count > 0 ? count / support : 0;
    }
    /* Margins of different names have no common total. */
    const ReportLayout *const layout = layout_of(result);
    const bool is_blank = is_total && strcmp(layout->row_sum, layout->column_sum) != 0;
    if (table->footer_columns)
        values[matrix->width] = is_blank ? (Value){} : total_value(matrix, support);
}

/* The columns must be the result's own entries. */
static void visit_cells(const Table *table, CellVisitor *visit, void *context) {
    const MatrixRows *const matrix = table->source;
    const Cell *cell;
    for (CellWalk walk = {}; (cell = matrix_next(matrix->result->matrix, &walk));) {
        const double support = row_total(matrix, cell->row);
        Value value = cell_value(matrix, cell->weight, support, matrix->totals[cell->column]);
        value.shade = cell->weight / support;
        visit(context, cell->row, cell->column, &value);
    }
}

static Text caption_for(SectionBuilder *section) {
    static const char *const SHARES[] = {"", "shares of each true class",
                                         "shares of each predicted class", "shares of all records"};
    const char *const shares = SHARES[section->options->normalize];
    if (isnan(section->result->threshold))
        return text_of(shares);
    const double slack = section->result->slack;
    return arena_printf(section->arena, "%s%sat threshold %s%s%s", shares, *shares ? ", " : "",
                        numeral_exact(section->result->threshold).string,
                        slack > 0 ? ", each count within " : "",
                        slack > 0 ? section_count(section, slack).string : "");
}

/* The weights of the row and the column for "(none)". */
typedef struct {
    double spurious, missed;
} Unmatched;

static Unmatched unmatched_in(const Result *result) {
    if (layout_is_plain(result))
        return (Unmatched){0, result->unanswered};
    Unmatched sums = {};
    for (size_t i = 0; result->matrix && i < result->count; i++) {
        sums.spurious += result_cell(result, result->count, i);
        sums.missed += result_cell(result, i, result->count);
    }
    return sums;
}

static double whole_of(const Result *result, Unmatched unmatched) {
    if (!layout_of(result)->has_spurious)
        return result->records;
    double whole = unmatched.spurious;
    for (size_t i = 0; i < result->count; i++)
        whole += result->entries[i].support;
    return whole;
}

void view_add_matrix(SectionBuilder *section) {
    const Result *const result = section->result;
    const bool is_visited =
        section_wants_pictures(section) || section->options->audience == FOR_MONITOR;
    const Result *const all = is_visited ? result : &section->evaluation->all;
    MatrixRows *const matrix = arena_allocate(section->arena, 1, sizeof *matrix);
    const ReportLayout *const layout = layout_of(result);
    const Unmatched unmatched = unmatched_in(result), in_all = unmatched_in(all);
    const bool has_row = layout->has_spurious || in_all.spurious > 0;
    const size_t height = result->count + has_row,
                 width = all->count + (has_row || in_all.missed > 0),
                 footers = section_is_for_people(section);
    *matrix = (MatrixRows){result,
                           section->options->normalize,
                           height,
                           width,
                           whole_of(result, unmatched),
                           unmatched.spurious,
                           arena_allocate(section->arena, width, sizeof(size_t)),
                           arena_allocate(section->arena, width, sizeof(double))};
    Text *const headers = arena_allocate(section->arena, width + 2, sizeof *headers);
    headers[0] = text_of(section_wants_pictures(section) ? "true \\ pred" : "true/pred");
    headers[width + 1] = text_of(layout->row_sum);
    const Text margins = arena_printf(section->arena, "%s %s", layout->row_sum, layout->column_sum);
    for (size_t column = 0; column < width; column++) {
        const size_t entry =
            column < all->count ? result_find(result, all->entries[column].class) : result->count;
        const Outcomes outcomes =
            result_outcomes(result, entry == result->count ? NO_ENTRY : entry);
        headers[column + 1] = section_label(section, result_class_name(all, column), margins.bytes);
        matrix->entries[column] = entry;
        matrix->totals[column] =
            entry == result->count ? unmatched.missed : outcomes.tp + outcomes.fp;
    }
    APPEND(section->tables) = (Table){
        .name = VIEWS[VIEW_MATRIX].name,
        .caption = section_wants_pictures(section) ? caption_for(section) : text_of(""),
        .postscript = text_of(footers && layout->cell ? layout->cell : ""),
        .shape = SHAPE_MATRIX,
        .headers = headers,
        .columns = 1 + width + footers,
        .rows = height + footers,
        .key_columns = 1,
        .footer_columns = footers,
        .footer_rows = footers,
        .fill = fill,
        .source = matrix,
        .visit_cells = is_visited ? visit_cells : nullptr,
    };
}
