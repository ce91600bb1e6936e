/* The prometheus format, in the text exposition format: every number as a gauge, and those that
 * only grow as counters too. A metric's lines must be together, so this first finds where each
 * metric's numbers are, and then writes them. */
#include "base/dictionary.h"
#include "base/sort.h"
#include "format/escape.h"
#include "format/prometheus_help.h"
#include "format/prometheus_keys.h"
#include "format/value.h"
#include "format/writers.h"

#include <math.h>

/* A table of rows, worked out once for all of its columns' metrics. */
typedef struct {
    Text *labels;    /* of each row, which has at least one key */
    double *numbers; /* by column, then row */
} RowSamples;

/* Some samples of a metric: a row of pairs, a column of rows, or the cells of a matrix. */
typedef struct {
    const Table *table;
    size_t index; /* of that row, or of that column in `by_row` */
    RowSamples by_row;
    Text labels; /* that all share */
} SampleSet;

/* The samples of one name. */
typedef struct {
    Text help;
    bool has_counter;
    LIST(SampleSet) sets;
} Family;

typedef struct {
    const Document *document;
    Text report; /* the label of that name, or empty */
    const Text *key_labels;
    Dictionary names;      /* of metrics */
    LIST(Family) families; /* by the id of a name */
    Dictionary starts;     /* names with labels, so that what was asked for twice is written once */
    Arena arena;
} Exposition;

static void add_string(Buffer *out, Text text) {
    static Escapes LABEL = {['\\'] = "\\\\", ['"'] = "\\\"", ['\n'] = "\\n"};
    escape_add_quoted(out, text, LABEL, false);
}

/* In a list of labels, a comma comes before each. */
static void add_label(Buffer *labels, Text name, Value value) {
    buffer_add_byte(labels, ',');
    prometheus_add_identifier(labels, name);
    buffer_add_byte(labels, '=');
    add_string(labels,
               is_number(&value) ? text_of(numeral_exact(value.number).string) : value.text);
}

/* The stem of the file's name, since a collector joins all the files of a host. */
static Text report_label(Arena *arena, const char *path) {
    if (!path)
        return text_of("");
    const char *const slash = strrchr(path, '/'), *const name = slash ? slash + 1 : path;
    const char *const dot = strrchr(name, '.');
    Buffer label = {};
    add_label(&label, text_of("report"),
              text_value(dot && dot != name ? text_between(name, dot) : text_of(name)));
    const Text kept = arena_copy(arena, buffer_text(&label));
    buffer_free(&label);
    return kept;
}

/* Whether the groups have tables like it, whose series would otherwise be summed with its own. */
static bool is_total(const Exposition *metrics, const Section *section, const Table *table) {
    return metrics->document->is_grouped && !section->is_group &&
           !text_among(text_of(table->name), "by_group spread");
}

/* `figure` is the name of a metric or of another column, and may have a class after a colon. */
static void add_name(Buffer *name, const Table *table, Text figure, bool is_of_all) {
    buffer_add_string(name, is_of_all ? "cmx_all_" : "cmx_");
    if (table->shape != SHAPE_PAIRS)
        buffer_printf(name, "%s_", table->name);
    const Text metric = text_cut(&figure, ':');
    /* Prometheus keeps _count for histograms. */
    prometheus_add_identifier(name, text_is(metric, "count") ? text_of("records") : metric);
    buffer_add_string(name, figure.bytes ? "_of_class" : "");
}

static Family *family_named(Exposition *metrics, Text name, const Table *table, Text figure,
                            bool is_of_all) {
    const Id id = dictionary_intern(&metrics->names, name);
    if (id == metrics->families.count) {
        Buffer help = {};
        prometheus_add_help(&help, table->name, figure);
        buffer_add_string(&help, is_of_all ? "; over all groups" : "");
        APPEND(metrics->families) = (Family){arena_copy(&metrics->arena, buffer_text(&help)),
                                             metrics->document->counts_only_grow &&
                                                 prometheus_figure_grows(table->name, figure)};
        buffer_free(&help);
    }
    return &metrics->families.items[id];
}

