#include "detect/header.h"

#include "base/hash.h"
#include "base/number.h"
#include "detect/names.h"
#include "detect/runs.h"
#include "detect/survey.h"
#include "scan/reader.h"

#include <math.h>

bool field_number(Text field, ptrdiff_t *index) {
    for (size_t i = text_starts_with(field, "-"); i < field.size; i++)
        if (!is_digit(field.bytes[i]))
            return false;
    const double number = number_parse(field);
    if (!(fabs(number) >= 1 && fabs(number) <= 1e9))
        return false;
    *index = (ptrdiff_t)number - (number > 0);
    return true;
}

ptrdiff_t column_named(const SampleLine *names, Text name) {
    ptrdiff_t exact = NO_COLUMN, loose = NO_COLUMN;
    for (ptrdiff_t i = 0; i < (ptrdiff_t)names->count; i++) {
        ptrdiff_t *const found = text_equal(sample_field(names, i), name) ? &exact : &loose;
        if (text_equal_ignoring_case(sample_field(names, i), name))
            *found = *found == NO_COLUMN ? i : SEVERAL_COLUMNS;
    }
    return exact == NO_COLUMN ? loose : exact;
}

static bool is_same_name(Text a, Text b) {
    return text_equal_ignoring_case(a, b) || (name_is_id(a) && name_is_id(b));
}

/* Sums of hashes are equal when the names are, in any order. */
HeaderLikeness header_compare(const SampleLine *header, const SampleLine *line) {
    if (line->count != header->count)
        return UNLIKE_HEADER;
    bool in_order = true;
    uint64_t difference = 0;
    for (size_t i = 0; i < line->count; i++) {
        in_order = in_order && is_same_name(header->fields[i], line->fields[i]);
        difference += hash_text(line->fields[i]) - hash_text(header->fields[i]);
    }
    return in_order ? SAME_HEADER : difference ? UNLIKE_HEADER : REORDERED_HEADER;
}

bool header_is_replaced(Text heading, Text lines, char separator) {
    if (!heading.size || !separator)
        return false;
    Text header = {};
    while (heading.size)
        header = text_cut(&heading, '\n');
    Buffer both = {};
    buffer_add(&both, (Text){header.bytes, header.size + 1});
    buffer_add(&both, lines);
    pad_buffer(&both);
    Sample sample;
    sample_read(&sample, buffer_text(&both), &TABLE_SYNTAX, dialect_of(separator));
    size_t shared = 0;
    for (size_t i = 0; sample.line_count > 1 && i < sample.lines[0].count; i++) {
        const Text name = sample.lines[0].fields[i];
        shared += name.size && !label_is_number(name) &&
                  column_named(&sample.lines[1], name) != NO_COLUMN;
    }
    sample_free(&sample);
    buffer_free(&both);
    return shared >= 2;
}

static size_t count_to_last_filled(const SampleLine *line) {
    size_t count = line->count;
    while (count && !line->fields[count - 1].size)
        count--;
    return count;
}

bool line_fits(const SampleLine *line, size_t width) {
    return line->count >= width && count_to_last_filled(line) <= width;
}

bool line_has_lone_hash(Dialect dialect, Text line) {
    return dialect.splitting == SPLIT_BLANKS && text_take(&line, "#") && text_take(&line, " \t");
}

/* Whether the line holds every field that the user gave by name, and there is one. */
static bool names_the_fields(const SampleLine *line, const SchemaOptions *options) {
    bool any = false;
    for (Role role = ROLE_TRUTH; role < ROLE_PROBS; role++) {
        ptrdiff_t index;
        if (!options->fields[role].size || field_number(options->fields[role], &index))
            continue;
        if (column_named(line, options->fields[role]) == NO_COLUMN &&
            !runs_match(options->fields[role], line))
            return false;
        any = true;
    }
    for (size_t i = 0; i < options->keys.count && !keys_are_one_column(&options->keys); i++) {
        const Key key = key_parse(options->keys.items[i], line);
        ptrdiff_t index;
        if (key.origin != ORIGIN_COLUMN || options->foreign_keys >> i & 1 ||
            field_number(key.name, &index))
            continue;
        if (column_named(line, key.name) == NO_COLUMN)
            return false;
        any = true;
    }
    Text probs = options->fields[ROLE_PROBS];
    const Text first = text_cut(&probs, ',');
    return any ||
           (first.size && !is_digit(first.bytes[0]) && column_named(line, first) != NO_COLUMN);
}

