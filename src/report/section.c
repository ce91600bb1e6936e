#include "report/section.h"

#include "base/number.h"
#include "metric/bounds.h"

static size_t count_names(const char *names) {
    size_t count = *names != '\0';
    for (; *names; names++)
        count += *names == ',';
    return count;
}

Table *section_table(SectionBuilder *section, const char *name, const char *headers,
                     const Queries *queries) {
    const size_t given = count_names(headers), columns = given + (queries ? queries->count : 0);
    Text *const texts = arena_allocate(section->arena, columns, sizeof *texts);
    Text rest = text_of(headers);
    for (size_t i = 0; i < columns; i++)
        texts[i] = i < given ? text_cut(&rest, ',') : queries->items[i - given].name;
    APPEND(section->tables) =
        (Table){.name = name, .headers = texts, .columns = columns, .key_columns = given > 0};
    return &section->tables.items[section->tables.count - 1];
}

void section_add_slack(SectionBuilder *section, Table *table) {
    Text *const headers = arena_allocate(section->arena, table->columns + 1, sizeof *headers);
    memcpy(headers, table->headers, table->columns * sizeof *headers);
    headers[table->columns++] = text_of("slack");
    table->headers = headers;
    if (section_is_for_people(section))
        table->postscript =
            arena_printf(section->arena, "%s%sslack: how many records each count may be off by",
                         table->postscript.size ? table->postscript.bytes : "",
                         table->postscript.size ? "; " : "");
}

/* Programs read the tables of all groups as one. */
void section_add_slack_of_steps(SectionBuilder *section, Table *table, const CurvePoint *steps) {
    const bool is_joined =
        section->result != &section->evaluation->all && !section_is_for_people(section);
    if (is_joined ? section->result->context->has_slack_in_groups
                  : bounds_have_slack(steps, table->rows))
        section_add_slack(section, table);
}

typedef struct {
    Value *values;
} StoredRows;

static void copy_row(const Table *table, size_t row, Value *values) {
    const StoredRows *const stored = table->source;
    memcpy(values, stored->values + row * table->columns, table->columns * sizeof *values);
}

void section_reserve_rows(SectionBuilder *section, Table *table, size_t most) {
    StoredRows *const stored = arena_allocate(section->arena, 1, sizeof *stored);
    stored->values = arena_allocate(section->arena, most * table->columns, sizeof(Value));
    table->source = stored;
    table->fill = copy_row;
}

Value *section_add_row(Table *table) {
    const StoredRows *const stored = table->source;
    return stored->values + table->rows++ * table->columns;
}

Queries section_queries(SectionBuilder *section, const char *names) {
    Queries queries = {.count = count_names(names)};
    queries.items = arena_allocate(section->arena, queries.count, sizeof *queries.items);
    Text rest = text_of(names);
    for (size_t i = 0; i < queries.count; i++)
        query_parse(&queries.items[i], text_cut(&rest, ','));
    return queries;
}

void section_add_names(Buffer *names, bool wanted, const char *more) {
    if (wanted)
        buffer_printf(names, "%s%s", names->size ? "," : "", more);
}

Queries section_take_names(SectionBuilder *section, Buffer *names) {
    const Text kept = arena_copy(section->arena, buffer_text(names));
    buffer_free(names);
    return section_queries(section, kept.bytes);
}

Queries section_columns(SectionBuilder *section, const char *usual) {
    return section->options->columns.count ? section->options->columns
                                           : section_queries(section, usual);
}

static bool is_p(const Query *query) {
    const char *const ending = strrchr(query->metric->name, '_');
    return query->bound == BOUND_P ||
           (ending && strcmp(ending, "_p") == 0 && query->subject != SUBJECT_DELTA);
}

Value section_value(const Query *query, double number) {
    if (is_p(query) && !query->across)
        return number_value(VALUE_P, number);
    const bool is_derived =
        query->bound || query->across == ACROSS_MEAN || query->across == ACROSS_SD;
    const MetricUnit unit = is_derived ? UNIT_REAL : query->metric->unit;
    return number_value(unit == UNIT_COUNT   ? VALUE_COUNT
                        : unit == UNIT_SCORE ? VALUE_EXACT
                                             : VALUE_REAL,
                        number);
}

Value section_measure(const Query *query, const Result *result) {
    return section_value(query, query_value(query, result));
}

Text section_label(const SectionBuilder *section, Text label, const char *names) {
    return section_is_for_people(section) ? classes_keep_apart(section->arena, label, names)
                                          : label;
}

Numeral section_real(const SectionBuilder *section, double number) {
    return isnan(number) ? (Numeral){"-", 1} : numeral_fixed(number, section->options->digits);
}

Numeral section_count(const SectionBuilder *section, double number) {
    return is_fraction(number) ? section_real(section, number) : numeral_exact(number);
}

double section_figure(const SectionBuilder *section, const char *name) {
    const Query query = query_named(name);
    return query_value(&query, section->result);
}
