/* The tsv and csv formats: for each view, one header row and then data rows at full precision. */
#include "format/escape.h"
#include "format/value.h"
#include "format/writers.h"

#include <assert.h>

typedef struct {
    char separator;
    void (*add_text)(Buffer *out, Text text);
} Delimiting;

typedef struct {
    Buffer *out;
    const Delimiting *delimiting;
    const Style *style;
    const Document *document;
    Buffer *last_header;
    bool started; /* this report has a table already */
} TableWriter;

static void add_tsv_text(Buffer *out, Text text) {
    static Escapes TSV = {['\t'] = "\\t", ['\n'] = "\\n", ['\r'] = "\\r", ['\\'] = "\\\\"};
    escape_add(out, text, TSV);
}

static bool is_signed_number(Text text) {
    if (!text_take(&text, "+-"))
        return false;
    const bool whole = text_take_digits(&text).size;
    const bool fraction = text_take(&text, ".") && text_take_digits(&text).size;
    if (text_take(&text, "eE")) {
        text_take(&text, "+-");
        if (!text_take_digits(&text).size)
            return false;
    }
    return (whole || fraction) && !text.size;
}

static bool is_formula(Text text) {
    return !is_signed_number(text) && text_take(&text, "=+-@\t\r");
}

static bool needs_quotes(Text text) {
    static const bool SPECIAL[UCHAR_MAX + 1] = {
        [','] = true, ['"'] = true, ['\n'] = true, ['\r'] = true};
    for (size_t i = 0; i < text.size; i++)
        if (SPECIAL[(unsigned char)text.bytes[i]])
            return true;
    return false;
}

static void add_csv_text(Buffer *out, Text text) {
    static Escapes CSV = {['"'] = "\"\""};
    const bool quoted = needs_quotes(text);
    if (quoted)
        buffer_add_byte(out, '"');
    if (text.size && !is_letter(text.bytes[0]) && is_formula(text))
        buffer_add_byte(out, '\'');
    escape_add(out, text, CSV);
    if (quoted)
        buffer_add_byte(out, '"');
}

/* A separator follows each. */
static void add_values(Buffer *out, const Delimiting *delimiting, const Value *values,
                       size_t count) {
    for (size_t i = 0; i < count; i++) {
        if (is_number(&values[i]))
            add_numeral(out, numeral_exact(values[i].number));
        else
            delimiting->add_text(out, values[i].text);
        buffer_add_byte(out, delimiting->separator);
    }
}

/* `keys` and `time` are the columns around the table's own, or null. */
static void add_line(Buffer *out, const TableWriter *writer, const Text *keys, const Value *values,
                     size_t count, const char *time) {
    const Delimiting *const delimiting = writer->delimiting;
    for (size_t i = 0; keys && i < writer->document->key_count; i++) {
        delimiting->add_text(out, keys[i]);
        buffer_add_byte(out, delimiting->separator);
    }
    assert(count > 0 && count >= writer->style->values_after_time);
    const size_t before_time = count - writer->style->values_after_time;
    add_values(out, delimiting, values, before_time);
    if (time) {
        buffer_add_string(out, time);
        buffer_add_byte(out, delimiting->separator);
    }
    add_values(out, delimiting, values + before_time, count - before_time);
    out->bytes[out->size - 1] = '\n';
}

/* Rows under the header that the stream last saw simply go on. */
static void start_table(TableWriter *writer, const Table *table, bool grouped) {
    Value *const names = allocate(table->columns, sizeof *names);
    for (size_t i = 0; i < table->columns; i++)
        names[i] = text_value(table->headers[i]);
    Buffer header = {};
    add_line(&header, writer, grouped ? writer->document->key_names : nullptr, names,
             table->columns, writer->style->time ? "time" : nullptr);
    release(names);

    const bool is_new =
        !writer->style->bare && !text_equal(buffer_text(&header), buffer_text(writer->last_header));
    if (writer->started || (is_new && writer->last_header->size))
        buffer_add_byte(writer->out, '\n');
    if (is_new)
        buffer_add(writer->out, buffer_text(&header));
    buffer_free(writer->last_header);
    *writer->last_header = header;
    writer->started = true;
}

static void add_rows(const TableWriter *writer, const Section *section, const Table *table) {
    const struct timespec *const time = writer->style->time;
    const Numeral stamp = time ? timestamp(time) : (Numeral){};
    Value *const values = row_buffer(table);
    for (size_t row = 0; row < table->rows; row++) {
        table->fill(table, row, values);
        add_line(writer->out, writer, section->is_group ? section->keys : nullptr, values,
                 table->columns, time ? stamp.string : nullptr);
    }
    release(values);
}

/* Each view becomes one table over all these sections. */
static void add_views(TableWriter *writer, const Section *sections, size_t count) {
    for (size_t view = 0; count && view < sections->table_count; view++) {
        start_table(writer, &sections->tables[view], sections->is_group);
        for (size_t i = 0; i < count; i++)
            add_rows(writer, &sections[i], &sections[i].tables[view]);
    }
}

static void write_delimited(Buffer *out, const Document *document, const Style *style,
                            Delimiting delimiting) {
    if (!document->section_count)
        return;
    Buffer own_header = {};
    TableWriter writer = {out, &delimiting, style, document,
                          .last_header = style->last_header ? style->last_header : &own_header};
    const size_t overall = !document->sections->is_group;
    add_views(&writer, document->sections, overall);
    add_views(&writer, document->sections + overall, document->section_count - overall);
    buffer_free(&own_header);
}

void write_tsv(Buffer *out, const Document *document, const Style *style) {
    write_delimited(out, document, style, (Delimiting){'\t', add_tsv_text});
}

void write_csv(Buffer *out, const Document *document, const Style *style) {
    write_delimited(out, document, style, (Delimiting){',', add_csv_text});
}
