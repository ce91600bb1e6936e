#include "scan/sample.h"

#include "scan/syntax.h"

/* Titles come first, so later lines win a tie. */
size_t sample_usual_width(const size_t *widths, size_t count) {
    size_t usual = 1, most = 0;
    for (size_t i = count; i-- > 0 && most <= i;) {
        size_t votes = 0;
        for (size_t j = 0; j <= i; j++)
            votes += widths[j] == widths[i];
        if (widths[i] > 1 && votes > most) {
            usual = widths[i];
            most = votes;
        }
    }
    return usual;
}

Text sample_next_record(Dialect dialect, Text *rest, Cuts *cuts) {
    for (size_t size; (size = split_record(dialect, *rest, true, cuts));) {
        const Text record = {rest->bytes, size - 1};
        *rest = text_after(*rest, size);
        if (!line_is_empty(dialect, record))
            return record;
    }
    return (Text){};
}

SampleLine *sample_add_line(Sample *sample, Text raw, size_t count) {
    SampleLine *const line = &sample->lines[sample->line_count++];
    *line = (SampleLine){raw, arena_allocate(&sample->arena, count, sizeof(Text)), count, 0};
    return line;
}

void sample_set_field(Sample *sample, SampleLine *line, size_t index, Text raw) {
    Buffer scratch = {};
    const Text text = sample->syntax->text(raw, &scratch);
    line->fields[index] = scratch.bytes ? arena_copy(&sample->arena, text) : text;
    line->filled += text.size > 0;
    buffer_free(&scratch);
}

void sample_set_keys(Sample *sample, const Text *keys, size_t count) {
    SampleLine *const line = &sample->lines[0];
    sample->width = line->count = line->filled = count;
    line->fields = arena_allocate(&sample->arena, count, sizeof(Text));
    for (size_t i = 0; i < count; i++)
        line->fields[i] = arena_copy(&sample->arena, keys[i]);
}

void sample_reread(Sample *sample, Text opening) {
    const size_t width = sample->width;
    sample->line_count = 0;
    sample->syntax->sample(sample, opening);
    if (!sample->syntax->has_keys)
        sample->width = width;
}

void sample_read(Sample *sample, Text opening, const Syntax *syntax, Dialect dialect) {
    *sample = (Sample){.syntax = syntax, .dialect = dialect};
    syntax->sample(sample, opening);
}

void sample_free(Sample *sample) {
    arena_free(&sample->arena);
}

Text sample_field(const SampleLine *line, ptrdiff_t index) {
    const size_t at = (size_t)index + (index < 0 ? line->count : 0);
    return at < line->count && line->fields[at].bytes ? line->fields[at] : text_of("");
}
