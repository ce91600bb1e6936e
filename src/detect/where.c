#include "detect/where.h"

#include "base/glyph.h"
#include "base/moment.h"
#include "detect/header.h"

#include <math.h>

enum { MOST_SHOWN_NAMES = 12 };

/* Sets `*index` only if the field is there. */
static bool find_column(const Schema *schema, Text name, ptrdiff_t *index) {
    const ptrdiff_t width = (ptrdiff_t)schema->sample.width;
    ptrdiff_t column;
    const bool is_numbered = !schema->sample.syntax->has_keys && field_number(name, &column);
    if (!is_numbered)
        column = column_named(&schema->header.names, name);
    const bool found = column < width && column >= (is_numbered ? -width : 0);
    if (found)
        *index = column;
    return found;
}

/* Empty if it is no condition. */
static Text field_of(Text condition) {
    Buffer why = {};
    Filter filter;
    const bool is_parsed = filter_parse(&filter, condition, &why);
    buffer_free(&why);
    return is_parsed ? filter.name : text_of("");
}

/* Whether the field of a condition is a column or a key in the opening of this input. */
static bool where_is_in(const Schema *schema, Text condition) {
    const Layout *const layout = &schema->layout;
    const Text name = field_of(condition);
    for (size_t i = 0; i < layout->filters.count; i++)
        if (text_equal(layout->filters.items[i].name, name))
            return layout->extras.items[layout->filters.items[i].extra].index != UNSEEN_KEY;
    ptrdiff_t index;
    return name.size && find_column(schema, name, &index);
}

bool where_names_column(const SampleLine *line, const Texts *conditions) {
    for (size_t i = 0; i < conditions->count; i++) {
        const Text name = field_of(conditions->items[i]);
        ptrdiff_t index;
        if (name.size && !field_number(name, &index) && column_named(line, name) != NO_COLUMN)
            return true;
    }
    return false;
}

static bool refuse(const Schema *schema, Text name, Buffer *why) {
    const SampleLine *const names = &schema->header.names;
    const bool is_repeated = column_named(names, name) == SEVERAL_COLUMNS;
    buffer_printf(why, "--where: %s \"%s\"; ",
                  is_repeated ? "several fields are called" : "there is no field",
                  glyph_shown(name).string);
    for (size_t i = 0; i < MIN(names->count, MOST_SHOWN_NAMES); i++)
        buffer_printf(why, "%s\"%s\"", i ? ", " : "choose among ",
                      glyph_shown(sample_field(names, (ptrdiff_t)i)).string);
    if (names->count > MOST_SHOWN_NAMES)
        buffer_add_string(why, ", ...");
    if (!schema->sample.syntax->has_keys)
        buffer_printf(why, "%sgive a number up to %zu",
                      names->count ? ", or " : "-H reads a header, or ", schema->sample.width);
    return false;
}

static void list_headings(Schema *schema) {
    for (size_t row = 0; schema_has_header(schema) && row <= schema->header.line; row++)
        for (size_t i = 0; i < schema->sample.lines[row].count; i++)
            APPEND(schema->layout.headings) = schema->sample.lines[row].fields[i];
}

/* The predictions alone answer for a field that no column holds. */
static bool choose_origin(Schema *schema, Part part, OriginFilter chosen, Buffer *why) {
    Filter *const filter = &chosen.filter;
    if (chosen.origin == ORIGIN_TIME) {
        const Moment moment = moment_parse(filter->value);
        filter->number = moment == NO_MOMENT ? NAN : (double)moment;
    }
    if (chosen.origin != ORIGIN_FILE && filter->accepts != IF_MATCHING && isnan(filter->number)) {
        buffer_printf(why, "--where: %s takes %s, not \"%s\"", glyph_shown(filter->name).string,
                      chosen.origin == ORIGIN_TIME ? "a time such as 2026-03-02T05:00" : "a number",
                      glyph_shown(filter->value).string);
        return false;
    }
    if (part != PART_TRUTH)
        APPEND(schema->origin_filters) = chosen;
    return true;
}

bool where_choose(Schema *schema, const SchemaOptions *options, Buffer *why) {
    Layout *const layout = &schema->layout;
    for (size_t i = 0; i < options->filters.count; i++) {
        Filter filter;
        if (!filter_parse(&filter, options->filters.items[i], why))
            return false;
        if (options->truth && where_is_in(options->truth, options->filters.items[i]) &&
            !(options->has_late_truths && where_is_in(schema, options->filters.items[i])))
            continue;
        const Origin origin = origin_of(filter.name, &schema->header.names);
        if (origin != ORIGIN_COLUMN) {
            if (!choose_origin(schema, options->part, (OriginFilter){origin, filter}, why))
                return false;
            continue;
        }
        Field field = {.used = true, .index = UNSEEN_KEY, .name = filter.name};
        if (find_column(schema, filter.name, &field.index))
            field.name =
                arena_copy(&schema->arena, sample_field(&schema->header.names, field.index));
        else if (column_named(&schema->header.names, filter.name) == SEVERAL_COLUMNS ||
                 (!layout->syntax->has_keys && options->part != PART_TRUTH))
            return refuse(schema, filter.name, why);
        else if (options->part == PART_TRUTH)
            continue;
        if (layout->syntax->has_keys && field.index != UNSEEN_KEY)
            field.index = 0; /* its place among the keys changes as lines are sifted out */
        filter.extra = layout->extras.count;
        APPEND(layout->extras) = field;
        APPEND(layout->filters) = filter;
    }
    list_headings(schema);
    return true;
}

Text where_sift(Schema *schema, Text opening, size_t kept) {
    char *const sifted = arena_allocate(&schema->arena, opening.size + PADDING, 1);
    memcpy(sifted, opening.bytes, kept);
    Layout layout = schema->layout;
    assert(!layout.fields.count);
    layout.least_width = layout_least_width(&layout);
    layout.is_ragged = true;
    Rows rows;
    rows_init(&rows, &layout);
    for (rows_start(&rows, text_after(opening, kept)); rows_fill(&rows); rows_consume(&rows, 1)) {
        const Text line = rows_line(&rows, 0);
        if (rows_fault(&rows, 0) == FAULT_UNWANTED &&
            !(schema->has_halves && rows_lacked_filters(&rows, 0)))
            continue;
        memcpy(sifted + kept, line.bytes, line.size + 1);
        kept += line.size + 1;
    }
    rows_free(&rows);
    return (Text){sifted, kept};
}
