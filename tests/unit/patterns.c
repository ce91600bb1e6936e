#include "check.h"

#include "scan/json.h"
#include "scan/reader.h"
#include "scan/syntax.h"

enum { LINES = 3000 };

#define ONE_OF(array) (array)[random_below(COUNT_OF(array))]

/* Each * is a value, and each ? one in a string. */
static const char *const TEMPLATES[] = {
    "{\"id\":*,\"a\":*,\"b\":{\"x\":*,\"c\":*}}",
    "{\"b\": {\"c\": *}, \"a key that is longer than a step\": *, \"a\": *}\r",
    "12:00:01 [INFO] {\"a\":*,\"note\":*}",
    "{ \"a\" : * , \"b\" : * }",
    "{\"b.c\":*,\"a\":*} and {\"id\":*}",
    "{\"note\":*}",
    "{\"b\":\"{\\\"x\\\":?, \\\"c\\\": ?}\\n\",\"a\":*}",
};

static const char *const VALUES[] = {
    "\"cat\"",        "\"\"",   "12", "-0.5e3",          "null", "\"a\\\"b\"", "\"\\\\\"",
    "\"\\\\\\\",}\"", "[1, 2]", "[]", "[\"a\",[\"]\"]]", "{}",   "{\"c\":1}",  "\"{\\\"c\\\":2}\"",
    "12:30",
};

static void add_escaped(Buffer *out, const char *value) {
    for (value = random_below(2) ? value : VALUES[random_below(4)]; *value; value++)
        buffer_printf(out, *value == '"' || *value == '\\' ? "\\%c" : "%c", *value);
}

static void add_line(Buffer *out, const char *template) {
    static const char DAMAGE[] = "\"\\{}[],: #x\t";
    const size_t start = out->size;
    for (; *template; template++)
        if (*template == '*')
            buffer_add_string(out, ONE_OF(VALUES));
        else if (*template == '?')
            add_escaped(out, ONE_OF(VALUES));
        else
            buffer_add_byte(out, *template);
    if (!random_below(4))
        out->bytes[start + random_below(out->size - start)] =
            DAMAGE[random_below(sizeof DAMAGE - 1)];
    if (!random_below(30))
        out->size = start + random_below(out->size - start);
    buffer_add_byte(out, '\n');
}

/* A line that is read alone meets no pattern. */
static void check_row(const Rows *rows, size_t row) {
    const Text line = rows_line(rows, row);
    Rows alone;
    rows_init(&alone, rows->layout);
    rows_start(&alone, (Text){line.bytes, line.size + 1});
    bool same = rows_fill(&alone) && rows_fault(&alone, 0) == rows_fault(rows, row);
    for (size_t field = 0; field < rows->layout->fields.count; field++)
        same &= text_equal(column_field(rows_column(&alone, field), 0),
                           column_field(rows_column(rows, field), row));
    CHECK_THAT(same, "%.*s", (int)line.size, line.bytes);
    rows_free(&alone);
}

TEST(patterns_find_what_the_json_parser_finds) {
    Field fields[] = {{true, 0, text_of("a")}, {true, 1, text_of("b.c")}, {true, 0, text_of("a")}};
    const Layout layout = {&JSON_SYNTAX, WHOLE_LINES, {fields, COUNT_OF(fields)}};
    Buffer text = {};
    for (size_t index = 0; next_kernel(&index);)
        for (size_t round = 0; round < COUNT_OF(TEMPLATES); round++, text.size = 0) {
            const char *const usual[] = {TEMPLATES[round], ONE_OF(TEMPLATES)};
            for (size_t line = 0; line < LINES; line++)
                add_line(&text, ONE_OF(usual));
            pad_buffer(&text);
            Rows rows;
            size_t count = 0;
            rows_init(&rows, &layout);
            for (rows_start(&rows, buffer_text(&text)); rows_fill(&rows); count++) {
                check_row(&rows, 0);
                rows_consume(&rows, 1);
            }
            CHECK(count == LINES);
            rows_free(&rows);
        }
    buffer_free(&text);
}
