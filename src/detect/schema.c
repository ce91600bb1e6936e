#include "detect/schema.h"

#include "base/number.h"
#include "detect/advice.h"
#include "detect/counts.h"
#include "detect/fields.h"
#include "detect/forms.h"
#include "detect/logs.h"
#include "detect/places.h"
#include "detect/separator.h"
#include "detect/survey.h"
#include "detect/tags.h"
#include "detect/truth_file.h"
#include "detect/values.h"
#include "detect/where.h"

#include <math.h>

enum { LONGEST_OPENING = 1 << 20, FEWEST_SINGLES = 8 };

/* Like the dashes under the header of a Markdown or SQL table. */
static bool is_rule(Text line) {
    size_t strokes = 0;
    while (text_take(&line, "+|:,; \t\r") || (text_take(&line, "-=") && ++strokes))
        continue;
    return !line.size && strokes >= 6;
}

/* Sorting or joining files can put records above the header. Those are not titles. */
static size_t first_record(const Schema *schema, const Sample *sample, const Header *header) {
    if (!header->found)
        return 0;
    const Field *const truth = &schema->layout.fields.items[ROLE_TRUTH];
    for (size_t row = 0; row < header->line && truth->used; row++) {
        const SampleLine *const line = &sample->lines[row];
        const Text label = sample_field(line, truth->index),
                   pred = sample_field(line, schema_field(schema, ROLE_PRED)->index);
        if (!(line_fits(line, schema->layout.width) || schema->layout.is_ragged) ||
            line->filled < 2)
            continue;
        if (line_fits(line, schema->layout.width) &&
            (label_is_number(label) || is_fraction(number_parse(pred)) || text_equal(label, pred)))
            return row;
        for (size_t other = row + 1; other < sample->line_count; other++)
            if (label.size && other != header->line &&
                text_equal(label, sample_field(&sample->lines[other], truth->index)))
                return row;
    }
    const size_t next = header->line + 1;
    return next + (next < sample->line_count && is_rule(sample->lines[next].raw));
}

static void place_start(Schema *schema, Text opening) {
    const SampleLine *const lines = schema->sample.lines;
    const size_t first = schema->first_row, header = schema->header.line;
    const char *const start =
        first > header ? text_end(lines[first - 1].raw) + 1 : lines[first].raw.bytes;
    schema->start += (size_t)(start - opening.bytes);
    for (size_t row = 0; row < MIN(first, header); row++)
        ++*(lines[row].raw.bytes[0] == '#' ? &schema->comment_lines : &schema->title_lines);
}

static bool refuse_saved_counts(Text opening, Buffer *why) {
    Text rest = opening, first = text_of("");
    while (rest.size && !first.size)
        first = text_trim(text_cut(&rest, '\n'));
    if (text_starts_with(first, "cmx-counts "))
        buffer_add_string(why, "these are saved counts; read them with --merge");
    return why->size;
}

static bool has_only_comments(const Sample *sample) {
    for (size_t row = 0; row < sample->line_count; row++)
        if (!text_starts_with(sample->lines[row].raw, "#") || sample->lines[row].count == 2)
            return false;
    return true;
}

/* Text with separators in it can shift only the fields that are counted across it. */
static bool allows_ragged_rows(const Schema *schema, const SchemaOptions *options) {
    bool from_end = false;
    for (size_t role = 0; role < layout_field_count(&schema->layout); role++)
        from_end |= layout_field(&schema->layout, role)->index < 0;
    return (schema->order == ORDER_GIVEN || (from_end && tags_are_wanted(options))) &&
           (from_end ||
            (!schema->header.found &&
             (schema->layout.dialect.splitting == SPLIT_BLANKS || options->part != PART_WHOLE)));
}

/* Like pandas' "0,1" above labels 0 and 1. */
static bool header_could_be_record(const Schema *schema) {
    for (Role role = ROLE_TRUTH; role <= ROLE_PRED; role++) {
        const Field *const field = schema_field(schema, role);
        if (field->used && !label_is_number(field->name) &&
            dictionary_find(&schema->labels, field->name) == NO_ID)
            return false;
    }
    return !TASKS[schema->task].scores_each_class;
}

/* A column that --where names shows the line to be a header. */
static Header find_header(Schema *schema, SchemaOptions options) {
    const Header header = header_find(&schema->sample, &options);
    if (header.found && options.header == HEADER_GUESSED && tags_are_wanted(&options) &&
        !schema->sample.syntax->has_keys && tags_are_in(&header.names))
        return (Header){};
    if (header.found || options.header != HEADER_GUESSED ||
        !where_names_column(schema->sample.lines, &options.filters))
        return header;
    options.header = HEADER_PRESENT;
    return header_find(&schema->sample, &options);
}

