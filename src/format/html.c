/* The html format: one page to send to a colleague, which needs no script and no network. It opens
 * with what was read, the headline figures and the findings. The charts and tables follow, as many
 * abreast as fit. */
#include "format/escape.h"
#include "format/figure.h"
#include "format/parts.h"
#include "format/value.h"
#include "format/writers.h"

enum {
    MOST_NAMED = 3, /* of many inputs */
    MOST_CLASSES_TABULATED = 30,
    MOST_ROWS = 2000, /* a browser labours under more */
};

/* The rows of the summary that open the page, and so leave its table. */
static const char HEADLINES[] =
    "accuracy precision recall f1 macro_f1 micro_f1 roc_auc macro_roc_auc "
    "average_precision coverage cost drift";

typedef struct {
    Buffer *out;
    const Style *style;
    const Table *summary; /* of all records, or null */
    const Table *verdict; /* the one whose postscript says which model is ahead, or null */
} Page;

static const char HEAD[] =
    "<!DOCTYPE html>\n"
    "<html lang=\"en\">\n"
    "<head>\n"
    "<meta charset=\"utf-8\">\n"
    "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
    "<style>\n"
    "body { font: 15px/1.45 system-ui, sans-serif; color: #1a1a1a; background: #fff;\n"
    "  max-width: 84em; margin: 2em auto; padding: 0 1.5em; overflow-wrap: break-word }\n"
    "h1 { font-size: 1.5em; margin: 0 }\n"
    "h2 { font-size: 1.2em; margin-top: 2em; border-bottom: 1px solid #ccc }\n"
    "p { margin: .4em 0 }\n"
    "svg { display: block; max-width: 100%; height: auto }\n"
    ".headlines { display: flex; flex-wrap: wrap; gap: 1em; margin: 1.5em 0 }\n"
    ".headlines div { flex: 1 1 10em; max-width: 22em; padding: .6em 1em; background: #f4f7fa }\n"
    ".headlines strong { display: block; font-size: 1.9em; color: #08519c }\n"
    ".finding { border-left: 4px solid #e6550d; padding: .3em .8em; background: #fff5eb }\n"
    ".views { display: flex; flex-wrap: wrap; align-items: start; gap: 2em 3em; margin: 2em 0 }\n"
    ".views > div { max-width: 100%; break-inside: avoid }\n"
    ".plot:has(+ .plot) { margin-right: -3em }\n"
    ".plot details { margin-left: 3.5em }\n"
    ".rows { max-width: 100%; max-height: 60em; overflow: auto }\n"
    "table { border-spacing: 0; font-variant-numeric: tabular-nums }\n"
    "th, td { padding: .2em .7em; text-align: right; white-space: nowrap }\n"
    ".text { text-align: left; white-space: normal; max-width: 44em }\n"
    "thead, tfoot { position: sticky; top: 0; bottom: 0; background: #fff }\n"
    "thead th { border-bottom: 1px solid #444 }\n"
    "tfoot tr:first-child td { border-top: 1px solid #444 }\n"
    "tbody tr:nth-child(even of :not(.quote)) { background: #f4f7fa }\n"
    ".quote td { font: 13px ui-monospace, monospace; color: #555; padding-left: 2em }\n"
    ".caption { font-weight: 600; margin-top: .2em }\n"
    ".aside, small, summary { color: #555 }\n"
    "summary { cursor: pointer; margin: .3em .7em; font-size: .9em }\n"
    "@media print { .rows { max-height: none } thead, tfoot { position: static } }\n"
    "</style>\n";

static void add_element(Buffer *out, const char *start, Text text, const char *end) {
    buffer_add_string(out, start);
    escape_add_markup(out, text, SIZE_MAX);
    buffer_add_string(out, end);
}

static void add_paragraph(const Page *page, const char *class, Text text) {
    if (!text.size || page->style->bare)
        return;
    buffer_printf(page->out, "<p class=\"%s\"", class);
    add_element(page->out, ">", text, "</p>\n");
}

