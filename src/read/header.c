#include "read/header.h"

#include "read/names.h"
#include "read/number.h"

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

ptrdiff_t column_named(const SheetLine *names, Text name) {
    ptrdiff_t loose = -1;
    for (ptrdiff_t i = (ptrdiff_t)names->count - 1, exact = -1; i >= 0; i--) {
        if (text_equal(sheet_field(names, i), name))
            loose = exact = i;
        else if (exact < 0 && text_equal_ignoring_case(sheet_field(names, i), name))
            loose = i;
    }
    return loose;
}

static size_t count_to_last_filled(const SheetLine *line) {
    size_t count = line->count;
    while (count && !line->fields[count - 1].size)
        count--;
    return count;
}

bool line_fits(const SheetLine *line, size_t width) {
    return line->count >= width && count_to_last_filled(line) <= width;
}

/* Whether the line holds every field that the user gave by name, and there is one. */
static bool names_the_fields(const SheetLine *line, const Request *request) {
    bool any = false;
    for (Role role = ROLE_TRUTH; role < ROLE_PROBS; role++) {
        ptrdiff_t index;
        if (!request->fields[role].size || field_number(request->fields[role], &index))
            continue;
        if (column_named(line, request->fields[role]) < 0)
            return false;
        any = true;
    }
    Text probs = request->fields[ROLE_PROBS];
    const Text first = text_cut(&probs, ',');
    return any || (first.size && !is_digit(first.bytes[0]) && column_named(line, first) >= 0);
}

static bool is_mirrored_header(const SheetLine *line, const SheetLine *other) {
    return line->count == 2 && other->count == 2 && text_equal(line->fields[0], other->fields[1]) &&
           text_equal(line->fields[1], other->fields[0]) && name_meaning(line->fields[0]) &&
           name_meaning(line->fields[1]);
}

/* Whether a field is a value further down its column, outside repeats of its own line. */
static bool recurs(const Sheet *sheet, size_t row, const SheetLine *line, size_t column) {
    for (size_t below = row + 1; below < sheet->line_count; below++) {
        const SheetLine *const other = &sheet->lines[below];
        bool repeat = true, holds = false;
        for (size_t i = 0; i < other->count; i++) {
            const Text field = sheet_field(other, (ptrdiff_t)i);
            repeat = repeat && text_equal(field, sheet_field(line, (ptrdiff_t)i));
            holds = holds ||
                    ((i == column || other->count == 2) && text_equal(field, line->fields[column]));
        }
        if (holds && !repeat && !is_mirrored_header(line, other))
            return true;
    }
    return false;
}

typedef struct {
    size_t distinct; /* known names with different meanings */
    bool conclusive; /* one is no everyday word, and no value further down */
} Evidence;

static Evidence known_names(const Sheet *sheet, size_t row, const SheetLine *line) {
    Evidence evidence = {0};
    unsigned meanings = 0;
    for (size_t i = 0; i < line->count; i++) {
        const Meaning meaning = name_meaning(line->fields[i]);
        if (meaning == MEANS_NOTHING || meaning == MEANS_ID)
            continue;
        meanings |= 1u << meaning;
        evidence.conclusive = evidence.conclusive ||
                              (!name_is_everyday(line->fields[i]) && !recurs(sheet, row, line, i));
    }
    evidence.distinct = count_ones(meanings);
    return evidence;
}

static bool hints_at_both(const SheetLine *line) {
    const Meaning first = name_hint(sheet_field(line, 0)), second = name_hint(sheet_field(line, 1));
    return line->count == 2 && MIN(first, second) == MEANS_TRUTH &&
           MAX(first, second) == MEANS_PREDICTION;
}

static bool is_word(Text field) {
    return !label_means_missing(field) && !label_is_number(field);
}

static bool has_word_above_numbers(const Sheet *sheet, size_t row, const SheetLine *line) {
    for (size_t column = 0; column < line->count; column++) {
        size_t numbers = 0, words = 0;
        for (size_t below = row + 1;
             below < sheet->line_count && is_word(line->fields[column]) && words <= 3; below++) {
            const Text field = sheet_field(&sheet->lines[below], (ptrdiff_t)column);
            if (line_fits(&sheet->lines[below], sheet->width) &&
                !text_equal(sheet->lines[below].raw, line->raw)) {
                numbers += label_is_number(field);
                words += is_word(field);
            }
        }
        if (numbers > 16 * words)
            return true;
    }
    return false;
}

