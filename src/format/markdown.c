/* The markdown format: GitHub's tables, for a pull request. */
#include "base/glyph.h"
#include "format/escape.h"
#include "format/parts.h"
#include "format/text_plot.h"
#include "format/value.h"
#include "format/writers.h"

static bool is_word_byte(Text text, size_t at) {
    return at < text.size && (is_letter(text.bytes[at]) || is_digit(text.bytes[at]));
}

/* An underscore within a word is never markup, which keeps macro_f1 readable. */
static bool is_markup(Text text, size_t at) {
    if (text.bytes[at] == '_')
        return !at || !is_word_byte(text, at - 1) || !is_word_byte(text, at + 1);
    return !is_word_byte(text, at) && strchr("\\`*[]<>|~&$#@", text.bytes[at]);
}

static void add_text(Buffer *out, Text text) {
    Buffer visible = {};
    if (!escape_is_needless(text)) {
        glyph_add_visible(&visible, text, SIZE_MAX);
        text = buffer_text(&visible);
    }
    for (size_t i = 0; i < text.size; i++) {
        if (is_markup(text, i))
            buffer_add_byte(out, '\\');
        buffer_add_byte(out, text.bytes[i]);
    }
    buffer_free(&visible);
}

static void start_part(const PartWriter *parts, ReportPart part) {
    if (parts->previous != PART_NONE && !(part == PART_FINDING && parts->previous == part))
        buffer_add_byte(parts->out, '\n');
}

static void add_line(const PartWriter *parts, ReportPart part, Text text) {
    start_part(parts, part);
    buffer_add_string(parts->out, part == PART_TITLE     ? "### "
                                  : part == PART_HEADING ? "#### "
                                  : part == PART_FINDING ? "- "
                                                         : "");
    add_text(parts->out, text);
    buffer_add_byte(parts->out, '\n');
}

/* A table must have a header row here, so a bare one is empty. */
static void add_header(const PartWriter *parts, const Table *table, const Value *first_row) {
    for (size_t i = 0; i < table->columns; i++) {
        buffer_add_string(parts->out, "| ");
        if (!parts->style->bare)
            add_text(parts->out, table->headers[i]);
        buffer_add_byte(parts->out, ' ');
    }
    buffer_add_string(parts->out, "|\n");
    for (size_t i = 0; i < table->columns; i++)
        buffer_add_string(parts->out, is_number(&first_row[i]) ? "| --: " : "| :-- ");
    buffer_add_string(parts->out, "|\n");
}

static void add_row(const PartWriter *parts, const Table *table, const Value *values,
                    bool is_footer) {
    Buffer *const out = parts->out;
    for (size_t i = 0; i < table->columns; i++) {
        /* Bold tells a footer from a class that has the same name. */
        const Text emphasis =
            text_of(is_footer && i < table->key_columns && values[i].text.size ? "**" : "");
        buffer_add_string(out, "| ");
        buffer_add(out, emphasis);
        if (is_number(&values[i]))
            add_numeral(out, value_rounded(&values[i], parts->style->digits));
        else
            add_text(out, values[i].text);
        buffer_add(out, emphasis);
        buffer_add_byte(out, ' ');
    }
    buffer_add_string(out, "|\n");
}

/* A cell cannot span columns, so the quotes follow the table, as a list under each row's keys. */
static void add_quotes(Buffer *out, const Table *table, const Value *values, Quotes quotes) {
    for (size_t i = 0; i < table->key_columns; i++) {
        buffer_add_string(out, i ? ", " : "- ");
        add_text(out, table->headers[i]);
        buffer_add_byte(out, ' ');
        add_text(out, values[i].text);
    }
    buffer_add_byte(out, '\n');
    for (size_t i = 0; i < quotes.count; i++) {
        Buffer line = {};
        parts_add_quote(&line, &quotes.items[i]);
        buffer_add_string(out, "  - ");
        add_text(out, buffer_text(&line));
        buffer_add_byte(out, '\n');
        buffer_free(&line);
    }
}

static void add_table(const PartWriter *parts, const Table *table) {
    Buffer *const out = parts->out;
    start_part(parts, PART_TABLE);
    if (has_plot(table)) { /* in ASCII, since browsers give braille a width of its own */
        buffer_add_string(out, "```text\n");
        text_plot_add(out, table, &(Style){.bare = parts->style->bare});
        buffer_add_string(out, "```\n");
        if (!table->columns)
            return;
        buffer_add_byte(out, '\n');
    }
    Value *const values = row_buffer(table);
    add_header(parts, table, values);
    for (size_t row = 0; row < table->rows; row++) {
        table->fill(table, row, values);
        add_row(parts, table, values, row >= body_rows(table));
    }
    for (size_t row = 0, listed = 0; row < table->rows; row++) {
        if (!quotes_of(table, row).count)
            continue;
        if (!listed++)
            buffer_add_byte(out, '\n');
        table->fill(table, row, values);
        add_quotes(out, table, values, table->quotes[row]);
    }
    release(values);
}

void write_markdown(Buffer *out, const Document *document, const Style *style) {
    parts_write((PartWriter){out, style, .add_line = add_line, .add_table = add_table}, document);
}
