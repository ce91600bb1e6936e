#include "detect/tags.h"

#include "scan/list.h"

bool tags_is_tag(Text field) {
    if (text_is(field, "O"))
        return true;
    if (!text_take(&field, "BIESLU"))
        return false;
    for (size_t i = 0; i < field.size; i++)
        if (field.bytes[i] && strchr(",;|\t", field.bytes[i]))
            return false;
    return text_take(&field, "-") && field.size;
}

static size_t count_tags(const SampleLine *line) {
    size_t count = 0;
    ParsedList list = {};
    for (size_t i = 0; i < line->count; i++) {
        const Text field = sample_field(line, (ptrdiff_t)i);
        const bool is_list = list_opens(field) && !list_parse(&list, field);
        for (size_t item = 0; is_list && item < list.items.count; item++)
            count += tags_is_tag(list.items.items[item]);
        count += tags_is_tag(field);
    }
    list_free(&list);
    return count;
}

bool tags_are_in(const SampleLine *line) {
    return count_tags(line);
}

char tags_separator(Text opening) {
    char best = 0;
    size_t most = 0;
    for (const char *separator = "\t,;| "; *separator; separator++) {
        Sample sample;
        sample_read(&sample, opening, &TABLE_SYNTAX, dialect_of(*separator));
        size_t count = 0;
        for (const SampleLine *line = sample.lines; line < sample.lines + sample.line_count; line++)
            count += line->count > 1 ? count_tags(line) : 0;
        sample_free(&sample);
        best = count > most ? *separator : best;
        most = MAX(count, most);
    }
    return best;
}

enum { TOKEN_COLUMNS = 2 };

static void count_from_end(ColumnMap *fields, size_t width) {
    for (size_t i = 0; i < fields->count; i++)
        if (fields->items[i].index >= TOKEN_COLUMNS)
            fields->items[i].index -= (ptrdiff_t)width;
}

void tags_count_from_end(Schema *schema) {
    static const Role ROLES[] = {ROLE_TRUTH, ROLE_PRED, ROLE_VERSUS};
    Layout *const layout = &schema->layout;
    size_t first = SIZE_MAX, last = 0;
    for (size_t i = 0; i < COUNT_OF(ROLES); i++) {
        const Field field = *schema_field(schema, ROLES[i]);
        first = field.used ? MIN(first, field_position(field, layout->width)) : first;
        last = field.used ? MAX(last, field_position(field, layout->width)) : last;
    }
    if (layout->syntax->has_keys || layout->dialect.splitting == SPLIT_CSV ||
        first < TOKEN_COLUMNS || last + 1 != layout->width)
        return;
    count_from_end(&layout->fields, layout->width);
    count_from_end(&layout->extras, layout->width);
    layout->is_ragged = true;
}
