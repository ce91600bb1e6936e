/* The prometheus format: every number as a gauge, in the text exposition format. A metric's lines
 * must be together, so this first finds where each metric's numbers are, and then writes them. */
#include "base/dictionary.h"
#include "format/escape.h"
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
    Text start; /* of each line: the metric, and the labels that all share */
} SampleSet;

typedef LIST(SampleSet) SampleSets;

typedef struct {
    const Document *document;
    const Text *key_labels;
    Dictionary names;      /* of metrics */
    LIST(SampleSets) sets; /* by the id of a name */
    Dictionary starts;     /* so that what was asked for twice is written once */
    Arena arena;
} MetricFamilies;

static void add_string(Buffer *out, Text text) {
    static Escapes LABEL = {['\\'] = "\\\\", ['"'] = "\\\"", ['\n'] = "\\n"};
    escape_add_quoted(out, text, LABEL, false);
}

/* `line` is a metric's name and its labels so far, without the closing brace. */
static char before_next_label(Text line) {
    return text_end(line)[-1] == '"' ? ',' : '{';
}

static void add_label_name(Buffer *line, Text name) {
    buffer_add_byte(line, before_next_label(buffer_text(line)));
    prometheus_add_identifier(line, name);
    buffer_add_byte(line, '=');
}

static void add_label_value(Buffer *line, const Value *value) {
    if (is_number(value))
        add_string(line, text_of(numeral_exact(value->number).string));
    else
        add_string(line, value->text);
}

static void add_label(Buffer *line, Text name, Value value) {
    add_label_name(line, name);
    add_label_value(line, &value);
}

/* `name` is a metric's, which may have a class after a colon. */
static void add_set(MetricFamilies *metrics, const Section *section, SampleSet set, Text name) {
    Buffer start = {0};
    buffer_add_string(&start, "cmx_");
    if (set.table->shape != SHAPE_PAIRS)
        buffer_printf(&start, "%s_", set.table->name);
    Text class = name;
    name = text_cut(&class, ':');
    /* Prometheus keeps _count for histograms. */
    prometheus_add_identifier(&start, text_is(name, "count") ? text_of("records") : name);
    const Id id = dictionary_intern(&metrics->names, buffer_text(&start));
    if (id == metrics->sets.count)
        APPEND(metrics->sets) = (SampleSets){0};

    for (size_t i = 0; section->is_group && i < metrics->document->key_count; i++)
        add_label(&start, metrics->key_labels[i], text_value(section->keys[i]));
    if (class.bytes)
        add_label(&start, text_of(text_is(set.table->headers[0], "class") ? "of_class" : "class"),
                  text_value(class));
    const size_t known = metrics->starts.texts.count;
    if (dictionary_intern(&metrics->starts, buffer_text(&start)) == known) {
        set.start = metrics->starts.texts.items[known];
        APPEND(metrics->sets.items[id]) = set;
    }
    buffer_free(&start);
}

static Text label_of_column(const MetricFamilies *metrics, Text header) {
    for (size_t i = 0; i < metrics->document->key_count; i++)
        if (text_equal(header, metrics->document->key_names[i]))
            return metrics->key_labels[i];
    return header;
}

static RowSamples read_rows(MetricFamilies *metrics, const Table *table, Value *values) {
    Arena *const arena = &metrics->arena;
    const size_t keys = table->key_columns;
    const RowSamples by_row = {
        arena_allocate(arena, table->rows, sizeof(Text)),
        arena_allocate(arena, table->rows * (table->columns - keys), sizeof(double))};
    Buffer labels = {0};
    buffer_add_byte(&labels, '"'); /* as if after another label */
    for (size_t row = 0; row < table->rows; row++, labels.size = 1) {
        table->fill(table, row, values);
        for (size_t i = 0; i < keys; i++)
            add_label(&labels, label_of_column(metrics, table->headers[i]), values[i]);
        by_row.labels[row] = arena_copy(arena, text_after(buffer_text(&labels), 2));
        for (size_t i = keys; i < table->columns; i++)
            by_row.numbers[(i - keys) * table->rows + row] =
                is_number(&values[i]) ? values[i].number : NAN;
    }
    buffer_free(&labels);
    return by_row;
}

