#include "detect/truth_file.h"

#include "base/number.h"
#include "detect/names.h"

static bool has_known_name(const Header *header) {
    for (size_t i = 0; i < header->names.count; i++) {
        const Text name = header->names.fields[i];
        if (name_is_id(name) ? header->names.count == 2 : name_meaning(name) != MEANS_NOTHING)
            return true;
    }
    return false;
}

/* A leading number is no label where it counts the lines, or is one of shares that add up to 1. */
static bool is_table(const Sample *sample, size_t first) {
    const size_t rows = sample->line_count - first;
    bool numbered = rows >= (sample->width == 2 ? 3 : 8), shares = rows > 0;
    const double start = rows ? number_parse(sample_field(&sample->lines[first], 0)) : 0;
    for (size_t row = 0; row < rows; row++) {
        const SampleLine *const line = &sample->lines[first + row];
        double total = 0;
        for (size_t i = 0; i < line->count; i++)
            total += number_parse(line->fields[i]);
        shares = shares && line->count > 1 && fabs(total - 1) < 0.02;
        numbered =
            numbered && line->count > 1 && number_parse(line->fields[0]) == start + (double)row;
    }
    return numbered || shares;
}

void half_choose(Sample *sample, Header *header, Text opening, SchemaOptions *request) {
    for (Role given = ROLE_TRUTH; given <= ROLE_PROBS; given++)
        if (request->fields[given].size)
            return;
    if (sample->dialect.syntax == SYNTAX_JSON || has_known_name(header) ||
        is_table(sample, header->found ? header->line + 1 : 0))
        return;
    sample_free(sample);
    sample_read(sample, opening, dialect_of(request->separator ? request->separator : ' '));
    size_t numbers = 0;
    for (size_t row = 0; row < sample->line_count; row++)
        numbers += label_is_number(sample_field(&sample->lines[row], 0));
    if (2 * numbers <= sample->line_count || sample->width == 1) {
        sample_free(sample);
        sample_read(sample, opening, (Dialect){SYNTAX_LINES, '\n'});
    }
    request->fields[request->part == PART_TRUTH ? ROLE_TRUTH : ROLE_PRED] = text_of("1");
    *header = header_find(sample, request);
}
