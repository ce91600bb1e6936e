#include "detect/logs.h"

#include "detect/header.h"
#include "detect/names.h"
#include "detect/runs.h"

static Meaning key_meaning(Text path) {
    Text key = path;
    while (path.bytes)
        key = text_cut(&path, '.');
    return name_meaning(key);
}

static bool names_role(const SampleLine *keys, const SchemaOptions *options, Role role) {
    if (options->fields[role].size)
        return column_named(keys, options->fields[role]) != NO_COLUMN ||
               runs_match(options->fields[role], keys);
    for (size_t i = 0; i < keys->count; i++) {
        const Meaning meaning = key_meaning(keys->fields[i]);
        const bool is_truth = meaning == MEANS_TRUTH || meaning == MEANS_LABEL;
        if (role == ROLE_TRUTH ? is_truth
                               : meaning == MEANS_PREDICTION || meaning == MEANS_SCORE ||
                                     (is_truth && options->part == PART_REST))
            return true;
    }
    return false;
}

static bool names_classes(const Sample *sample, const SchemaOptions *options) {
    if (!runs_fill_part(sample, &(Header){true, sample->lines[0]}, options))
        return false;
    const Schema *const truth = options->truth;
    return !truth || (truth->header.found &&
                      column_named(sample->lines, schema_field(truth, ROLE_TRUTH)->name) >= 0);
}

/* A lone "label=a" in half of a pair may itself be a label, unless an option names it. */
static bool may_have_one_key(const Sample *sample, const SchemaOptions *options) {
    return options->lacks_truth ||
           (options->part != PART_WHOLE &&
            (sample->syntax == &JSON_SYNTAX ||
             options->fields[options->part == PART_TRUTH ? ROLE_TRUTH : ROLE_PRED].size));
}

static bool names_fields(const Sample *sample, const SchemaOptions *options) {
    const SampleLine *const keys = sample->lines;
    const bool has_probs = options->fields[ROLE_PROBS].size;
    if (options->has_late_truths && options->part == PART_WHOLE)
        return column_named(keys, options->fields[ROLE_ID]) != NO_COLUMN;
    return (keys->count > 1 || (keys->count && may_have_one_key(sample, options))) &&
           (options->part == PART_REST || options->lacks_truth ||
            names_role(keys, options, ROLE_TRUTH)) &&
           (options->part == PART_TRUTH || has_probs || names_role(keys, options, ROLE_PRED));
}

bool logs_find_records(const Syntax *syntax, Text *opening, const SchemaOptions *options) {
    for (Text rest = *opening; rest.size;) {
        Sample sample;
        sample_read(&sample, rest, syntax, WHOLE_LINES);
        const bool found = names_fields(&sample, options) || names_classes(&sample, options);
        const Text last = sample.lines[sample.line_count - 1].raw;
        const bool is_full = sample.line_count > OPENING_LINES;
        sample_free(&sample);
        if (found)
            *opening = rest;
        if (found || !is_full)
            return found;
        rest = text_between(text_end(last) + 1, text_end(rest));
    }
    return false;
}

/* By the options, or by a header with names that prose would not have. */
static bool is_surely_table(const Schema *table, const SchemaOptions *options) {
    const SampleLine *const names = &table->header.names;
    size_t known = 0;
    for (size_t i = 0; table->header.found && i < names->count; i++) {
        const Text name = sample_field(names, (ptrdiff_t)i);
        known += name_meaning(name) || text_equal(name, options->fields[ROLE_TRUTH]);
    }
    ptrdiff_t index;
    return options->syntax.size || options->separator || options->header != HEADER_GUESSED ||
           field_number(options->fields[ROLE_TRUTH], &index) ||
           (known &&
            (table->sample.dialect.splitting != SPLIT_BLANKS || 2 * known >= names->count));
}

static bool has_most_lines(const Syntax *syntax, Text opening, const Sample *table) {
    Sample sample;
    sample_read(&sample, opening, syntax, WHOLE_LINES);
    const bool has_most = sample.width > 1 && 2 * (sample.line_count - 1) > table->line_count;
    sample_free(&sample);
    return has_most;
}

const Syntax *logs_syntax(const Schema *schema, Text opening, const SchemaOptions *options,
                          bool has_failed) {
    if (schema->sample.syntax->has_keys || is_surely_table(schema, options))
        return nullptr;
    for (const Syntax *const *syntax = SYNTAXES; *syntax; syntax++)
        if ((*syntax)->has_keys && logs_find_records(*syntax, &opening, options))
            return *syntax;
    /* With the fields given, this would settle on a guess while their records may yet come. */
    if (!has_failed || (options->may_grow && options->fields[ROLE_TRUTH].size))
        return nullptr;
    for (const Syntax *const *syntax = SYNTAXES; *syntax; syntax++)
        if ((*syntax)->has_keys && has_most_lines(*syntax, opening, &schema->sample))
            return *syntax;
    return nullptr;
}

static bool has_words(Text line) {
    line = text_trim(line);
    for (size_t i = 1; i < line.size; i++)
        if (line.bytes[i - 1] == ' ' && is_letter(line.bytes[i]))
            return true;
    return false;
}

bool logs_may_follow(const Schema *schema, const SchemaOptions *options) {
    const Sample *const sample = &schema->sample;
    if (sample->syntax->has_keys) {
        bool has_message = false;
        for (size_t i = 0; i < sample->lines[0].count; i++)
            has_message |= text_among(sample->lines[0].fields[i], "log message msg event level");
        return has_message || sample->lines[sample->line_count - 1].raw.bytes[0] != '{' ||
               sample->line_count <= OPENING_LINES / 2;
    }
    size_t prose = 0;
    for (size_t row = 0; row < sample->line_count; row++)
        prose += has_words(sample->lines[row].raw);
    return 2 * prose > sample->line_count && !is_surely_table(schema, options);
}
