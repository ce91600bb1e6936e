#include "detect/schema.h"

#include "base/number.h"
#include "detect/advice.h"
#include "detect/fields.h"
#include "detect/probs.h"
#include "detect/truth_file.h"

#include <math.h>

static bool is_record(const Layout *layout, const SampleLine *line) {
    return layout->dialect.syntax == SYNTAX_JSON || line_fits(line, layout->width) ||
           (layout->extra_is_fine && line->raw.bytes[0] != '#');
}

static Texts opening_values(Layout *layout, const Sample *sample, size_t first, Role role) {
    const Pick *const pick = &layout->picks.items[role];
    Texts values = {0};
    for (size_t row = first; pick->used && row < sample->line_count; row++) {
        const Text field = sample_field(&sample->lines[row], pick->index);
        if (is_record(layout, &sample->lines[row]) && !text_equal(field, pick->name) &&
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

static TaskId decide_kind(const Layout *layout, const SchemaOptions *request, Census truth,
                          Census pred) {
    const Pick *const picks = layout->picks.items;
    if (layout->picks.count > ROLE_PROBS)
        return TASK_PROBS;
    if (picks[ROLE_SCORE].used)
        return TASK_BOTH;
    if (request->kind != TASK_OPEN)
        return request->kind;
    if (truth.fractions || pred.words > pred.numbers)
        return TASK_LABELS;
    return pred.fractions || pick_meaning(layout, picks[ROLE_PRED].name) == MEANS_SCORE
               ? TASK_SCORES
               : TASK_OPEN;
}

/* Like the dashes under the header of a Markdown or SQL table. */
static bool is_rule(Text line) {
    size_t strokes = 0;
    while (text_take(&line, "+|:,; \t\r") || (text_take(&line, "-=") && ++strokes))
        continue;
    return !line.size && strokes >= 6;
}

/* Sorting or joining files can put records above the header. Those are not titles. */
static size_t first_record(const Layout *layout, const Sample *sample, const Header *header) {
    if (!header->found)
        return 0;
    const Pick *const truth = &layout->picks.items[ROLE_TRUTH];
    for (size_t row = 0; row < header->line && truth->used; row++) {
        const Text label = sample_field(&sample->lines[row], truth->index);
        if (!line_fits(&sample->lines[row], layout->width) || sample->lines[row].filled < 2)
            continue;
        if (label_is_number(label) ||
            text_equal(label,
                       sample_field(&sample->lines[row], layout->picks.items[ROLE_PRED].index)))
            return row;
        for (size_t other = row + 1; other < sample->line_count; other++)
            if (label.size && other != header->line &&
                text_equal(label, sample_field(&sample->lines[other], truth->index)))
                return row;
    }
    const size_t next = header->line + 1;
    return next + (next < sample->line_count && is_rule(sample->lines[next].raw));
}

/* `first` is the row of the first record. */
static void place_start(Layout *layout, const Sample *sample, const Header *header, size_t first,
                        Text opening) {
    const char *const start = first > header->line ? text_end(sample->lines[first - 1].raw) + 1
                                                   : sample->lines[first].raw.bytes;
    layout->start = (size_t)(start - opening.bytes);
    for (size_t row = 0; row < MIN(first, header->line); row++)
        layout->title_lines += sample->lines[row].raw.bytes[0] != '#';
}

static bool refuse_other_formats(Text opening, Buffer *why) {
    Text rest = opening, first = text_of("");
    while (rest.size && !first.size)
        first = text_trim(text_cut(&rest, '\n'));
    const Text inner =
        text_starts_with(first, "[") ? text_trim(text_after(first, 1)) : text_of("-");
    if (!inner.size || text_starts_with(inner, "{") || (text_starts_with(inner, "[") && !rest.size))
        buffer_add_string(why, "this is a JSON array, not JSON Lines; convert it with jq -c '.[]'");
    else if (text_starts_with(first, "[") && memchr(first.bytes, ',', first.size) &&
             memchr(first.bytes, ']', first.size) == text_end(first) - 1)
        buffer_add_string(why, "these lines are JSON arrays; convert them with jq -r @tsv");
    else if (text_is(first, "{"))
        buffer_add_string(why, "this JSON has objects over several lines; convert it with jq -c .");
    else if (text_starts_with(first, "cmx-counts "))
        buffer_add_string(why, "these are saved counts; read them with --merge");
    return why->size;
}

static bool has_only_comments(const Sample *sample) {
    for (size_t row = 0; row < sample->line_count; row++)
        if (!text_starts_with(sample->lines[row].raw, "#") || sample->lines[row].count == 2)
            return false;
    return true;
}

static size_t least_width(const Picks *picks) {
    size_t width = 0;
    for (const Pick *pick = picks->items; pick < picks->items + picks->count; pick++)
        width = MAX(width, (size_t)(pick->index < 0 ? -pick->index : pick->index + 1));
    return width;
}

static LayoutOutcome decide(Layout *layout, Sample *sample, Text opening, SchemaOptions request,
                            Buffer *why) {
    if (!sample->line_count || (has_only_comments(sample) && !request.fields[ROLE_TRUTH].size))
        return LAYOUT_NO_RECORDS;

    Header header = header_find(sample, &request);
    if (request.part != PART_WHOLE)
        half_choose(sample, &header, opening, &request);
    layout->dialect = sample->dialect;
    layout->part = request.part;
    layout->has_header = header.found && sample->dialect.syntax != SYNTAX_JSON;
    layout->width = sample->width;
    if (!picks_choose(layout, sample, &header, &request, why))
        return LAYOUT_UNCLEAR;
    layout->extra_is_fine = !header.found && layout->order == ORDER_GIVEN;
    layout->least_width = least_width(&layout->picks);

    const size_t first = first_record(layout, sample, &header);
    if (layout->has_header)
        place_start(layout, sample, &header, first, opening);
    layout->truths = opening_values(layout, sample, first, ROLE_TRUTH);
    const Texts *const truths = request.part == PART_REST ? &request.truths : &layout->truths;
    Texts preds = opening_values(layout, sample, first, ROLE_PRED);
    const Census truth = take_census(truths);
    layout->truth_is_numeric = truth.words == truth.booleans && truth.numbers + truth.booleans;
    layout->kind = decide_kind(layout, &request, truth, take_census(&preds));
    release(preds.items);
    if (layout->kind == TASK_PROBS && !probs_name_classes(layout, &request, truths, why))
        return LAYOUT_UNCLEAR;
    layout->advice = advice_on(layout, sample, &header);
    return LAYOUT_FOUND;
}

LayoutOutcome layout_decide(Layout *layout, Text opening, const SchemaOptions *request,
                            Buffer *why) {
    *layout = (Layout){0};
    if (refuse_other_formats(opening, why))
        return LAYOUT_UNCLEAR;
    Dialect dialect = request->separator ? dialect_of(request->separator) : guess_dialect(opening);
    dialect.counted = text_is(request->fields[ROLE_WEIGHT], "1") && is_counted(dialect, opening);
    Sample sample;
    sample_read(&sample, opening, dialect);
    const LayoutOutcome outcome = decide(layout, &sample, opening, *request, why);
    sample_free(&sample);
    return outcome;
}

void layout_free(Layout *layout) {
    release(layout->picks.items);
    release(layout->truths.items);
    arena_free(&layout->arena);
    *layout = (Layout){0};
}

bool layout_equal(const Layout *a, const Layout *b) {
    bool equal = dialect_equal(a->dialect, b->dialect) && text_equal(a->family, b->family) &&
                 a->kind == b->kind && a->width == b->width &&
                 a->extra_is_fine == b->extra_is_fine && a->has_header == b->has_header &&
                 a->truth_is_numeric == b->truth_is_numeric && a->picks.count == b->picks.count;
    for (size_t i = 0; equal && i < a->picks.count; i++) {
        const Pick *const x = &a->picks.items[i], *const y = &b->picks.items[i];
        equal = x->used == y->used && x->index == y->index && text_equal(x->name, y->name) &&
                text_equal(x->label, y->label);
    }
    return equal;
}
