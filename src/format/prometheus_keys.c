#include "format/prometheus_keys.h"

static bool is_allowed(char byte) {
    return is_letter(byte) || is_digit(byte);
}

void prometheus_add_identifier(Buffer *out, Text name) {
    for (size_t i = 0; i < name.size; i++)
        buffer_add_byte(out, is_allowed(name.bytes[i]) ? name.bytes[i] : '_');
}

static bool is_among(Text name, const Text *names, size_t count) {
    for (size_t i = 0; i < count; i++)
        if (text_equal(name, names[i]))
            return true;
    return false;
}

/* A name that is a label as it stands keeps it. The last section has the views of every group. */
static bool is_reserved(const Document *document, Text label, Text name) {
    static const char *const WORDS[] = {"class", "true", "pred", "le", "quantile", "report"};
    for (size_t i = 0; i < COUNT_OF(WORDS); i++)
        if (text_is(label, WORDS[i]))
            return true;
    if (text_equal(label, name))
        return false;
    const Section *const last = &document->sections[document->section_count - 1];
    for (size_t i = 0; i < last->table_count; i++)
        if (is_among(label, last->tables[i].headers, last->tables[i].key_columns))
            return true;
    return is_among(label, document->key_names, document->key_count);
}

const Text *prometheus_key_labels(Arena *arena, const Document *document) {
    Text *const labels = arena_allocate(arena, document->key_count, sizeof *labels);
    for (size_t i = 0; document->section_count && i < document->key_count; i++) {
        Text name = document->key_names[i];
        while (name.size && !is_allowed(name.bytes[0])) /* two underscores would hide it */
            name = text_after(name, 1);
        Buffer label = {};
        if (!name.size || is_digit(name.bytes[0]))
            buffer_add_string(&label, "key_");
        prometheus_add_identifier(&label, name);
        while (is_reserved(document, buffer_text(&label), document->key_names[i]) ||
               is_among(buffer_text(&label), labels, i))
            buffer_add_byte(&label, '_');
        labels[i] = arena_copy(arena, buffer_text(&label));
        buffer_free(&label);
    }
    return labels;
}