static bool holds_number(const SampleLine *line) {
    for (size_t i = 0; i < line->count; i++)
        if (label_is_number(line->fields[i]))
            return true;
    return false;
}

/* Whether `other` has the known names of `line`, in another order or beside other names. */
static bool is_other_header(const SampleLine *line, const SampleLine *other) {
    size_t known = 0;
    unsigned in_place = 0;
    for (size_t i = 0; i < line->count; i++) {
        const Meaning meaning = name_meaning(line->fields[i]);
        known += meaning != MEANS_NOTHING;
        if (meaning && text_equal(line->fields[i], sample_field(other, (ptrdiff_t)i)))
            in_place |= 1u << meaning;
    }
    return (count_ones(in_place) >= 2 && !holds_number(other)) ||
           (known >= 2 && header_compare(line, other) == REORDERED_HEADER);
}

/* Whether a field is a value further down its column, outside repeats of its own line. */
static bool recurs(const Sample *sample, size_t row, const SampleLine *line, size_t column) {
    for (size_t below = row + 1; below < sample->line_count; below++) {
        const SampleLine *const other = &sample->lines[below];
        bool repeat = true, holds = false;
        for (size_t i = 0; i < other->count; i++) {
            const Text field = sample_field(other, (ptrdiff_t)i);
            repeat = repeat && text_equal(field, sample_field(line, (ptrdiff_t)i));
            holds = holds ||
                    ((i == column || other->count == 2) && text_equal(field, line->fields[column]));
        }
        if (holds && !repeat && !is_other_header(line, other))
            return true;
    }
    return false;
}

/* Joined files repeat a header, but not at once; and of one column, not often. */
static bool repeats_like_record(const Sample *sample, size_t row) {
    const SampleLine *const line = &sample->lines[row];
    size_t repeats = 0;
    for (size_t below = row + 1; below < sample->line_count; below++) {
        if (header_compare(line, &sample->lines[below]) != SAME_HEADER)
            continue;
        if (below == row + 1 || (line->filled == 1 && ++repeats > 1 &&
                                 name_meaning(line->fields[0]) != MEANS_PREDICTION))
            return true;
    }
    return false;
}

typedef struct {
    size_t distinct; /* known names with different meanings */
    bool conclusive; /* one is no everyday word, and no value further down */
} Evidence;

static Evidence known_names(const Sample *sample, size_t row, const SampleLine *line) {
    Evidence evidence = {};
    unsigned meanings = 0;
    for (size_t i = 0; i < line->count; i++) {
        const Meaning meaning = name_meaning(line->fields[i]);
        if (meaning == MEANS_NOTHING || meaning == MEANS_ID)
            continue;
        meanings |= 1u << meaning;
        evidence.conclusive = evidence.conclusive ||
                              (!name_is_everyday(line->fields[i]) && !recurs(sample, row, line, i));
    }
    evidence.distinct = count_ones(meanings);
    return evidence;
}

static bool has_two_known_names(const Sample *sample, size_t row, const SampleLine *line) {
    if (line->count == 2 && !name_meaning(line->fields[0])) /* saves time */
        return false;
    const Evidence evidence = known_names(sample, row, line);
    return evidence.distinct >= 2 && evidence.conclusive && line_fits(line, sample->width);
}

static bool hints_at_both(const SampleLine *line) {
    if (line->count > 2) {
        bool has[MEANS_ID + 1] = {};
        for (size_t i = 0; i < line->count; i++)
            has[name_within(line->fields[i])] = true;
        return (has[MEANS_TRUTH] || has[MEANS_LABEL]) && has[MEANS_PREDICTION];
    }
    const Meaning first = name_hint(sample_field(line, 0)),
                  second = name_hint(sample_field(line, 1));
    return line->count == 2 && MIN(first, second) == MEANS_TRUTH &&
           MAX(first, second) == MEANS_PREDICTION;
}

/* Like "y_true=1 y_pred=1": such lines are a large share of all. */
static bool is_one_of_many(const Sample *sample, size_t row) {
    size_t alike = 0;
    for (size_t below = row + 1; below < sample->line_count; below++)
        alike += hints_at_both(&sample->lines[below]);
    return alike >= 2 && 3 * alike > sample->line_count - row;
}

