#include "read/layout.h"

#include "read/number.h"
#include "read/picks.h"
#include "read/probs.h"

#include <math.h>

static bool is_record(const Layout *layout, const SheetLine *line) {
    return layout->dialect.syntax == SYNTAX_JSON || line_fits(line, layout->width) ||
           (layout->extra_is_fine && line->raw.bytes[0] != '#');
}

static Texts opening_values(Layout *layout, const Sheet *sheet, size_t first, Role role) {
    const Pick *const pick = &layout->picks.items[role];
    Texts values = {0};
    for (size_t row = first; pick->used && row < sheet->line_count; row++) {
        const Text field = sheet_field(&sheet->lines[row], pick->index);
        if (is_record(layout, &sheet->lines[row]) && !text_equal(field, pick->name) &&
            !label_means_missing(field))
            APPEND(values) = arena_copy(&layout->arena, field);
    }
    return values;
}

typedef struct {
    size_t numbers, fractions, booleans, words;
} Census;

static Census take_census(const Texts *values) {
    Census census = {0};
    for (size_t i = 0; i < values->count; i++) {
        const double number = number_parse(values->items[i]);
        census.numbers += isnan(number) ? 0 : 1;
        census.fractions += is_fraction(number);
        census.booleans += label_is_boolean(values->items[i]);
    }
    census.words = values->count - census.numbers;
    return census;
}

static Kind decide_kind(const Layout *layout, const Request *request, Census truth, Census pred) {
    const Pick *const picks = layout->picks.items;
    if (layout->picks.count > ROLE_PROBS)
        return KIND_PROBS;
    if (picks[ROLE_SCORE].used)
        return KIND_BOTH;
    if (request->kind != KIND_OPEN)
        return request->kind;
    if (truth.fractions || pred.words > pred.numbers)
        return KIND_LABELS;
    return pred.fractions || pick_meaning(layout, picks[ROLE_PRED].name) == MEANS_SCORE
               ? KIND_SCORES
               : KIND_OPEN;
}

/* Sorting or joining files can put records above the header. Those are not titles. */
static size_t first_record(const Layout *layout, const Sheet *sheet, const Header *header) {
    if (!header->found)
        return 0;
    const Pick *const truth = &layout->picks.items[ROLE_TRUTH];
    for (size_t row = 0; row < header->line && truth->used; row++) {
        const Text label = sheet_field(&sheet->lines[row], truth->index);
        if (!line_fits(&sheet->lines[row], layout->width) || sheet->lines[row].filled < 2)
            continue;
        if (label_is_number(label) ||
            text_equal(label,
                       sheet_field(&sheet->lines[row], layout->picks.items[ROLE_PRED].index)))
            return row;
        for (size_t other = row + 1; other < sheet->line_count; other++)
            if (label.size && other != header->line &&
                text_equal(label, sheet_field(&sheet->lines[other], truth->index)))
                return row;
    }
    return header->line + 1;
}

/* Where a file that holds half of each record has no known name, its field is a leading number or
 * the whole line. */
static void read_half(Sheet *sheet, Header *header, Text opening, Request *request) {
    const Role role = request->part == PART_TRUTH ? ROLE_TRUTH : ROLE_PRED;
    for (Role given = ROLE_TRUTH; given <= ROLE_PROBS; given++)
        if (request->fields[given].size)
            return;
    for (size_t i = 0; i < header->names.count; i++) {
        const Meaning meaning = name_meaning(header->names.fields[i]);
        if (sheet->dialect.syntax == SYNTAX_JSON || (meaning && meaning != MEANS_ID))
            return;
    }
    sheet_free(sheet);
    sheet_read(sheet, opening, dialect_of(request->separator ? request->separator : ' '));
    size_t numbers = 0;
    for (size_t row = 0; row < sheet->line_count; row++)
        numbers += label_is_number(sheet_field(&sheet->lines[row], 0));
    if (2 * numbers <= sheet->line_count || sheet->width == 1) {
        sheet_free(sheet);
        sheet_read(sheet, opening, (Dialect){SYNTAX_LINES, '\n'});
    }
    request->fields[role] = text_of("1");
    *header = header_find(sheet, request);
}