/* The bytes up to the end of the header, and of a rule below it. */
static size_t heading_size(const Schema *schema, Text opening) {
    if (!schema_has_header(schema))
        return 0;
    const Sample *const sample = &schema->sample;
    const size_t next = schema->header.line + 1;
    const bool has_rule = next < sample->line_count && is_rule(sample->lines[next].raw);
    return (size_t)(text_end(sample->lines[next - !has_rule].raw) + 1 - opening.bytes);
}

/* Leaves in the sample only lines that pass --where, and of a log those that name the fields. If no
 * line passes, the keys of the others are the best guess. */
static Text narrow_sample(Schema *schema, Text opening, const SchemaOptions *options) {
    Sample *const sample = &schema->sample;
    const Text sifted = schema->layout.filters.count
                            ? where_sift(schema, opening, heading_size(schema, opening))
                            : opening;
    if (!sample->syntax->has_keys) {
        if (sifted.size == opening.size)
            return opening;
        sample_reread(sample, sifted);
        return sifted;
    }
    Text records = sifted;
    logs_find_records(sample->syntax, &records, options);
    if (records.size < opening.size)
        sample_reread(sample, records);
    if (sample->line_count == 1 && sifted.size < opening.size) {
        logs_find_records(sample->syntax, &opening, options);
        sample_reread(sample, opening);
        sample->line_count = 1;
    }
    schema->header.names = sample->lines[0];
    schema->layout.width = sample->width;
    return records;
}

/* A few truths that are lists of one class do not show that all are. */
static bool may_yet_be_sets(const Schema *schema) {
    const Form form = schema->label_fields[ROLE_TRUTH].form;
    return TASKS[schema->task].cases == CASE_LABEL &&
           (form == FORM_SINGLE || form == FORM_ONE_HOT) &&
           schema->sample.line_count < FEWEST_SINGLES;
}

static bool suits_late_truths(const Schema *schema, Buffer *why) {
    if (tags_come_singly(schema))
        buffer_add_string(why, "tags that come a line each cannot be paired by id; give each "
                               "sentence's tags as a list");
    else if (schema->has_halves && !schema->layout.syntax->has_keys &&
             (schema->label_fields[ROLE_TRUTH].form == FORM_JOINED ||
              schema->label_fields[ROLE_PRED].form == FORM_JOINED))
        buffer_add_string(why, "with --id, an empty cell could be an empty set or one that is yet "
                               "to come; write sets as lists, such as [] and [\"a\"]");
    return !why->size;
}

/* What waits for the task to be known. */
static bool finish(Schema *schema, const SchemaOptions *options, Buffer *why) {
    if (options->part != PART_TRUTH && options->refusals[schema->task].size) {
        buffer_add(why, options->refusals[schema->task]);
        return false;
    }
    if (options->lacks_truth && TASKS[schema->task].cases != CASE_LABEL) {
        buffer_printf(why, "-f ,PRED cannot be used with %s: it needs one predicted label",
                      TASKS[schema->task].description);
        return false;
    }
    if (options->has_late_truths && !suits_late_truths(schema, why))
        return false;
    if (options->is_early && may_yet_be_sets(schema))
        return false;
    if (!places_lay_out(schema, options, why))
        return false;
    if (!schema->advice.size)
        schema->advice = advice_on(schema, &schema->sample, &schema->header);
    return true;
}