static bool is_word(Text field) {
    return !label_means_missing(field) && !label_is_number(field) && !survey_is_list(field);
}

static bool has_word_above_numbers(const Sample *sample, size_t row, const SampleLine *line) {
    for (size_t column = 0; column < line->count; column++) {
        size_t numbers = 0, words = 0;
        for (size_t below = row + 1;
             below < sample->line_count && is_word(line->fields[column]) && words <= 3; below++) {
            const Text field = sample_field(&sample->lines[below], (ptrdiff_t)column);
            if (line_fits(&sample->lines[below], sample->width) &&
                !text_equal(sample->lines[below].raw, line->raw)) {
                numbers += label_is_number(field) || survey_is_list(field);
                words += is_word(field);
            }
        }
        if (numbers > 16 * words)
            return true;
    }
    return false;
}

/* The fields that would be the truth and the prediction must not look like a record's. */
static bool could_be_names(const Sample *sample, size_t row, const SampleLine *line,
                           const SchemaOptions *options, bool may_be_alike) {
    ptrdiff_t truth = 0, pred = 1;
    const bool has_truth = field_number(options->fields[ROLE_TRUTH], &truth);
    const bool has_pred = field_number(options->fields[ROLE_PRED], &pred);
    const bool two = line->filled == 2;
    bool has_number = false;
    for (size_t i = 0; i < line->count; i++) {
        const ptrdiff_t index = (ptrdiff_t)i, from_end = index - (ptrdiff_t)line->count;
        const bool chosen = (has_truth && (index == truth || from_end == truth)) ||
                            (has_pred && (index == pred || from_end == pred));
        if (!chosen && (has_truth || has_pred || !line->fields[i].size))
            continue;
        has_number = has_number || label_is_number(line->fields[i]);
        if ((chosen || two) && line->fields[i].size && recurs(sample, row, line, i))
            return false;
    }
    const bool alike = ((two && truth != pred) || (has_truth && has_pred)) &&
                       sample_field(line, truth).size &&
                       text_equal(sample_field(line, truth), sample_field(line, pred));
    return !has_number && (may_be_alike || !alike);
}

/* numpy puts a "#" before its header, and R names no column for its row names. */
static SampleLine line_up(Sample *sample, SampleLine line) {
    if (sample->dialect.splitting == SPLIT_BLANKS && line.count == sample->width + 1 &&
        text_is(line.fields[0], "#"))
        return (SampleLine){line.raw, line.fields + 1, line.count - 1, line.filled - 1};
    const SampleLine *const last = &sample->lines[sample->line_count - 1];
    if (line.count + 1 != sample->width)
        return line;
    bool last_is_empty = true;
    for (const SampleLine *each = sample->lines; each <= last; each++)
        last_is_empty = last_is_empty && !sample_field(each, (ptrdiff_t)line.count).size;
    bool row_names = true;
    for (const SampleLine *each = last; each > sample->lines; each--)
        row_names = row_names && !is_fraction(number_parse(sample_field(each, 0))) &&
                    (each[-1].count != sample->width ||
                     !text_equal(sample_field(each, 0), sample_field(each - 1, 0)));
    if (!last_is_empty && !row_names)
        return line;
    Text *const fields = arena_allocate(&sample->arena, sample->width, sizeof *fields);
    memcpy(fields + !last_is_empty, line.fields, line.count * sizeof *fields);
    return (SampleLine){line.raw, fields, sample->width, line.filled};
}

static bool is_title(const Sample *sample, const SampleLine *line) {
    return !line_fits(line, sample->width) ||
           (line_has_lone_hash(sample->dialect, line->raw) && holds_number(line)) ||
           (line->filled == 1 && sample->width > 1 && !name_meaning(sample_field(line, 1)));
}

static bool lists_classes(const Sample *sample, const SampleLine *line) {
    bool lists = sample->dialect.splitting == SPLIT_BLANKS && line->count == sample->width &&
                 text_is(sample_field(line, 0), "labels");
    for (size_t i = 1; lists && i < line->count; i++)
        lists = label_is_number(line->fields[i]) && !is_fraction(number_parse(line->fields[i]));
    return lists;
}

