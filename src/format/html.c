/* The html format: one page that needs no script and no network, with its figures inline. */
#include "format/escape.h"
#include "format/figure.h"
#include "format/parts.h"
#include "format/value.h"
#include "format/writers.h"

enum {
    MOST_CLASSES_TABULATED = 30,
    MOST_ROWS = 2000, /* a browser labours under more */
};

static const char HEAD[] =
    "<!DOCTYPE html>\n"
    "<html lang=\"en\">\n"
    "<head>\n"
    "<meta charset=\"utf-8\">\n"
    "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
    "<style>\n"
    "body { font: 15px/1.45 system-ui, sans-serif; color: #1a1a1a; background: #fff;\n"
    "  max-width: 72em; margin: 2em auto; padding: 0 1.5em; overflow-wrap: break-word }\n"
    "h1 { font-size: 1.4em }\n"
    "h2 { font-size: 1.2em; margin-top: 2em; border-bottom: 1px solid #ccc }\n"
    "svg { max-width: 100%; height: auto }\n"
    ".view { display: flex; flex-wrap: wrap; align-items: start; gap: 1em 2.5em; margin: 2em 0 }\n"
    ".rows { max-width: 100%; max-height: 60em; overflow: auto }\n"
    "table { border-spacing: 0; font-variant-numeric: tabular-nums }\n"
    "th, td { padding: .2em .7em; text-align: right; white-space: nowrap }\n"
    ".text { text-align: left; white-space: normal; max-width: 44em }\n"
    "thead, tfoot { position: sticky; top: 0; bottom: 0; background: #fff }\n"
    "thead th { border-bottom: 1px solid #444 }\n"
    "tfoot tr:first-child td { border-top: 1px solid #444 }\n"
    "tbody tr:nth-child(even of :not(.quote)) { background: #f4f7fa }\n"
    ".quote td { font: 13px ui-monospace, monospace; color: #555; padding-left: 2em }\n"
    ".caption { margin: 2em 0 -1.6em; font-weight: 600 }\n"
    ".postscript { margin: -1.6em 0 2em; color: #555 }\n"
    ".finding { border-left: 4px solid #e6550d; padding: .3em .8em; background: #fff5eb }\n"
    "@media print { .rows { max-height: none } thead, tfoot { position: static } }\n"
    "</style>\n";

static void add_element(Buffer *out, const char *start, Text text, const char *end) {
    buffer_add_string(out, start);
    escape_add_markup(out, text, SIZE_MAX);
    buffer_add_string(out, end);
}

static void add_line(const PartWriter *parts, ReportPart part, Text text) {
    static const char *const TAGS[][2] = {
        [PART_TITLE] = {"<h1>", "</h1>\n"},
        [PART_HEADING] = {"<h2>", "</h2>\n"},
        [PART_CAPTION] = {"<p class=\"caption\">", "</p>\n"},
        [PART_POSTSCRIPT] = {"<p class=\"postscript\">", "</p>\n"},
        [PART_FINDING] = {"<p class=\"finding\">", "</p>\n"},
    };
    add_element(parts->out, TAGS[part][0], text, TAGS[part][1]);
}

static void add_header(Buffer *out, const Table *table, const Value *first_row) {
    buffer_add_string(out, "<thead><tr>");
    for (size_t i = 0; i < table->columns; i++)
        add_element(out, is_number(&first_row[i]) ? "<th>" : "<th class=\"text\">",
                    table->headers[i], "</th>");
    buffer_add_string(out, "</tr></thead>\n");
}

static void add_quotes(Buffer *out, Quotes quotes, size_t columns) {
    for (size_t i = 0; i < quotes.count; i++) {
        Buffer line = {0};
        parts_add_quote(&line, &quotes.items[i]);
        buffer_printf(out, "<tr class=\"quote\"><td class=\"text\" colspan=\"%zu\"", columns);
        add_element(out, ">", buffer_text(&line), "</td></tr>\n");
        buffer_free(&line);
    }
}

static void add_rows(const PartWriter *parts, const Table *table, const char *tag, size_t first,
                     size_t end) {
    Buffer *const out = parts->out;
    Value *const values = row_buffer(table);
    buffer_printf(out, "<%s>\n", tag);
    for (size_t row = first; row < end; row++) {
        table->fill(table, row, values);
        buffer_add_string(out, "<tr>");
        for (const Value *value = values; value < values + table->columns; value++)
            if (is_number(value))
                add_element(out, "<td>", text_of(value_rounded(value, parts->style->digits).string),
                            "</td>");
            else
                add_element(out, "<td class=\"text\">", value->text, "</td>");
        buffer_add_string(out, "</tr>\n");
        add_quotes(out, quotes_of(table, row), table->columns);
    }
    buffer_printf(out, "</%s>\n", tag);
    release(values);
}

static void add_grid(const PartWriter *parts, const Table *table) {
    Buffer *const out = parts->out;
    buffer_add_string(out, "<div class=\"rows\"><table>\n");
    if (parts_show_header(table, parts->style)) {
        Value *const first_row = row_buffer(table);
        add_header(out, table, first_row);
        release(first_row);
    }
    add_rows(parts, table, "tbody", 0, MIN(body_rows(table), MOST_ROWS));
    if (table->footer_rows)
        add_rows(parts, table, "tfoot", body_rows(table), table->rows);
    buffer_add_string(out, "</table></div>\n");
}

static void add_table(const PartWriter *parts, const Table *table) {
    Buffer *const out = parts->out;
    const bool tabulated = table->shape == SHAPE_MATRIX ? body_rows(table) <= MOST_CLASSES_TABULATED
                                                        : table->columns > 0;
    buffer_printf(out, "<div class=\"view\" data-view=\"%s\">\n", table->name);
    if (figure_exists(table) && !table->estimate_column) { /* that one would repeat the table */
        Figure figure = figure_of(table, parts->style);
        figure_finish(out, &figure, "", text_of(table->name));
    }
    if (tabulated)
        add_grid(parts, table);
    buffer_add_string(out, "</div>\n");
    if (tabulated && body_rows(table) > MOST_ROWS)
        buffer_printf(out,
                      "<p class=\"postscript\">the first %d of %zu rows; -F tsv has them all</p>\n",
                      MOST_ROWS, body_rows(table));
}

void write_html(Buffer *out, const Document *document, const Style *style) {
    buffer_add_string(out, HEAD);
    add_element(out, "<title>cmx: ", document->title, "</title>\n</head>\n<body>\n");
    parts_write((PartWriter){out, style, .add_line = add_line, .add_table = add_table}, document);
    buffer_add_string(out, "</body>\n</html>\n");
}