static bool is_headline(const Page *page, const Table *table, const Value *row) {
    return table == page->summary && text_among(row[0].text, HEADLINES);
}

static size_t count_headlines(const Page *page, const Table *table) {
    Value *const values = row_buffer(table);
    size_t count = 0;
    for (size_t row = 0; table == page->summary && row < table->rows; row++) {
        table->fill(table, row, values);
        count += is_headline(page, table, values);
    }
    release(values);
    return count;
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
        Buffer line = {};
        parts_add_quote(&line, &quotes.items[i]);
        buffer_printf(out, "<tr class=\"quote\"><td class=\"text\" colspan=\"%zu\"", columns);
        add_element(out, ">", buffer_text(&line), "</td></tr>\n");
        buffer_free(&line);
    }
}

static void add_rows(const Page *page, const Table *table, const char *tag, size_t first,
                     size_t end) {
    Buffer *const out = page->out;
    Value *const values = row_buffer(table);
    buffer_printf(out, "<%s>\n", tag);
    for (size_t row = first; row < end; row++) {
        table->fill(table, row, values);
        if (is_headline(page, table, values))
            continue;
        buffer_add_string(out, "<tr>");
        for (const Value *value = values; value < values + table->columns; value++)
            if (is_number(value))
                add_element(out, "<td>", text_of(value_rounded(value, page->style->digits).string),
                            "</td>");
            else
                add_element(out, "<td class=\"text\">", value->text, "</td>");
        buffer_add_string(out, "</tr>\n");
        add_quotes(out, quotes_of(table, row), table->columns);
    }
    buffer_printf(out, "</%s>\n", tag);
    release(values);
}

static void add_grid(const Page *page, const Table *table) {
    Buffer *const out = page->out;
    buffer_add_string(out, "<div class=\"rows\"><table>\n");
    if (parts_show_header(table, page->style)) {
        Value *const first_row = row_buffer(table);
        add_header(out, table, first_row);
        release(first_row);
    }
    add_rows(page, table, "tbody", 0, MIN(body_rows(table), MOST_ROWS));
    if (table->footer_rows)
        add_rows(page, table, "tfoot", body_rows(table), table->rows);
    buffer_add_string(out, "</table></div>\n");
    if (body_rows(table) > MOST_ROWS)
        buffer_printf(out, "<p class=\"aside\">the first %d of %zu rows; -F tsv has them all</p>\n",
                      MOST_ROWS, body_rows(table));
}

/* The numbers are folded away under it, for those who would copy them or cannot see it. */
static void add_picture(const Page *page, const Table *table) {
    Figure figure = figure_of(table, page->style);
    figure_finish(page->out, &figure, "", text_of(table->name));
    const bool is_matrix = table->shape == SHAPE_MATRIX;
    const bool is_tabulated =
        table->columns && table->rows && !(is_matrix && body_rows(table) > MOST_CLASSES_TABULATED);
    const bool is_about_rows = is_tabulated && !is_matrix;
    if (is_tabulated) {
        buffer_add_string(page->out, "<details><summary>numbers</summary>\n");
        add_grid(page, table);
        if (is_about_rows)
            add_paragraph(page, "aside", table->postscript);
        buffer_add_string(page->out, "</details>\n");
    }
    if (!is_about_rows)
        add_paragraph(page, "aside", table->postscript);
}

static void add_view(const Page *page, const Table *table) {
    const size_t headlines = count_headlines(page, table);
    if (table->shape == SHAPE_PAIRS && headlines == table->rows)
        return;
    buffer_printf(page->out, "<div%s data-view=\"%s\">\n", has_plot(table) ? " class=\"plot\"" : "",
                  table->name);
    add_paragraph(page, "caption", headlines ? text_of("other figures") : table->caption);
    if (has_plot(table) || (table->shape == SHAPE_MATRIX && table->rows)) {
        add_picture(page, table);
    } else {
        add_grid(page, table);
        if (!page->verdict || !text_equal(table->postscript, page->verdict->postscript))
            add_paragraph(page, "aside", table->postscript);
    }
    buffer_add_string(page->out, "</div>\n");
}