static SchemaOutcome settle(Schema *schema, Text opening, SchemaOptions options, Buffer *why) {
    Sample *const sample = &schema->sample;
    if (!sample->line_count || (has_only_comments(sample) && !options.fields[ROLE_TRUTH].size))
        return SCHEMA_NO_RECORDS;
    if (sample->syntax->has_keys && sample->line_count == 1 && !sample->has_damage)
        return SCHEMA_ONLY_PROSE;
    if (!keys_are_one_column(&options.keys))
        options.fields[ROLE_GROUP] = (Text){};
    schema->header = find_header(schema, options);
    if (options.part != PART_WHOLE)
        truth_file_choose(sample, &schema->header, opening, &options);
    schema->layout = (Layout){sample->syntax, sample->dialect, .width = sample->width};
    if (!where_choose(schema, &options, why))
        return SCHEMA_UNCLEAR;
    const SampleLine first_line = sample->lines[0];
    opening = narrow_sample(schema, opening, &options);
    const bool none_passed = !sample->line_count;
    if (none_passed) /* it still shows which columns there are */
        sample->lines[sample->line_count++] = first_line;
    if (!fields_choose(schema, sample, &schema->header, &options, why))
        return SCHEMA_UNCLEAR;
    schema->layout.is_ragged = allows_ragged_rows(schema, &options);
    schema->first_row = none_passed ? 1 : first_record(schema, sample, &schema->header);
    schema->is_table_of_counts = !tags_are_wanted(&options) && counts_choose_weight(schema);
    if (schema->is_table_of_counts && options.is_early) /* a pair may yet come again */
        return SCHEMA_UNCLEAR;
    if (!forms_choose(schema, &options, why))
        return SCHEMA_UNCLEAR;
    if (tags_come_singly(schema))
        tags_count_from_end(schema);
    schema->layout.least_width = layout_least_width(&schema->layout);
    if (!sample->syntax->has_keys) /* a header may name more fields than the usual line has */
        schema->layout.width = MAX(schema->layout.width, schema->layout.least_width);
    if (!values_read(schema, &options) && options.is_early)
        return schema->header.found ? SCHEMA_UNCLEAR : SCHEMA_TOO_EARLY;
    if (schema_has_header(schema)) {
        place_start(schema, opening);
        if (!header_could_be_record(schema))
            schema->repeatable = sample->lines[schema->header.line];
    }
    return finish(schema, &options, why) ? SCHEMA_FOUND : SCHEMA_UNCLEAR;
}

/* Half of a pair may be one column, whose commas and blanks all lie within its sets. */
static bool is_column_of_sets(Text opening, const SchemaOptions *options) {
    const Text name = text_trim(text_cut(&opening, '\n'));
    if (options->part == PART_WHOLE || !opening.size)
        return false;
    const bool has_list = survey_is_list(text_trim(text_cut(&opening, '\n')));
    return name_meaning(name) ? options->set_separator.size || has_list
                              : has_list && survey_is_list(name);
}

/* Takes a line that declares the separator off the opening. */
static Dialect choose_dialect(Schema *schema, Text *opening, const SchemaOptions *options) {
    Text rest = *opening;
    const char declared = separator_declared(text_cut(&rest, '\n'));
    if (declared) {
        schema->start = opening->size - rest.size;
        schema->comment_lines++;
        *opening = rest;
    }
    char separator = options->separator ? options->separator : declared;
    if (!separator && is_column_of_sets(*opening, options))
        return WHOLE_LINES;
    if (!separator && tags_are_wanted(options))
        separator = tags_separator(*opening);
    Dialect dialect =
        separator ? dialect_of(separator) : separator_guess(*opening, options->set_separator);
    dialect.counted = text_is(options->fields[ROLE_WEIGHT], "1") && is_counted(dialect, *opening);
    return dialect;
}

/* Sets `*made` whatever the outcome. */
static SchemaOutcome read_as(const Syntax *syntax, Schema **made, Text opening,
                             const SchemaOptions *options, Buffer *why) {
    schema_free(*made);
    why->size = 0;
    Schema *const schema = *made = allocate(1, sizeof *schema);
    schema->folding = options->folding;
    schema->rewriting = options->rewriting;
    schema->has_logits = options->has_logits;
    schema->lacks_truth = options->lacks_truth;
    schema->has_halves = options->has_late_truths && options->part == PART_WHOLE;
    opening.bytes = memcpy(arena_allocate(&schema->arena, opening.size + PADDING, 1), opening.bytes,
                           opening.size);
    const Dialect dialect =
        syntax->has_keys ? WHOLE_LINES : choose_dialect(schema, &opening, options);
    sample_read(&schema->sample, opening, syntax, dialect);
    return settle(schema, opening, *options, why);
}

static bool may_be_prose(const Schema *schema, const SchemaOptions *options) {
    return !schema->sample.syntax->has_keys && !schema->shares_a_label &&
           logs_may_follow(schema, options);
}

/* A program's first messages come long before its first record. Two words, or a score, are none. */
static bool may_be_start_up(const Schema *schema, const SchemaOptions *options) {
    const bool has_two_words =
        schema->layout.dialect.splitting == SPLIT_BLANKS && schema->sample.width == 2;
    return !has_two_words && !TASKS[schema->task].has_scores && may_be_prose(schema, options);
}

static bool wants_more(const Schema *schema, SchemaOutcome outcome, const SchemaOptions *options) {
    if (outcome != SCHEMA_UNCLEAR && outcome != SCHEMA_FOUND)
        return outcome == SCHEMA_ONLY_PROSE;
    if (outcome == SCHEMA_FOUND && schema->layout.filters.count && !schema_has_header(schema) &&
        schema->sample.line_count == 1)
        return true;
    return outcome == SCHEMA_UNCLEAR ? logs_may_follow(schema, options)
                                     : may_be_prose(schema, options);
}

