#include "format/prose.h"

#include "format/value.h"

static void add_line(Prose *prose, Part part, Text text) {
    if (!text.size || (prose->style->bare && part != PART_HEADING))
        return;
    prose->add_line(prose, part, text);
    prose->previous = part;
}

static void add_section(Prose *prose, const Section *section) {
    if (section->is_group) {
        Buffer heading = {0};
        add_heading(&heading, section);
        add_line(prose, PART_HEADING, buffer_text(&heading));
        buffer_free(&heading);
    }
    for (size_t i = 0; i < section->table_count; i++) {
        const Table *const table = &section->tables[i];
        add_line(prose, PART_CAPTION, table->caption);
        if (table->rows || table->plot || shows_header(table, prose->style)) {
            prose->add_table(prose, table);
            prose->previous = PART_TABLE;
        }
        add_line(prose, PART_POSTSCRIPT, table->postscript);
    }
}

void prose_write(Prose prose, const Document *document) {
    Buffer title = {0};
    add_title(&title, document, prose.style);
    add_line(&prose, PART_TITLE, buffer_text(&title));
    buffer_free(&title);
    for (size_t i = 0; i < document->section_count; i++)
        add_section(&prose, &document->sections[i]);
    for (size_t i = 0; i < document->finding_count; i++)
        add_line(&prose, PART_FINDING, document->findings[i]);
}

void add_title(Buffer *out, const Document *document, const Style *style) {
    buffer_add(out, document->title);
    if (style->time)
        buffer_printf(out, "%s%s", document->title.size ? "; " : "", timestamp(style->time).string);
}

void add_heading(Buffer *out, const Section *group) {
    buffer_add_string(out, "group ");
    buffer_add(out, group->group);
}

void add_quote(Buffer *out, const Quote *quote) {
    buffer_printf(out, "%s:%s: ", quote->file, numeral_whole(quote->line).string);
    buffer_add(out, text_trim(quote->text));
}
