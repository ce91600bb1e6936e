#include "detect/counts.h"

#include "base/number.h"
#include "detect/fields.h"
#include "detect/header.h"

bool counts_is_name(Text name) {
    return text_among(name, "count counts freq frequency n count(*) count(1) count_star()");
}

/* The only named column without a role, or NO_COLUMN or SEVERAL_COLUMNS. */
static ptrdiff_t spare_column(const Schema *schema) {
    ptrdiff_t found = NO_COLUMN;
    for (ptrdiff_t i = 0; i < (ptrdiff_t)schema->header.names.count; i++)
        if (sample_field(&schema->header.names, i).size &&
            !fields_include(schema, &schema->sample, i))
            found = found == NO_COLUMN ? i : SEVERAL_COLUMNS;
    return found;
}

static Text value_of(const Schema *schema, const SampleLine *line, Role role) {
    return sample_field(line, schema_field(schema, role)->index);
}

static bool have_same_pair(const Schema *schema, const SampleLine *a, const SampleLine *b) {
    return text_equal(value_of(schema, a, ROLE_TRUTH), value_of(schema, b, ROLE_TRUTH)) &&
           text_equal(value_of(schema, a, ROLE_PRED), value_of(schema, b, ROLE_PRED));
}

/* Scores are distinct anyway. Where the header comes again, cat has added another table. */
static bool counts_distinct_pairs(const Schema *schema, ptrdiff_t column) {
    const SampleLine *const first = schema->sample.lines + schema->first_row;
    const SampleLine *const end = schema->sample.lines + schema->sample.line_count;
    for (const SampleLine *line = first; line < end; line++) {
        if (header_compare(&schema->header.names, line))
            break;
        if (schema_has_header(schema) && !line_fits(line, schema->layout.width))
            continue;
        const double count = number_parse(label_trim(sample_field(line, column)));
        if (!(count >= 0) || is_fraction(count) ||
            is_fraction(number_parse(value_of(schema, line, ROLE_PRED))))
            return false;
        for (const SampleLine *above = first; above < line; above++)
            if (have_same_pair(schema, above, line))
                return false;
    }
    return true;
}

/* An "n" that goes up by one numbers the lines. */
static bool is_serial(const Schema *schema, ptrdiff_t column) {
    const SampleLine *const lines = schema->sample.lines;
    size_t row = schema->first_row + 1;
    for (; row < schema->sample.line_count && !header_compare(&schema->header.names, &lines[row]);
         row++)
        if (number_parse(label_trim(sample_field(&lines[row], column))) !=
            number_parse(label_trim(sample_field(&lines[row - 1], column))) + 1)
            return false;
    return row > schema->first_row + 1;
}

bool counts_choose_weight(Schema *schema) {
    Field *const fields = schema->layout.fields.items;
    if (fields[ROLE_WEIGHT].used || !fields[ROLE_TRUTH].used || !fields[ROLE_PRED].used)
        return false;
    const ptrdiff_t column = spare_column(schema);
    if (column < 0)
        return false;
    const Text name = sample_field(&schema->header.names, column);
    if (!counts_is_name(name) || !counts_distinct_pairs(schema, column) ||
        (text_among(name, "n") && is_serial(schema, column)))
        return false;
    fields[ROLE_WEIGHT] =
        (Field){.used = true, .index = column, .name = arena_copy(&schema->arena, name)};
    return true;
}