static void add_set(Exposition *metrics, const Section *section, SampleSet set, Text figure) {
    const bool is_of_all = is_total(metrics, section, set.table);
    Buffer start = {};
    add_name(&start, set.table, figure, is_of_all);
    const size_t name_size = start.size;
    Family *const family = family_named(metrics, buffer_text(&start), set.table, figure, is_of_all);

    buffer_add(&start, metrics->report);
    for (size_t i = 0; section->is_group && i < metrics->document->key_count; i++)
        add_label(&start, metrics->key_labels[i], text_value(section->keys[i]));
    Text class = figure;
    text_cut(&class, ':');
    if (class.bytes)
        add_label(&start, text_of("class"), text_value(class));
    const size_t known = metrics->starts.texts.count;
    if (dictionary_intern(&metrics->starts, buffer_text(&start)) == known) {
        set.labels = text_after(metrics->starts.texts.items[known], name_size);
        APPEND(family->sets) = set;
    }
    buffer_free(&start);
}

static Text label_of_column(const Exposition *metrics, Text header) {
    for (size_t i = 0; i < metrics->document->key_count; i++)
        if (text_equal(header, metrics->document->key_names[i]))
            return metrics->key_labels[i];
    return header;
}

static RowSamples read_rows(Exposition *metrics, const Table *table, Value *values) {
    Arena *const arena = &metrics->arena;
    const size_t keys = table->key_columns;
    const RowSamples by_row = {
        arena_allocate(arena, table->rows, sizeof(Text)),
        arena_allocate(arena, table->rows * (table->columns - keys), sizeof(double))};
    Buffer labels = {};
    for (size_t row = 0; row < table->rows; row++, labels.size = 0) {
        table->fill(table, row, values);
        for (size_t i = 0; i < keys; i++)
            add_label(&labels, label_of_column(metrics, table->headers[i]), values[i]);
        by_row.labels[row] = arena_copy(arena, buffer_text(&labels));
        for (size_t i = keys; i < table->columns; i++)
            by_row.numbers[(i - keys) * table->rows + row] =
                is_number(&values[i]) ? values[i].number : NAN;
    }
    buffer_free(&labels);
    return by_row;
}

static void find_sets(Exposition *metrics, const Section *section, const Table *table) {
    Value *const values = row_buffer(table);
    const RowSamples by_row =
        table->shape == SHAPE_ROWS ? read_rows(metrics, table, values) : (RowSamples){};
    switch (table->shape) {
    case SHAPE_PAIRS:
        for (size_t row = 0; row < table->rows; row++) {
            table->fill(table, row, values);
            add_set(metrics, section, (SampleSet){table, .index = row}, values[0].text);
        }
        break;
    case SHAPE_ROWS:
        for (size_t i = table->key_columns; i < table->columns; i++)
            if (is_number(&values[i]))
                add_set(metrics, section,
                        (SampleSet){table, i - table->key_columns, .by_row = by_row},
                        table->headers[i]);
        break;
    case SHAPE_MATRIX:
        if (table->rows)
            add_set(metrics, section, (SampleSet){.table = table},
                    text_of(values[1].kind == VALUE_COUNT ? "count" : "share"));
        break;
    }
    release(values);
}

/* Its labels are those that it shares with others, and then its own. */
static void add_sample(Buffer *out, Text name, Text shared, Text own, double number) {
    buffer_add(out, name);
    if (shared.size || own.size) {
        text_take(shared.size ? &shared : &own, ",");
        buffer_add_byte(out, '{');
        buffer_add(out, shared);
        buffer_add(out, own);
        buffer_add_byte(out, '}');
    }
    buffer_add_byte(out, ' ');
    if (isfinite(number))
        add_numeral(out, numeral_exact(number));
    else
        buffer_add_string(out, isnan(number) ? "NaN" : number > 0 ? "+Inf" : "-Inf");
    buffer_add_byte(out, '\n');
}

static void add_pair(Buffer *out, Text name, const SampleSet *set) {
    Value *const values = row_buffer(set->table);
    set->table->fill(set->table, set->index, values);
    add_sample(out, name, set->labels, text_of(""), values[1].number);
    release(values);
}

static void add_column(Buffer *out, Text name, const SampleSet *set) {
    const size_t rows = set->table->rows;
    for (size_t row = 0; row < rows; row++)
        add_sample(out, name, set->labels, set->by_row.labels[row],
                   set->by_row.numbers[set->index * rows + row]);
}

typedef LIST(Keyed) PlacedCells;

static void keep_cell(void *context, size_t row, size_t column, const Value *value) {
    PlacedCells *const cells = context;
    APPEND(*cells) = (Keyed){(uint64_t)row << 32 | column, value->number};
}