/* Those of its tables that have a plot, or else the others. */
static void add_views(const Page *page, const Section *section, bool are_plots) {
    for (size_t i = 0; i < section->table_count; i++)
        if (has_plot(&section->tables[i]) == are_plots)
            add_view(page, &section->tables[i]);
}

static void add_section(const Page *page, const Document *document, const Section *section) {
    if (section->is_group) {
        Buffer heading = {};
        parts_add_heading(&heading, document, section);
        add_element(page->out, "<h2>", buffer_text(&heading), "</h2>\n");
        buffer_free(&heading);
    }
    buffer_add_string(page->out, "<div class=\"views\">\n");
    add_views(page, section, true);
    add_views(page, section, false);
    buffer_add_string(page->out, "</div>\n");
}

static void add_headlines(const Page *page) {
    const Table *const table = page->summary;
    if (!table || !count_headlines(page, table))
        return;
    Value *const values = row_buffer(table);
    buffer_add_string(page->out, "<div class=\"headlines\">\n");
    for (size_t row = 0; row < table->rows; row++) {
        table->fill(table, row, values);
        if (!is_headline(page, table, values))
            continue;
        add_element(page->out, "<div>", values[0].text, "");
        add_element(page->out, "<strong>",
                    text_of(value_rounded(&values[1], page->style->digits).string), "</strong>");
        add_element(page->out, "<small>", values[2].text, "</small></div>\n");
    }
    buffer_add_string(page->out, "</div>\n");
    release(values);
}

static void add_input_names(Buffer *out, const Texts *inputs) {
    const size_t named = inputs->count > MOST_NAMED + 1 ? MOST_NAMED : inputs->count;
    for (size_t i = 0; i < named; i++) {
        buffer_add_string(out, i ? ", " : "");
        buffer_add(out,
                   text_is(inputs->items[i], "-") ? text_of("standard input") : inputs->items[i]);
    }
    if (named < inputs->count)
        buffer_printf(out, " and %zu more files", inputs->count - named);
}

static void add_titles(const Page *page, const Document *document) {
    Buffer names = {}, title = {};
    add_input_names(&names, &page->style->inputs);
    parts_add_title(&title, document, page->style);
    add_element(page->out, "<title>cmx: ", buffer_text(&names), "</title>\n</head>\n<body>\n");
    if (!page->style->bare)
        add_element(page->out, "<h1>", buffer_text(&names), "</h1>\n");
    add_paragraph(page, "aside", buffer_text(&title));
    buffer_free(&names);
    buffer_free(&title);
}

/* The first table about all records that has one of these names, or null. */
static const Table *overall_table(const Document *document, const char *names) {
    const Section *const first = document->sections;
    for (size_t i = 0; document->section_count && !first->is_group && i < first->table_count; i++)
        if (text_among(text_of(first->tables[i].name), names))
            return &first->tables[i];
    return nullptr;
}

void write_html(Buffer *out, const Document *document, const Style *style) {
    const Page page = {out, style, .summary = overall_table(document, "summary"),
                       .verdict = overall_table(document, "comparison group_comparison")};
    buffer_add_string(out, HEAD);
    add_titles(&page, document);
    add_headlines(&page);
    if (page.verdict)
        add_paragraph(&page, "finding", page.verdict->postscript);
    for (size_t i = 0; i < document->finding_count; i++)
        add_paragraph(&page, "finding", document->findings[i]);
    for (size_t i = 0; i < document->section_count; i++)
        add_section(&page, document, &document->sections[i]);
    buffer_add_string(out, "</body>\n</html>\n");
}
