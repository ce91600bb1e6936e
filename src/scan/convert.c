#include "scan/convert.h"

#include "scan/column.h"

static const Converter *const CONVERTERS[] = {
    &JSON_CONVERTER,  &COLUMNS_CONVERTER,  &MATRIX_CONVERTER,
    &RULED_CONVERTER, &CAPTIONS_CONVERTER, nullptr,
};

Verdict conversion_choose(Conversion *conversion, Text opening, bool is_all) {
    const Text syntax = conversion->reading.syntax;
    for (const Converter *const *row = CONVERTERS; *row; row++) {
        if (syntax.size && !text_is(syntax, (*row)->syntax))
            continue;
        const Verdict verdict = (*row)->recognise(conversion, opening, is_all);
        assert(verdict != VERDICT_WAIT || !is_all);
        if (verdict == VERDICT_YES)
            conversion->converter = *row;
        if (verdict != VERDICT_NO)
            return verdict;
    }
    return VERDICT_NO;
}

void conversion_feed(Conversion *conversion, char *bytes, size_t size, size_t room, bool is_last) {
    Buffer *const held = &conversion->held;
    const bool is_in_place = held->size <= room && !is_last;
    Text text = {bytes, size};
    if (!is_in_place) {
        buffer_add(held, text);
        memset(buffer_room(held, PADDING), 0, PADDING);
        text = buffer_text(held);
    } else if (held->size) {
        text = (Text){memcpy(bytes - held->size, held->bytes, held->size), held->size + size};
    }
    conversion->has_more = false;
    const size_t used = conversion->converter->convert(conversion, text, is_last);
    conversion->offset += used;
    if (is_in_place) {
        held->size = 0;
        buffer_add(held, text_after(text, used));
    } else if (used) {
        held->size -= used;
        memmove(held->bytes, held->bytes + used, held->size);
    }
}

void conversion_add_quoted(Conversion *conversion, Text text, uint64_t origin) {
    buffer_add_byte(conversion->out, '"');
    for (size_t i = 0; i < text.size; i++)
        if (text.bytes[i] == '\n')
            conversion_end_line(conversion, origin);
        else
            buffer_repeat(conversion->out, text.bytes[i], text.bytes[i] == '"' ? 2 : 1);
    buffer_add_byte(conversion->out, '"');
}

void conversion_free(Conversion *conversion) {
    if (conversion->converter && conversion->converter->close)
        conversion->converter->close(conversion);
    arena_free(&conversion->arena);
    release(conversion->origins.items);
    buffer_free(&conversion->failure);
    buffer_free(&conversion->held);
}