static void add_cells(Buffer *out, Text name, const SampleSet *set) {
    const Text *const classes = set->table->headers + 1;
    PlacedCells cells = {};
    set->table->visit_cells(set->table, keep_cell, &cells);
    sort_keyed(cells.items, cells.count);
    Buffer labels = {};
    for (size_t i = 0; i < cells.count; i++, labels.size = 0) {
        const Keyed cell = cells.items[i];
        add_label(&labels, text_of("true"), text_value(classes[cell.key >> 32]));
        add_label(&labels, text_of("pred"), text_value(classes[cell.key & UINT32_MAX]));
        add_sample(out, name, set->labels, buffer_text(&labels), cell.value);
    }
    buffer_free(&labels);
    release(cells.items);
}

static void add_preamble(Buffer *out, const char *name, const char *help, const char *type) {
    buffer_printf(out, "# HELP %s %s\n# TYPE %s %s\n", name, help, name, type);
}

static void add_family(Buffer *out, Text name, const Family *family, const char *type) {
    static void (*const ADD[])(Buffer *, Text, const SampleSet *) = {
        [SHAPE_ROWS] = add_column, [SHAPE_MATRIX] = add_cells, [SHAPE_PAIRS] = add_pair};
    add_preamble(out, name.bytes, family->help.bytes, type);
    for (size_t i = 0; i < family->sets.count; i++)
        ADD[family->sets.items[i].table->shape](out, name, &family->sets.items[i]);
}

static void add_requirements(Buffer *out, const Exposition *metrics) {
    static const char NAME[] = "cmx_requirement_holds";
    const Document *const document = metrics->document;
    if (document->requirement_count)
        add_preamble(out, NAME, "1 if the condition of --require holds, else 0", "gauge");
    Dictionary conditions = {};
    Buffer label = {};
    for (size_t i = 0; i < document->requirement_count; i++, label.size = 0) {
        const Requirement *const requirement = &document->requirements[i];
        const size_t known = conditions.texts.count;
        add_label(&label, text_of("condition"), text_value(requirement->condition));
        if (dictionary_intern(&conditions, requirement->condition) == known)
            add_sample(out, text_of(NAME), metrics->report, buffer_text(&label),
                       requirement->holds);
    }
    buffer_free(&label);
    dictionary_free(&conditions);
}

static void add_gauge(Buffer *out, const Exposition *metrics, const char *name, const char *help,
                      double number) {
    add_preamble(out, name, help, "gauge");
    add_sample(out, text_of(name), metrics->report, text_of(""), number);
}

static void add_state_of_run(Buffer *out, const Exposition *metrics, const struct timespec *time) {
    const Document *const document = metrics->document;
    add_requirements(out, metrics);
    add_gauge(out, metrics, "cmx_partial", "1 if the reading was cut short, else 0",
              document->partial);
    if (document->last_record_at > 0)
        add_gauge(out, metrics, "cmx_last_record_timestamp_seconds", "when the last record came",
                  floor(document->last_record_at * 1e3) / 1e3);
    if (time)
        add_gauge(out, metrics, "cmx_report_timestamp_seconds", "when the report was made",
                  (double)time->tv_sec + floor((double)time->tv_nsec / 1e6) / 1e3);
}

void write_prometheus(Buffer *out, const Document *document, const Style *style) {
    Exposition metrics = {.document = document};
    metrics.report = report_label(&metrics.arena, style->path);
    metrics.key_labels = prometheus_key_labels(&metrics.arena, document);
    for (size_t i = 0; i < document->section_count; i++) {
        const Section *const section = &document->sections[i];
        for (size_t j = 0; j < section->table_count; j++)
            find_sets(&metrics, section, &section->tables[j]);
    }
    for (size_t id = 0; id < metrics.families.count; id++) {
        const Family *const family = &metrics.families.items[id];
        const Text name = metrics.names.texts.items[id];
        add_family(out, name, family, "gauge");
        if (family->has_counter)
            add_family(out, arena_printf(&metrics.arena, "%s_total", name.bytes), family,
                       "counter");
        release(family->sets.items);
    }
    add_state_of_run(out, &metrics, style->time);
    release(metrics.families.items);
    dictionary_free(&metrics.names);
    dictionary_free(&metrics.starts);
    arena_free(&metrics.arena);
}