static void find_sets(MetricFamilies *metrics, const Section *section, const Table *table) {
    Value *const values = row_buffer(table);
    const RowSamples by_row =
        table->shape == SHAPE_ROWS ? read_rows(metrics, table, values) : (RowSamples){0};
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

/* Ends a line, and its labels if it has any. */
static void add_number(Buffer *out, bool has_labels, double number) {
    if (has_labels)
        buffer_add_byte(out, '}');
    buffer_add_byte(out, ' ');
    if (isfinite(number))
        add_numeral(out, numeral_exact(number));
    else
        buffer_add_string(out, isnan(number) ? "NaN" : number > 0 ? "+Inf" : "-Inf");
    buffer_add_byte(out, '\n');
}

static void add_sample(Buffer *out, const Buffer *line, double number) {
    buffer_add(out, (Text){line->bytes, line->size});
    add_number(out, line->bytes[line->size - 1] == '"', number);
}

static void add_column(Buffer *out, const SampleSet *set) {
    const size_t rows = set->table->rows;
    for (size_t row = 0; row < rows; row++) {
        buffer_add(out, set->start);
        buffer_add_byte(out, before_next_label(set->start));
        buffer_add(out, set->by_row.labels[row]);
        add_number(out, true, set->by_row.numbers[set->index * rows + row]);
    }
}

static void add_cells(Buffer *out, const SampleSet *set, Buffer *line, Value *values) {
    const Table *const matrix = set->table;
    for (size_t row = 0; row < matrix->rows; row++) {
        matrix->fill(matrix, row, values);
        line->size = set->start.size;
        add_label(line, text_of("true"), values[0]);
        add_label_name(line, text_of("pred"));
        for (size_t i = 1; i < matrix->columns; i++)
            if (values[i].number > 0) {
                buffer_add(out, (Text){line->bytes, line->size});
                add_string(out, matrix->headers[i]);
                add_number(out, true, values[i].number);
            }
    }
}

static void add_samples(Buffer *out, const SampleSet *set) {
    const Table *const table = set->table;
    Value *const values = row_buffer(table);
    Buffer line = {0};
    buffer_add(&line, set->start);
    if (table->shape == SHAPE_PAIRS) {
        table->fill(table, set->index, values);
        add_sample(out, &line, values[1].number);
    } else if (table->shape == SHAPE_MATRIX) {
        add_cells(out, set, &line, values);
    } else {
        add_column(out, set);
    }
    buffer_free(&line);
    release(values);
}

static void add_preamble(Buffer *out, const char *name, const char *help) {
    buffer_printf(out, "# HELP %s %s\n# TYPE %s gauge\n", name, help, name);
}

static void add_gauge(Buffer *out, const char *name, const char *help, double number) {
    add_preamble(out, name, help);
    buffer_add_string(out, name);
    add_number(out, false, number);
}

void write_prometheus(Buffer *out, const Document *document, const Style *style) {
    MetricFamilies metrics = {.document = document};
    metrics.key_labels = prometheus_key_labels(&metrics.arena, document);
    for (size_t i = 0; i < document->section_count; i++) {
        const Section *const section = &document->sections[i];
        for (size_t j = 0; j < section->table_count; j++)
            find_sets(&metrics, section, &section->tables[j]);
    }
    for (size_t id = 0; id < metrics.sets.count; id++) {
        const SampleSets sets = metrics.sets.items[id];
        add_preamble(out, metrics.names.texts.items[id].bytes,
                     "A figure of a classifier; see cmx --list-metrics.");
        for (size_t i = 0; i < sets.count; i++)
            add_samples(out, &sets.items[i]);
        release(sets.items);
    }
    add_gauge(out, "cmx_partial", "1 if a limit ended the run early.", document->partial);
    if (style->time)
        add_gauge(out, "cmx_report_timestamp_seconds", "When the report was made.",
                  (double)style->time->tv_sec + floor((double)style->time->tv_nsec / 1e6) / 1e3);
    release(metrics.sets.items);
    dictionary_free(&metrics.names);
    dictionary_free(&metrics.starts);
    arena_free(&metrics.arena);
}
