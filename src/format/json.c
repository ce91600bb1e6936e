/* The json format: one object on one line, with a key per view. */
#include "format/escape.h"
#include "format/value.h"
#include "format/writers.h"

#include <float.h>
#include <math.h>

static void add_string(Buffer *out, Text text) {
    static Escapes JSON = {
        ['"'] = "\\\"", ['\\'] = "\\\\", ['\t'] = "\\t", ['\n'] = "\\n", ['\r'] = "\\r"};
    escape_add_quoted(out, text, JSON, true);
}

/* An array or an object that is being written. */
typedef struct {
    Buffer *out;
    char closer;
    bool has_members;
} JsonContainer;

static JsonContainer open_container(Buffer *out, const char brackets[2]) {
    buffer_add_byte(out, brackets[0]);
    return (JsonContainer){out, .closer = brackets[1]};
}

static void close_container(const JsonContainer *container) {
    buffer_add_byte(container->out, container->closer);
}

/* These start a member, and return the buffer for its value. */
static Buffer *element(JsonContainer *array) {
    if (array->has_members)
        buffer_add_byte(array->out, ',');
    array->has_members = true;
    return array->out;
}

static Buffer *member(JsonContainer *object, Text key) {
    add_string(element(object), key);
    buffer_add_byte(object->out, ':');
    return object->out;
}

static void add_value(Buffer *out, const Value *value) {
    if (value->kind == VALUE_TEXT)
        add_string(out, value->text);
    else if (value->kind == VALUE_BLANK || isnan(value->number))
        buffer_add_string(out, "null");
    else if (isinf(value->number)) /* JSON has no word for it, and many parsers refuse 1e999 */
        add_numeral(out, numeral_exact(copysign(DBL_MAX, value->number)));
    else
        add_numeral(out, numeral_exact(value->number));
}

static void add_pairs(Buffer *out, const Table *table, Value *values) {
    JsonContainer object = open_container(out, "{}");
    for (size_t row = 0; row < table->rows; row++) {
        table->fill(table, row, values);
        add_value(member(&object, values[0].text), &values[1]);
    }
    close_container(&object);
}

static void add_examples(Buffer *out, Quotes quotes) {
    JsonContainer array = open_container(out, "[]");
    for (size_t i = 0; i < quotes.count; i++) {
        const Quote *const quote = &quotes.items[i];
        JsonContainer object = open_container(element(&array), "{}");
        add_string(member(&object, text_of("file")), text_of(quote->file));
        add_numeral(member(&object, text_of("line")), numeral_whole(quote->line));
        add_string(member(&object, text_of("text")), quote->text);
        close_container(&object);
    }
    close_container(&array);
}

static void add_rows(Buffer *out, const Table *table, Value *values) {
    /* Every row repeats the keys, so they are escaped once. */
    Buffer *const keys = allocate(table->columns, sizeof *keys);
    for (size_t i = 0; i < table->columns; i++)
        member(&(JsonContainer){.out = &keys[i]}, table->headers[i]);

    JsonContainer array = open_container(out, "[]");
    for (size_t row = 0; row < table->rows; row++) {
        table->fill(table, row, values);
        JsonContainer object = open_container(element(&array), "{}");
        for (size_t i = 0; i < table->columns; i++) {
            buffer_add(element(&object), (Text){keys[i].bytes, keys[i].size});
            add_value(out, &values[i]);
        }
        if (table->quotes)
            add_examples(member(&object, text_of("examples")), table->quotes[row]);
        close_container(&object);
    }
    close_container(&array);

    for (size_t i = 0; i < table->columns; i++)
        buffer_free(&keys[i]);
    release(keys);
}

static void add_matrix(Buffer *out, const Table *table, Value *values) {
    JsonContainer object = open_container(out, "{}");
    JsonContainer truths = open_container(member(&object, text_of("true")), "[]");
    for (size_t row = 0; row < table->rows; row++) {
        table->fill(table, row, values);
        add_value(element(&truths), &values[0]);
    }
    close_container(&truths);

    JsonContainer predictions = open_container(member(&object, text_of("pred")), "[]");
    for (size_t i = 1; i < table->columns; i++)
        add_string(element(&predictions), table->headers[i]);
    close_container(&predictions);

    JsonContainer rows = open_container(member(&object, text_of("values")), "[]");
    for (size_t row = 0; row < table->rows; row++) {
        table->fill(table, row, values);
        JsonContainer cells = open_container(element(&rows), "[]");
        for (size_t i = 1; i < table->columns; i++)
            add_value(element(&cells), &values[i]);
        close_container(&cells);
    }
    close_container(&rows);
    close_container(&object);
}

static void add_tables(JsonContainer *object, const Section *section) {
    static void (*const ADD[])(Buffer *, const Table *, Value *) = {
        [SHAPE_ROWS] = add_rows, [SHAPE_MATRIX] = add_matrix, [SHAPE_PAIRS] = add_pairs};
    for (size_t i = 0; i < section->table_count; i++) {
        const Table *const table = &section->tables[i];
        Value *const values = row_buffer(table);
        ADD[table->shape](member(object, text_of(table->name)), table, values);
        release(values);
    }
}

static void add_groups(Buffer *out, const Document *document, size_t first) {
    JsonContainer array = open_container(out, "[]");
    for (size_t i = first; i < document->section_count; i++) {
        const Section *const section = &document->sections[i];
        JsonContainer object = open_container(element(&array), "{}");
        for (size_t key = 0; key < document->key_count; key++)
            add_string(member(&object, document->key_names[key]), section->keys[key]);
        add_tables(&object, section);
        close_container(&object);
    }
    close_container(&array);
}

static void add_requirements(Buffer *out, const Document *document) {
    JsonContainer array = open_container(out, "[]");
    for (size_t i = 0; i < document->requirement_count; i++) {
        const Requirement *const requirement = &document->requirements[i];
        JsonContainer object = open_container(element(&array), "{}");
        add_string(member(&object, text_of("condition")), requirement->condition);
        buffer_add_string(member(&object, text_of("holds")), requirement->holds ? "true" : "false");
        close_container(&object);
    }
    close_container(&array);
}

static void add_time(Buffer *out, const struct timespec *time) {
    buffer_printf(out, "\"%s\"", timestamp(time).string);
}

void write_json(Buffer *out, const Document *document, const Style *style) {
    JsonContainer report = open_container(out, "{}");
    if (style->time)
        add_time(member(&report, text_of("time")), style->time);
    if (document->last_record_at > 0) {
        const double seconds = floor(document->last_record_at);
        add_time(member(&report, text_of("last_record")),
                 &(struct timespec){(time_t)seconds,
                                    (long)((document->last_record_at - seconds) * 1e9)});
    }
    if (document->requirement_count)
        add_requirements(member(&report, text_of("requirements")), document);
    if (document->partial)
        buffer_add_string(member(&report, text_of("partial")), "true");
    const size_t overall = document->section_count && !document->sections->is_group;
    if (overall)
        add_tables(&report, document->sections);
    if (document->section_count > overall)
        add_groups(member(&report, text_of("groups")), document, overall);
    close_container(&report);
    buffer_add_byte(out, '\n');
}