static bool refuse_other_formats(Text opening, Buffer *why) {
    Text rest = opening, first = {0};
    while (rest.size && !first.size)
        first = text_trim(text_cut(&rest, '\n'));
    const Text inner =
        text_starts_with(first, "[") ? text_trim(text_after(first, 1)) : text_of("-");
    if (!inner.size || text_starts_with(inner, "{") || (text_starts_with(inner, "[") && !rest.size))
        buffer_add_string(why, "this is a JSON array, not JSON Lines; convert it with jq -c '.[]'");
    else if (text_is(first, "{"))
        buffer_add_string(why, "this JSON has objects over several lines; convert it with jq -c .");
    else if (text_starts_with(first, "cmx-counts "))
        buffer_add_string(why, "these are saved counts; read them with --merge");
    return why->size;
}

static bool has_only_comments(const Sheet *sheet) {
    for (size_t row = 0; row < sheet->line_count; row++)
        if (!text_starts_with(sheet->lines[row].raw, "#") || sheet->lines[row].count == 2)
            return false;
    return true;
}

static size_t least_width(const Picks *picks) {
    size_t width = 0;
    for (const Pick *pick = picks->items; pick < picks->items + picks->count; pick++)
        width = MAX(width, (size_t)(pick->index < 0 ? -pick->index : pick->index + 1));
    return width;
}

static LayoutOutcome decide(Layout *layout, Sheet *sheet, Text opening, Request request,
                            Buffer *why) {
    if (!sheet->line_count || (has_only_comments(sheet) && !request.fields[ROLE_TRUTH].size))
        return LAYOUT_NO_RECORDS;

    Header header = header_find(sheet, &request);
    if (request.part != PART_WHOLE)
        read_half(sheet, &header, opening, &request);
    layout->dialect = sheet->dialect;
    layout->part = request.part;
    layout->has_header = header.found && sheet->dialect.syntax != SYNTAX_JSON;
    layout->width = sheet->width;
    if (!picks_choose(layout, sheet, &header, &request, why))
        return LAYOUT_UNCLEAR;
    layout->extra_is_fine = !header.found && layout->order == ORDER_GIVEN;
    layout->least_width = least_width(&layout->picks);

    const size_t first = first_record(layout, sheet, &header);
    if (layout->has_header) {
        const char *const start =
            first > header.line ? text_end(header.names.raw) + 1 : sheet->lines[first].raw.bytes;
        layout->start = (size_t)(start - opening.bytes);
        for (size_t row = 0; row < MIN(first, header.line); row++)
            layout->title_lines += sheet->lines[row].raw.bytes[0] != '#';
    }
    layout->truths = opening_values(layout, sheet, first, ROLE_TRUTH);
    const Texts *const truths = request.part == PART_REST ? &request.truths : &layout->truths;
    Texts preds = opening_values(layout, sheet, first, ROLE_PRED);
    const Census truth = take_census(truths);
    layout->truth_is_numeric = truth.words == truth.booleans && truth.numbers + truth.booleans;
    layout->kind = decide_kind(layout, &request, truth, take_census(&preds));
    free(preds.items);
    if (layout->kind == KIND_PROBS && !probs_name_classes(layout, &request, truths, why))
        return LAYOUT_UNCLEAR;
    return LAYOUT_FOUND;
}

LayoutOutcome layout_decide(Layout *layout, Text opening, const Request *request, Buffer *why) {
    *layout = (Layout){0};
    if (refuse_other_formats(opening, why))
        return LAYOUT_UNCLEAR;
    Sheet sheet;
    sheet_read(&sheet, opening,
               request->separator ? dialect_of(request->separator) : guess_dialect(opening));
    const LayoutOutcome outcome = decide(layout, &sheet, opening, *request, why);
    sheet_free(&sheet);
    return outcome;
}

void layout_free(Layout *layout) {
    free(layout->picks.items);
    free(layout->truths.items);
    arena_free(&layout->arena);
    *layout = (Layout){0};
}

bool layout_equal(const Layout *a, const Layout *b) {
    bool equal = a->dialect.syntax == b->dialect.syntax &&
                 a->dialect.separator == b->dialect.separator && a->kind == b->kind &&
                 a->width == b->width && a->extra_is_fine == b->extra_is_fine &&
                 a->has_header == b->has_header && a->truth_is_numeric == b->truth_is_numeric &&
                 a->picks.count == b->picks.count;
    for (size_t i = 0; equal && i < a->picks.count; i++) {
        const Pick *const x = &a->picks.items[i], *const y = &b->picks.items[i];
        equal = x->used == y->used && x->index == y->index && text_equal(x->name, y->name) &&
                text_equal(x->label, y->label);
    }
    return equal;
}
