#include "format/parts.h"

#include "format/value.h"

static void add_line(PartWriter *parts, ReportPart part, Text text) {
    if (!text.size || (parts->style->bare && part != PART_HEADING))
        return;
    parts->add_line(parts, part, text);
    parts->previous = part;
}

static void add_section(PartWriter *parts, const Document *document, const Section *section) {
    if (section->is_group) {
        Buffer heading = {};
        parts_add_heading(&heading, document, section);
        add_line(parts, PART_HEADING, buffer_text(&heading));
        buffer_free(&heading);
    }
    for (size_t i = 0; i < section->table_count; i++) {
        const Table *const table = &section->tables[i];
        add_line(parts, PART_CAPTION, table->caption);
        if (table->rows || has_plot(table) || parts_show_header(table, parts->style)) {
            parts->add_table(parts, table);
            parts->previous = PART_TABLE;
        }
        add_line(parts, PART_POSTSCRIPT, table->postscript);
    }
}

void parts_write(PartWriter parts, const Document *document) {
    Buffer title = {};
    parts_add_title(&title, document, parts.style);
    add_line(&parts, PART_TITLE, buffer_text(&title));
    buffer_free(&title);
    for (size_t i = 0; i < document->section_count; i++)
        add_section(&parts, document, &document->sections[i]);
    for (size_t i = 0; i < document->finding_count; i++)
        add_line(&parts, PART_FINDING, document->findings[i]);
}

void parts_add_title(Buffer *out, const Document *document, const Style *style) {
    buffer_add(out, document->title);
    if (style->time)
        buffer_printf(out, "%s%s", document->title.size ? "; " : "", timestamp(style->time).string);
}

void parts_add_heading(Buffer *out, const Document *document, const Section *group) {
    for (size_t i = 0; i < document->key_count; i++) {
        buffer_add_string(out, i ? ", " : "");
        buffer_add(out, document->key_names[i]);
        buffer_add_byte(out, ' ');
        buffer_add(out, group->keys[i]);
    }
}

void parts_add_quote(Buffer *out, const Quote *quote) {
    buffer_printf(out, "%s:%s: ", quote->file, numeral_whole(quote->line).string);
    buffer_add(out, text_trim(quote->text));
}
