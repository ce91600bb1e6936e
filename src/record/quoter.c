#include "record/quoter.h"

#include "record/source.h"

static bool is_chosen(const Layout *layout, size_t column) {
    for (size_t i = 0; i < layout->fields.count; i++)
        if (layout_field(layout, i)->used &&
            field_position(*layout_field(layout, i), layout->width) == column)
            return true;
    return false;
}

static bool has_words(const Schema *schema, size_t column) {
    for (size_t row = schema->first_row; row < schema->sample.line_count; row++) {
        const SampleLine *const line = &schema->sample.lines[row];
        if (line->count == schema->layout.width && !label_is_number(line->fields[column]))
            return true;
    }
    return false;
}

/* One that is named for them, or else the first that is free and holds more than numbers. */
ptrdiff_t quoter_find_words(const Schema *schema) {
    const Layout *const layout = &schema->layout;
    if (layout->syntax != &TABLE_SYNTAX)
        return WHOLE_LINE;
    for (size_t i = 0; schema->header.found && i < schema->header.names.count; i++)
        if (text_among(schema->header.names.fields[i], "word words token tokens form"))
            return (ptrdiff_t)i;
    for (size_t i = 0; i < layout->width; i++)
        if (!is_chosen(layout, i) && has_words(schema, i))
            return (ptrdiff_t)i;
    return WHOLE_LINE;
}

static Text word_in(Quoter *quoter, Dialect dialect, Text line, ptrdiff_t column) {
    if (column == WHOLE_LINE)
        return text_trim(line);
    split_record(dialect, (Text){line.bytes, line.size + 1}, true, &quoter->cuts);
    if ((size_t)column + 1 >= quoter->cuts.count)
        return text_trim(line);
    return field_text(cut_field(line.bytes, &quoter->cuts, (size_t)column), &quoter->scratch);
}

static void add_word(Quoter *quoter, Text word) {
    Buffer *const words = &quoter->words;
    size_t kept = LONGEST_QUOTE - MIN(words->size, LONGEST_QUOTE);
    quoter->is_cut = word.size > kept;
    if (!quoter->is_cut) {
        buffer_add(words, word);
        return;
    }
    while (kept && (word.bytes[kept] & 0xC0) == 0x80) /* inside a character of UTF-8 */
        kept--;
    buffer_add(words, (Text){word.bytes, kept});
    buffer_add_string(words, "...");
}

void quoter_add(Quoter *quoter, const Batch *batch, size_t line, ptrdiff_t column) {
    Source *const source = batch->source;
    if (!source || quoter->is_cut)
        return;
    const Text text = rows_line(&source->rows, batch->row + line);
    if (quoter->words.size)
        buffer_add_string(&quoter->words, column == WHOLE_LINE ? ", " : " ");
    else
        quoter->place = (Passage){.file = source->name,
                                  .line = source_line(source, text.bytes),
                                  .offset = source_offset(source, text.bytes),
                                  .input = source->number};
    add_word(quoter, word_in(quoter, source->rows.layout->dialect, text, column));
}

Passage quoter_take(Quoter *quoter) {
    Passage quote = quoter->place;
    quote.words = buffer_text(&quoter->words);
    quoter->words.size = 0;
    quoter->is_cut = false;
    return quote;
}

void quoter_free(Quoter *quoter) {
    buffer_free(&quoter->words);
    buffer_free(&quoter->scratch);
    release(quoter->cuts.items);
}