/* The fields that would be the truth and the prediction must not look like a record's. */
static bool could_be_names(const Sheet *sheet, size_t row, const SheetLine *line,
                           const Request *request) {
    ptrdiff_t truth = 0, pred = 1;
    const bool has_truth = field_number(request->fields[ROLE_TRUTH], &truth);
    const bool has_pred = field_number(request->fields[ROLE_PRED], &pred);
    const bool two = line->filled == 2;
    bool has_number = false;
    for (size_t i = 0; i < line->count; i++) {
        const ptrdiff_t index = (ptrdiff_t)i, from_end = index - (ptrdiff_t)line->count;
        const bool chosen = (has_truth && (index == truth || from_end == truth)) ||
                            (has_pred && (index == pred || from_end == pred));
        if (!chosen && (has_truth || has_pred || !line->fields[i].size))
            continue;
        has_number = has_number || label_is_number(line->fields[i]);
        if ((chosen || two) && line->fields[i].size && recurs(sheet, row, line, i))
            return false;
    }
    const bool alike = ((two && truth != pred) || (has_truth && has_pred)) &&
                       sheet_field(line, truth).size &&
                       text_equal(sheet_field(line, truth), sheet_field(line, pred));
    return !has_number && !alike;
}

/* numpy puts a "#" before its header, and R names no column for its row names. */
static SheetLine line_up(Sheet *sheet, SheetLine line) {
    if (sheet->dialect.syntax == SYNTAX_BLANKS && line.count == sheet->width + 1 &&
        text_is(line.fields[0], "#"))
        return (SheetLine){line.raw, line.fields + 1, line.count - 1, line.filled - 1};
    const SheetLine *const last = &sheet->lines[sheet->line_count - 1];
    if (line.count + 1 != sheet->width)
        return line;
    bool last_is_empty = true;
    for (const SheetLine *each = sheet->lines; each <= last; each++)
        last_is_empty = last_is_empty && !sheet_field(each, (ptrdiff_t)line.count).size;
    const Text row_name = sheet_field(last, 0);
    const bool row_names =
        label_is_number(row_name) && !is_fraction(number_parse(row_name)) &&
        (sheet->line_count < 3 || !text_equal(row_name, sheet_field(last - 1, 0)));
    if (!last_is_empty && !row_names)
        return line;
    Text *const fields = arena_allocate(&sheet->arena, sheet->width, sizeof *fields);
    memcpy(fields + !last_is_empty, line.fields, line.count * sizeof *fields);
    return (SheetLine){line.raw, fields, sheet->width, line.filled};
}

static bool is_title(const Sheet *sheet, const SheetLine *line) {
    return !line_fits(line, sheet->width) ||
           (line->filled == 1 && sheet->width > 1 && !name_meaning(sheet_field(line, 1)));
}

Header header_find(Sheet *sheet, const Request *request) {
    if (sheet->dialect.syntax == SYNTAX_JSON)
        return (Header){true, sheet->lines[0], 0};
    if (request->header == HEADER_ABSENT)
        return (Header){0};

    for (size_t row = 0; row < sheet->line_count; row++) {
        const SheetLine line = line_up(sheet, sheet->lines[row]);
        if (!line_fits(&line, sheet->width) && line.raw.bytes[0] == '#')
            continue;
        const bool lacks_two = line.count == 2 && !name_meaning(line.fields[0]); /* saves time */
        const Evidence evidence = lacks_two ? (Evidence){0} : known_names(sheet, row, &line);
        const bool named =
            names_the_fields(&line, request) && (line.filled > 1 || sheet->width == 1);
        if (named ||
            (evidence.distinct >= 2 && evidence.conclusive && line_fits(&line, sheet->width)))
            return (Header){true, line, row};
    }

    size_t row = 0;
    while (row < sheet->line_count && is_title(sheet, &sheet->lines[row]))
        row++;
    if (row == sheet->line_count)
        return (Header){0};
    const SheetLine *const line = &sheet->lines[row];
    const bool found = request->header == HEADER_PRESENT ||
                       ((known_names(sheet, row, line).conclusive || hints_at_both(line) ||
                         has_word_above_numbers(sheet, row, line)) &&
                        could_be_names(sheet, row, line, request));
    return found ? (Header){true, *line, row} : (Header){0};
}