/* pandas numbers the columns that have no names, and leaves that of its index empty. */
static bool is_numbered_after_index(const Sample *sample) {
    const SampleLine *const line = sample->lines;
    bool is_numbered = line->count > 2 && line->count == sample->width && !line->fields[0].size;
    for (size_t i = 1; is_numbered && i < line->count; i++)
        is_numbered = number_parse(line->fields[i]) == (double)(i - 1);
    return is_numbered && sample->line_count > 1 && label_is_number(sample_field(line + 1, 0));
}

/* With blanks, a name of two words would shift the rest. */
static bool has_split_name(const Sample *sample, const SampleLine *line) {
    return sample->dialect.splitting == SPLIT_BLANKS && line->count > sample->width;
}

/* Right above the records, names that are one short are R's header rather than a title. */
static Header find_short_header(Sample *sample, size_t first_record, const SchemaOptions *options) {
    if (!first_record || sample->width < 3)
        return (Header){};
    const size_t row = first_record - 1;
    const SampleLine line = line_up(sample, sample->lines[row]);
    const bool is_header =
        line.count == sample->width && line.filled + 1 == line.count && !line.fields[0].size &&
        line.raw.bytes[0] != '#' &&
        ((options->header == HEADER_PRESENT && line.raw.bytes[0] == '"') ||
         (!holds_number(&line) &&
          !has_word_above_numbers(sample, first_record, &sample->lines[first_record]) &&
          (line.raw.bytes[0] == '"' || hints_at_both(&line) ||
           has_word_above_numbers(sample, row, &line))));
    return is_header ? (Header){true, line, row} : (Header){};
}

/* As in "id,answer". Without the word "id", it takes many rows to show that this is no label. */
static bool names_truth_after_id(const Sample *sample, size_t row, const SchemaOptions *options) {
    enum { MANY_ROWS = 20 };
    const SampleLine *const line = &sample->lines[row];
    return options->part == PART_TRUTH && line->count == 2 && name_is_everyday(line->fields[1]) &&
           (name_is_id(line->fields[0]) || sample->line_count > MANY_ROWS);
}

static Header find_by_names(Sample *sample, const SchemaOptions *options) {
    for (size_t row = 0; row < sample->line_count; row++) {
        const SampleLine line = line_up(sample, sample->lines[row]);
        if (!line_fits(&line, sample->width) && line.raw.bytes[0] == '#')
            continue;
        const bool named =
            names_the_fields(&line, options) && (line.filled > 1 || sample->width == 1);
        if (named && has_split_name(sample, &line))
            continue;
        if (named || has_two_known_names(sample, row, &line))
            return (Header){true, line, row, !named && !has_word_above_numbers(sample, row, &line)};
    }

    size_t row = 0;
    while (row < sample->line_count && is_title(sample, &sample->lines[row]))
        row++;
    if (row == sample->line_count)
        return (Header){};
    const Header short_header = find_short_header(sample, row, options);
    if (short_header.found)
        return short_header;
    const SampleLine *const line = &sample->lines[row];
    if (options->header == HEADER_PRESENT)
        return (Header){true, *line, row};

    /* One known name may as well be a class, as "target" is beside "nontarget". */
    const bool above_numbers = has_word_above_numbers(sample, row, line);
    const bool is_true_label =
        options->truth && dictionary_find(&options->truth->labels, sample_field(line, -1)) != NO_ID;
    const bool has_name =
        !is_true_label &&
        (known_names(sample, row, line).conclusive || names_truth_after_id(sample, row, options)) &&
        !repeats_like_record(sample, row);
    return (above_numbers || has_name || (hints_at_both(line) && !is_one_of_many(sample, row))) &&
                   could_be_names(sample, row, line, options, above_numbers)
               ? (Header){true, *line, row, !above_numbers}
               : (Header){};
}

Header header_find(Sample *sample, const SchemaOptions *options) {
    if (sample->syntax->has_keys)
        return (Header){true, sample->lines[0], 0};
    if (options->header == HEADER_ABSENT)
        return (Header){};
    if (options->fields[ROLE_PROBS].size && lists_classes(sample, sample->lines))
        return (Header){true, sample->lines[0], .lists_classes = true};
    if (is_numbered_after_index(sample))
        return (Header){true, sample->lines[0]};
    return find_by_names(sample, options);
}
