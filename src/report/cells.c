/* The views that list cells of the matrix: all of them, and the largest confusions. */
#include "metric/statistics.h"
#include "report/quotes.h"
#include "report/section.h"

enum { FEW_CONFUSIONS = 5, SOME_CONFUSIONS = 10, MANY_CONFUSIONS = 20, SLACK = 1024 };

typedef struct {
    const Result *result;
    const Cell *cells;
    bool for_people;
} CellRows;

typedef LIST(Keyed) KeyedCells;

static uint64_t place_of(const Result *result, Cell cell) {
    return (uint64_t)cell.row * (result->count + 1) + cell.column;
}

/* Keyed by place, sorted by it, and then if `by_size` by falling weight. */
static void arrange(KeyedCells *picked, bool by_size, size_t most) {
    sort_keyed(picked->items, picked->count);
    for (int pass = 0; by_size && pass < 2; pass++) {
        for (Keyed *item = picked->items; item < picked->items + picked->count; item++)
            *item = pass ? (Keyed){(uint64_t)item->value, number_of(~item->key)}
                         : (Keyed){~key_of(item->value), (double)item->key};
        if (!pass)
            sort_keyed(picked->items, picked->count);
    }
    picked->count = MIN(picked->count, most);
}

static bool is_before(Keyed a, Keyed b) {
    return a.value > b.value || (a.value == b.value && a.key < b.key);
}

/* Replies that gave no answer are worth quoting, however few they are. */
static void include_unanswered(KeyedCells *picked, const Result *result, Keyed largest) {
    for (size_t i = 0; i < picked->count; i++)
        if (picked->items[i].key % (result->count + 1) == result->count)
            return;
    if (largest.value > 0)
        APPEND(*picked) = largest;
}

/* Lists the first `most` cells, and returns how many there are in all. */
static size_t list_cells(SectionBuilder *section, Table *table, bool confusions, size_t most) {
    const Result *const result = section->result;
    KeyedCells picked = {};
    size_t total = 0;
    double least = 0;
    Keyed unanswered = {}; /* the largest cell with no prediction */
    const Cell *cell;
    for (CellWalk walk = {}; (cell = matrix_next(result->matrix, &walk));) {
        if (confusions && cell->row == cell->column)
            continue;
        total++;
        const Keyed keyed = {place_of(result, *cell), cell->weight};
        if (cell->column == result->count && is_before(keyed, unanswered))
            unanswered = keyed;
        if (cell->weight < least)
            continue;
        APPEND(picked) = keyed;
        if (picked.count > SLACK && (picked.count - SLACK) / 2 > most) {
            arrange(&picked, confusions, most);
            least = confusions ? picked.items[most - 1].value : 0;
        }
    }
    if (picked.count)
        arrange(&picked, confusions, most);
    if (confusions && result->context->examples_wanted && !section->options->top)
        include_unanswered(&picked, result, unanswered);

    Cell *const cells = arena_allocate(section->arena, picked.count, sizeof *cells);
    for (size_t i = 0; i < picked.count; i++)
        cells[i] = (Cell){(Id)(picked.items[i].key / (result->count + 1)),
                          (Id)(picked.items[i].key % (result->count + 1)), picked.items[i].value};
    CellRows *const rows = arena_allocate(section->arena, 1, sizeof *rows);
    *rows = (CellRows){result, cells, section_is_for_people(section)};
    table->source = rows;
    table->rows = picked.count;
    table->key_columns = 2;
    table->quotes = confusions ? quotes_for(section, cells, picked.count) : nullptr;
    release(picked.items);
    return total;
}

static void fill_cell(const Table *table, size_t row, Value *values) {
    const CellRows *const rows = table->source;
    const Cell cell = rows->cells[row];
    values[0] = text_value(result_class_name(rows->result, cell.row));
    values[1] = text_value(result_class_name(rows->result, cell.column));
    values[2] = number_value(VALUE_COUNT, cell.weight);
}

/* A default report that has a matrix explains them there. */
static void explain_cells(const SectionBuilder *section, Table *table) {
    const ReportLayout *const layout = layout_of(section->result);
    if (layout->cell && section_is_for_people(section) &&
        !(section->is_default && layout->shows_matrix))
        table->postscript = text_of(layout->cell);
}

void view_add_cells(SectionBuilder *section) {
    Table *const table = section_table(section, VIEWS[VIEW_CELLS].name, "true,pred,count", nullptr);
    table->fill = fill_cell;
    list_cells(section, table, false, section->options->top ? section->options->top : SIZE_MAX);
    explain_cells(section, table);
}

/* 1 or 0, or NaN where there can be no test. The normal test rejects more readily than the exact
 * one, so it cheaply clears most cells. */
static double is_one_way(const ResultContext *context, double count, double reverse) {
    if (isnan(context->z + reverse))
        return NAN;
    const double excess = count - reverse;
    return excess > 0 && excess * excess > 0.5 * context->z * context->z * (count + reverse) &&
           sign_test(count, reverse) < 1 - context->options->confidence;
}

static void fill_confusion(const Table *table, size_t row, Value *values) {
    const CellRows *const rows = table->source;
    const Result *const result = rows->result;
    const Cell cell = rows->cells[row];
    const bool has_truth = cell.row < result->count;
    const double reverse =
        has_truth && cell.column < result->count ? result_cell(result, cell.column, cell.row) : NAN;
    const double one_way = is_one_way(result->context, cell.weight, reverse);
    fill_cell(table, row, values);
    values[3] =
        number_value(VALUE_REAL, has_truth ? cell.weight / result->entries[cell.row].support : NAN);
    values[4] = number_value(VALUE_COUNT, reverse);
    values[5] = rows->for_people ? text_value(text_of(one_way == 1 ? "yes" : ""))
                                 : number_value(VALUE_COUNT, one_way);
}

void view_add_confusions(SectionBuilder *section) {
    size_t most = section_is_for_people(section) ? MANY_CONFUSIONS : SIZE_MAX;
    if (section->is_default)
        most =
            section->evaluation->all.count > MOST_CLASSES_SHOWN ? SOME_CONFUSIONS : FEW_CONFUSIONS;
    Table *const table = section_table(section, VIEWS[VIEW_CONFUSIONS].name,
                                       "true,pred,count,share,reverse,one_way", nullptr);
    table->fill = fill_confusion;
    const size_t total =
        list_cells(section, table, true, section->options->top ? section->options->top : most);
    if (section_is_for_people(section) && table->rows < total)
        table->caption =
            arena_printf(section->arena, "the largest %zu of %zu confusions%s", table->rows, total,
                         section->is_default ? "" : "; --top sets how many");
    table->listed_among = total;
    table->listing = text_of("confusions, the largest");
    explain_cells(section, table);
    if (section_is_for_people(section) && section->is_default && !total)
        section->tables.count--;
}
