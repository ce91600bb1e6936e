#include "report/draft.h"

#include "base/number.h"

static size_t count_names(const char *names) {
    size_t count = *names != '\0';
    for (; *names; names++)
        count += *names == ',';
    return count;
}

Table *draft_table(Draft *draft, const char *name, const char *headers, const Queries *queries) {
    const size_t given = count_names(headers), columns = given + (queries ? queries->count : 0);
    Text *const texts = arena_allocate(draft->arena, columns, sizeof *texts);
    Text rest = text_of(headers);
    for (size_t i = 0; i < columns; i++)
        texts[i] = i < given ? text_cut(&rest, ',') : queries->items[i - given].name;
    APPEND(draft->tables) =
        (Table){.name = name, .headers = texts, .columns = columns, .key_columns = given > 0};
    return &draft->tables.items[draft->tables.count - 1];
}

typedef struct {
    Value *values;
} Stored;

static void copy_row(const Table *table, size_t row, Value *values) {
    const Stored *const stored = table->source;
    memcpy(values, stored->values + row * table->columns, table->columns * sizeof *values);
}

void table_reserve(Draft *draft, Table *table, size_t most) {
    Stored *const stored = arena_allocate(draft->arena, 1, sizeof *stored);
    stored->values = arena_allocate(draft->arena, most * table->columns, sizeof(Value));
    table->source = stored;
    table->fill = copy_row;
}

Value *table_add_row(Table *table) {
    const Stored *const stored = table->source;
    return stored->values + table->rows++ * table->columns;
}

Queries draft_queries(Draft *draft, const char *names) {
    Queries queries = {.count = count_names(names)};
    queries.items = arena_allocate(draft->arena, queries.count, sizeof *queries.items);
    Text rest = text_of(names);
    for (size_t i = 0; i < queries.count; i++)
        query_parse(&queries.items[i], text_cut(&rest, ','));
    return queries;
}

Queries draft_columns(Draft *draft, const char *usual) {
    return draft->options->columns.count ? draft->options->columns : draft_queries(draft, usual);
}

Value metric_value(const Query *query, double number) {
    const Unit unit = query->metric->unit;
    return number_value(unit == UNIT_COUNT   ? VALUE_COUNT
                        : unit == UNIT_SCORE ? VALUE_EXACT
                                             : VALUE_REAL,
                        number);
}

Value result_value(const Query *query, const Result *result) {
    return metric_value(query, query_value(query, result));
}

Text entry_name(const Result *result, size_t entry) {
    return class_name(&result->study->classes,
                      entry < result->count ? result->entries[entry].class : CLASS_NONE);
}

Numeral draft_real(const Draft *draft, double number) {
    return isnan(number) ? (Numeral){"-", 1} : numeral_fixed(number, draft->options->digits);
}

Numeral draft_count(const Draft *draft, double number) {
    return is_fraction(number) ? draft_real(draft, number) : numeral_exact(number);
}

uint64_t worst_first(const Query *query, double number, bool reversed) {
    const uint64_t key =
        isnan(number) ? 0 : key_of(query->metric->better == BETTER_HIGHER ? number : -number);
    return reversed ? ~key : key;
}

Text group_name(const Result *result) {
    return result->group.size ? result->group : text_of("(none)");
}

double draft_figure(const Draft *draft, const char *name) {
    const Query query = query_named(name);
    return query_value(&query, draft->result);
}
