/* The views that list cells of the matrix: all of them, and the largest confusions. */
#include "metric/statistics.h"
#include "report/draft.h"
#include "report/quotes.h"

enum { FEW_CONFUSIONS = 5, SOME_CONFUSIONS = 10, MANY_CONFUSIONS = 20, SLACK = 1024 };

typedef struct {
    const Result *result;
    const Cell *cells;
    bool for_people;
} Listing;

typedef LIST(Keyed) Picked;

static uint64_t place_of(const Result *result, Cell cell) {
    return (uint64_t)cell.row * (result->count + 1) + cell.column;
}

/* Keyed by place, sorted by it, and then if `by_size` by falling weight. */
static void arrange(Picked *picked, bool by_size, size_t most) {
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

/* Lists the first `most` cells, and returns how many there are in all. */
static size_t list_cells(Draft *draft, Table *table, bool confusions, size_t most) {
    const Result *const result = draft->result;
    Picked picked = {0};
    size_t total = 0;
    double least = 0;
    const Cell *cell;
    for (CellWalk walk = {0}; (cell = result_next_cell(result, &walk));) {
        if (confusions && cell->row == cell->column)
            continue;
        total++;
        if (cell->weight < least)
            continue;
        APPEND(picked) = (Keyed){place_of(result, *cell), cell->weight};
        if (picked.count > SLACK && (picked.count - SLACK) / 2 > most) {
            arrange(&picked, confusions, most);
            least = confusions ? picked.items[most - 1].value : 0;
        }
    }
    if (picked.count)
        arrange(&picked, confusions, most);

    Cell *const cells = arena_allocate(draft->arena, picked.count, sizeof *cells);
    for (size_t i = 0; i < picked.count; i++)
        cells[i] = (Cell){(Id)(picked.items[i].key / (result->count + 1)),
                          (Id)(picked.items[i].key % (result->count + 1)), picked.items[i].value};
    Listing *const listing = arena_allocate(draft->arena, 1, sizeof *listing);
    *listing = (Listing){result, cells, is_for_people(draft)};
    table->source = listing;
    table->rows = picked.count;
    table->key_columns = 2;
    table->quotes = confusions ? quotes_for(draft, cells, picked.count) : NULL;
    release(picked.items);
    return total;
}

static void fill_cell(const Table *table, size_t row, Value *values) {
    const Listing *const listing = table->source;
    const Cell cell = listing->cells[row];
    values[0] = text_value(entry_name(listing->result, cell.row));
    values[1] = text_value(entry_name(listing->result, cell.column));
    values[2] = number_value(VALUE_COUNT, cell.weight);
}

void add_cells(Draft *draft) {
    Table *const table = draft_table(draft, VIEWS[VIEW_CELLS].name, "true,pred,count", NULL);
    table->fill = fill_cell;
    list_cells(draft, table, false, draft->options->top ? draft->options->top : SIZE_MAX);
}

/* 1 or 0, or NaN where there can be no test. The normal test rejects more readily than the exact
 * one, so it cheaply clears most cells. */
static double is_one_way(const Study *study, double count, double reverse) {
    if (isnan(study->z + reverse))
        return NAN;
    const double excess = count - reverse;
    return excess > 0 && excess * excess > 0.5 * study->z * study->z * (count + reverse) &&
           sign_test(count, reverse) < 1 - study->settings->confidence;
}

static void fill_confusion(const Table *table, size_t row, Value *values) {
    const Listing *const listing = table->source;
    const Result *const result = listing->result;
    const Cell cell = listing->cells[row];
    const double reverse =
        cell.column < result->count ? result_cell(result, cell.column, cell.row) : NAN;
    const double one_way = is_one_way(result->study, cell.weight, reverse);
    fill_cell(table, row, values);
    values[3] = number_value(VALUE_REAL, cell.weight / result->entries[cell.row].support);
    values[4] = number_value(VALUE_COUNT, reverse);
    values[5] = listing->for_people ? text_value(text_of(one_way == 1 ? "yes" : ""))
                                    : number_value(VALUE_COUNT, one_way);
}

void add_confusions(Draft *draft) {
    size_t most = is_for_people(draft) ? MANY_CONFUSIONS : SIZE_MAX;
    if (draft->is_default)
        most =
            draft->result->study->all.count > MOST_CLASSES_SHOWN ? SOME_CONFUSIONS : FEW_CONFUSIONS;
    Table *const table = draft_table(draft, VIEWS[VIEW_CONFUSIONS].name,
                                     "true,pred,count,share,reverse,one_way", NULL);
    table->fill = fill_confusion;
    const size_t total =
        list_cells(draft, table, true, draft->options->top ? draft->options->top : most);
    if (is_for_people(draft) && table->rows < total)
        table->caption =
            arena_printf(draft->arena, "the largest %zu of %zu confusions%s", table->rows, total,
                         draft->is_default ? "" : "; --top sets how many");
    if (is_for_people(draft) && draft->is_default && !total)
        draft->tables.count--;
}