SchemaOutcome schema_settle(Schema **settled, Text opening, const SchemaOptions *options,
                            Buffer *why) {
    if (!options->syntax.size && refuse_saved_counts(opening, why))
        return SCHEMA_UNCLEAR;
    const Syntax *const syntax = options->syntax.size || options->separator
                                     ? syntax_named(options->syntax)
                                     : syntax_of(opening);
    Schema *schema = nullptr;
    SchemaOutcome outcome = read_as(syntax, &schema, opening, options, why);
    const Syntax *const log = logs_syntax(schema, opening, options, outcome == SCHEMA_UNCLEAR);
    if (log)
        outcome = read_as(log, &schema, opening, options, why);
    if (options->may_grow && opening.size < LONGEST_OPENING && wants_more(schema, outcome, options))
        outcome = SCHEMA_TOO_SHORT;
    if (options->is_early && outcome == SCHEMA_FOUND && may_be_start_up(schema, options))
        outcome = SCHEMA_TOO_EARLY;
    if (outcome == SCHEMA_FOUND)
        *settled = schema;
    else
        schema_free(schema);
    return outcome;
}

void schema_free(Schema *schema) {
    if (!schema || schema->sharers--)
        return;
    release(schema->layout.fields.items);
    release(schema->layout.extras.items);
    release(schema->layout.filters.items);
    release(schema->layout.headings.items);
    for (size_t role = 0; role < COUNT_OF(schema->runs); role++)
        release(schema->runs[role].items);
    release(schema->keys.items);
    release(schema->origin_filters.items);
    release(schema->truths.items);
    release(schema->classes.items);
    dictionary_free(&schema->labels);
    dictionary_free(&schema->class_keys);
    sample_free(&schema->sample);
    arena_free(&schema->arena);
    release(schema);
}

static bool has_origin(const Schema *schema, Origin origin) {
    bool has = false;
    for (size_t i = 0; i < schema->keys.count; i++)
        has |= schema->keys.items[i].origin == origin;
    for (size_t i = 0; i < schema->origin_filters.count; i++)
        has |= schema->origin_filters.items[i].origin == origin;
    return has;
}

bool schema_numbers_records(const Schema *schema) {
    return has_origin(schema, ORIGIN_LINE);
}

/* Under @file and @line, the same line reads otherwise in another input. */
bool schema_equal(const Schema *a, const Schema *b) {
    if (has_origin(a, ORIGIN_FILE) || has_origin(a, ORIGIN_LINE))
        return a == b;
    const Layout *const x = &a->layout, *const y = &b->layout;
    bool equal = x->syntax == y->syntax && dialect_equal(x->dialect, y->dialect) &&
                 text_equal(x->family, y->family) && x->width == y->width &&
                 x->is_ragged == y->is_ragged && x->fields.count == y->fields.count &&
                 x->extras.count == y->extras.count && a->task == b->task &&
                 text_equal(a->repeatable.raw, b->repeatable.raw) &&
                 a->header.is_guessed == b->header.is_guessed &&
                 a->truths_are_numeric == b->truths_are_numeric &&
                 a->rival_has_words == b->rival_has_words && a->classes.count == b->classes.count;
    for (size_t i = 0; equal && i < a->classes.count; i++)
        equal = text_equal(a->classes.items[i], b->classes.items[i]);
    for (size_t role = 0; equal && role < COUNT_OF(a->label_fields); role++)
        equal = a->label_fields[role].form == b->label_fields[role].form;
    for (size_t i = 0; equal && i < layout_field_count(x); i++) {
        const Field ours = *layout_field(x, i), theirs = *layout_field(y, i);
        equal = ours.used == theirs.used && ours.index == theirs.index &&
                text_equal(ours.name, theirs.name);
    }
    return equal;
}

void schema_add_class(Schema *schema, Text class) {
    Buffer scratch = {};
    APPEND(schema->classes) = arena_copy(&schema->arena, class);
    dictionary_intern(&schema->class_keys, label_fold(class, schema->folding, &scratch));
    buffer_free(&scratch);
}

Id schema_find_class(const Schema *schema, Text truth) {
    Buffer scratch = {};
    const Id column =
        dictionary_find(&schema->class_keys, label_fold(truth, schema->folding, &scratch));
    buffer_free(&scratch);
    return column;
}
