#include "detect/truth_file.h"

#include "base/number.h"
#include "detect/ids.h"
#include "detect/names.h"
#include "detect/rewriting.h"
#include "detect/runs.h"
#include "detect/survey.h"
#include "detect/tags.h"
#include "detect/where.h"

enum { FEW_ROWS = 3, SOME_ROWS = 8 };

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
    bool numbered = rows >= (sample->width == 2 ? FEW_ROWS : SOME_ROWS), shares = rows > 0;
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

/* Whether the lines are an id and then a label, rather than labels of two words. */
static bool has_leading_ids(const Sample *sample, size_t first, const SchemaOptions *options) {
    for (size_t row = first; row < sample->line_count; row++)
        if (sample->width != 2 || !line_fits(&sample->lines[row], 2))
            return false;
    if (first == sample->line_count || !ids_fit_column(sample, first, 0))
        return false;
    if (options->truth)
        return options->truth->sample.width == 2 &&
               options->truth->layout.fields.items[ROLE_TRUTH].index;
    const Text line = sample->lines[first].raw;
    const bool has_spaces = memchr(line.bytes, ' ', line.size);
    return !ids_fit_column(sample, first, 1) &&
           (sample->line_count - first >= (has_spaces ? SOME_ROWS : FEW_ROWS) ||
            is_table(sample, first));
}

/* Whether the numbers after the leading one are more of its kind, rather than its confidence, its
 * probabilities or a tag. */
static bool has_rows_of_values(const Sample *sample, size_t first) {
    Dictionary leads = {};
    size_t widest = 0, others = 0, fractions = 0, labels = 0;
    bool are_numbers = true, leads_with_score = false;
    for (size_t row = first; row < sample->line_count; row++)
        dictionary_intern(&leads, sample_field(&sample->lines[row], 0));
    for (size_t row = first; row < sample->line_count; row++) {
        const SampleLine *const line = &sample->lines[row];
        if (!label_is_number(sample_field(line, 0)))
            continue;
        widest = MAX(widest, line->filled);
        leads_with_score |= is_fraction(number_parse(line->fields[0]));
        for (size_t i = 1; i < line->count; i++) {
            const Text field = line->fields[i];
            are_numbers &= label_is_number(field) || label_means_missing(field);
            others += field.size > 0;
            fractions += is_fraction(number_parse(field));
            labels += dictionary_find(&leads, field) != NO_ID;
        }
    }
    dictionary_free(&leads);
    return are_numbers && (widest > 2 ? leads_with_score || !fractions
                                      : !leads_with_score && !fractions && 2 * labels > others);
}

/* A name is the truth file's if that has it, so that a truth with no prediction has the field too.
 * A number is always the predictions', and so is any name of theirs where truths come late. */
static bool is_own(Text field, const Header *header, const SchemaOptions *options) {
    const Header *const truths = options->truth ? &options->truth->header : header;
    ptrdiff_t number;
    if (options->has_late_truths && options->part == PART_REST &&
        (!options->truth || column_named(&header->names, field) != NO_COLUMN))
        return true;
    const bool is_truths = field.size && truths->found && !field_number(field, &number) &&
                           column_named(&truths->names, field) != NO_COLUMN;
    return is_truths == (options->part == PART_TRUTH);
}

/* Both parts have @file, so that a line with no partner has it too. True if this one has a column.
 */
static bool share_keys(const Header *header, SchemaOptions *options) {
    const Header *const truths = options->truth ? &options->truth->header : header;
    bool has_column = false;
    for (size_t i = 0; i < options->keys.count; i++) {
        const Key key = key_parse(options->keys.items[i], &truths->names);
        if (key.origin != ORIGIN_FILE && !is_own(key.name, header, options))
            options->foreign_keys |= 1u << i;
        else
            has_column |= key.origin == ORIGIN_COLUMN;
    }
    return has_column;
}

static void choose_label(Sample *sample, Header *header, Text opening, SchemaOptions *options) {
    for (Role given = ROLE_TRUTH; given <= ROLE_PROBS; given++)
        if (options->fields[given].size)
            return;
    const bool has_replies =
        options->part == PART_REST && rewriting_reads_reply(options->rewriting, ROLE_PRED);
    const bool is_prose = has_replies && options->header != HEADER_PRESENT &&
                          sample->dialect.splitting == SPLIT_BLANKS && header->names.count > 2;
    if (sample->syntax->has_keys || (has_known_name(header) && !is_prose))
        return;
    Text *const field = &options->fields[options->part == PART_TRUTH ? ROLE_TRUTH : ROLE_PRED];
    const size_t first = header->found ? header->line + 1 : 0;
    if (has_leading_ids(sample, first, options))
        *field = text_of("2");
    if (field->size || is_table(sample, first))
        return;
    sample_free(sample);
    sample_read(sample, opening, &TABLE_SYNTAX,
                dialect_of(options->separator ? options->separator : ' '));
    size_t numbers = 0;
    for (size_t row = 0; row < sample->line_count; row++)
        numbers += label_is_number(sample_field(&sample->lines[row], 0));
    if (has_replies || options->set_separator.size || 2 * numbers <= sample->line_count ||
        sample->width == 1) {
        sample_free(sample);
        sample_read(sample, opening, &TABLE_SYNTAX, WHOLE_LINES);
    } else if (has_rows_of_values(sample, first)) {
        *header = header_find(sample, options);
        return;
    }
    *field = text_of("1");
    *header = header_find(sample, options);
    if (has_replies && options->header != HEADER_PRESENT && !has_known_name(header))
        *header = (Header){}; /* a sentence above numbers is a reply too */
}

static bool has_tokens(const Sample *sample, const SchemaOptions *options) {
    return tags_are_wanted(options) &&
           !survey_is_list(text_trim(sample->lines[sample->line_count - 1].raw));
}

/* A header must have the names that were given, but these may be in the other file. */
static Header find_header_by_labels(Sample *sample, SchemaOptions options) {
    options.fields[ROLE_WEIGHT] = options.fields[ROLE_GROUP] = (Text){};
    options.keys = (Texts){};
    return header_find(sample, &options);
}

void truth_file_choose(Sample *sample, Header *header, Text opening, SchemaOptions *options) {
    if (!header->found)
        *header = find_header_by_labels(sample, *options);
    for (Role role = ROLE_WEIGHT; role <= ROLE_GROUP; role++)
        if (!is_own(options->fields[role], header, options))
            options->fields[role] = (Text){};
    const bool has_key = share_keys(header, options);
    if (!header->found)
        *header = header_find(sample, options);
    if (!has_key && !where_names_column(sample->lines, &options->filters) &&
        !runs_fill_part(sample, header, options) && !has_tokens(sample, options))
        choose_label(sample, header, opening, options);
}
