#include "format/line_writer.h"

#include "base/glyph.h"
#include "format/escape.h"

size_t line_label(LineWriter *writer, Text text, size_t max_width) {
    if (!text.size)
        return 0;
    if (text.size > max_width || !escape_is_needless(text))
        return glyph_add_abridged(line_buffer(writer), text, max_width);
    buffer_add(line_buffer(writer), text);
    return text.size;
}

void line_left(LineWriter *writer, Text text, size_t width) {
    const size_t used = line_label(writer, text, width);
    writer->blanks += width - used;
}

void line_right(LineWriter *writer, Text text, size_t width) {
    const size_t needed = glyph_width(text), used = MIN(needed, width);
    writer->blanks += width - used;
    line_left(writer, text, used);
}

/* As many whole words as fit, or else the first. */
static Text first_words(Text words, size_t width) {
    size_t size = 0;
    for (size_t end = 1; end <= words.size; end++) {
        if (end < words.size && words.bytes[end] != ' ')
            continue;
        if (size && glyph_width((Text){words.bytes, end}) > width)
            break;
        size = end;
    }
    return (Text){words.bytes, size};
}

size_t line_wrap(LineWriter *writer, Text words, size_t indent, size_t most_lines) {
    const size_t width = writer->style->width > indent ? writer->style->width - indent : SIZE_MAX;
    for (size_t lines = 1;; lines++) {
        const Text line = lines < most_lines ? first_words(words, width) : words;
        glyph_add_visible(line_buffer(writer), line, width);
        line_end(writer);
        words = text_trim(text_after(words, line.size));
        if (!words.size)
            return lines;
        writer->blanks = indent;
    }
}

void line_look(LineWriter *writer, const char *look) {
    if (writer->style->color)
        buffer_printf(writer->out, "\033[%sm", look);
}

void line_shade(LineWriter *writer, const Shade *shade) {
    if (!writer->style->color || shade == writer->shade)
        return;
    Buffer *const out = line_buffer(writer);
    writer->shade = shade;
    if (shade) {
        buffer_add_string(out, shade->is_dark ? "\033[38;5;231;48;5;" : "\033[38;5;16;48;5;");
        buffer_add_string(out, shade->xterm);
        buffer_add_byte(out, 'm');
    } else {
        line_look(writer, LOOK_PLAIN);
    }
}

void line_end(LineWriter *writer) {
    line_shade(writer, nullptr);
    writer->blanks = 0;
    buffer_add_byte(writer->out, '\n');
}
