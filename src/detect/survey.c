#include "detect/survey.h"

#include "base/number.h"
#include "detect/rewriting.h"
#include "detect/tags.h"
#include "detect/values.h"
#include "scan/list.h"

#include <math.h>

/* Numbers of lines, but for the items. */
typedef struct {
    size_t lengths[OPENING_LINES + 1], lists, items, tags;
    size_t bracketed, sure_lists, quoted_lists, repeating;
    size_t indicators, repeating_indicators, one_hot, numeric, fractional, shares;
} Signs;

static bool holds(Text text, char byte) {
    return memchr(text.bytes, byte, text.size);
}

static bool is_sure(Text cell, const Texts *items) {
    return !items->count || holds(cell, ',') || holds(cell, '\'') || holds(cell, '"') ||
           (cell.bytes[0] != '(' && label_is_number(items->items[0]));
}

bool survey_is_list(Text cell) {
    ParsedList list = {};
    const bool is_list = list_opens(cell) && !list_parse(&list, cell) && is_sure(cell, &list.items);
    list_free(&list);
    return is_list;
}

static void add_list(Signs *signs, const Texts *items) {
    Dictionary distinct = {};
    size_t marks[INDICATOR_OTHER + 1] = {}, numbers = 0, fractions = 0;
    double sum = 0;
    for (size_t i = 0; i < items->count; i++) {
        const Text item = items->items[i];
        const double number = number_parse(item);
        dictionary_intern(&distinct, item);
        marks[list_indicator(item)]++;
        numbers += isnan(number) ? 0 : 1;
        fractions += is_fraction(number);
        sum += number;
        signs->tags += tags_is_tag(item) || text_is(item, "-100");
    }
    const bool repeats = distinct.texts.count < items->count;
    const bool is_marks =
        items->count > 1 && marks[INDICATOR_OFF] + marks[INDICATOR_ON] == items->count;
    dictionary_free(&distinct);
    signs->lengths[signs->lists++] = items->count;
    signs->items += items->count;
    signs->repeating += repeats;
    signs->indicators += is_marks;
    signs->repeating_indicators += is_marks && repeats;
    signs->one_hot += is_marks && marks[INDICATOR_ON] == 1;
    signs->numeric += items->count > 1 && 2 * numbers >= items->count;
    signs->fractional += fractions > 0;
    signs->shares += fabs(sum - 1) < 0.02;
}

static void add_run(Signs *signs, const SampleLine *line, const ClassColumns *run) {
    Texts items = {};
    for (size_t i = 0; i < run->count; i++)
        APPEND(items) = sample_field(line, run->items[i].field.index);
    add_list(signs, &items);
    release(items.items);
}

static void add_cell(Signs *signs, Text cell, Text separator) {
    ParsedList list = {};
    if (list_opens(cell) && !list_parse(&list, cell)) {
        signs->bracketed++;
        signs->sure_lists += is_sure(cell, &list.items);
        signs->quoted_lists += holds(cell, '\'') || holds(cell, '"');
        add_list(signs, &list.items);
    } else if (separator.size) {
        list_split(&list, cell, separator);
        add_list(signs, &list.items);
    }
    list_free(&list);
}

/* Bare labels among lists are bad lines, which is better than that each list should be a label. */
static bool are_lists(const Signs *signs, size_t lines) {
    return signs->sure_lists && (2 * signs->lists >= lines || 4 * signs->quoted_lists >= lines);
}

static void conclude(Survey *survey, const Signs *signs) {
    const size_t half = signs->lists / 2;
    survey->items = signs->items;
    survey->length = sample_usual_width(signs->lengths, signs->lists);
    survey->is_even = true;
    for (size_t i = 0; i < signs->lists; i++)
        survey->is_even &= signs->lengths[i] == signs->lengths[0];
    survey->has_repeats = signs->repeating > half || signs->repeating_indicators > 0;
    survey->is_of_indicators = signs->indicators > half &&
                               (signs->indicators == signs->lists || signs->repeating_indicators);
    survey->is_one_hot = survey->is_of_indicators && signs->one_hot == signs->indicators;
    survey->is_of_scores = signs->fractional && signs->numeric > half && !signs->quoted_lists;
    survey->adds_up_to_one = signs->shares == signs->lists;
    survey->is_of_tags = 10 * signs->tags > 9 * signs->items;
}

Survey survey_of(const Schema *schema, Role role, const SchemaOptions *options,
                 bool expects_lists) {
    const Field *const field = schema_field(schema, role);
    const ClassColumns *const run = role < ROLE_PROBS ? &schema->runs[role] : &(ClassColumns){};
    const bool is_literal = rewriting_reads_reply(schema->rewriting, role) ||
                            (options->task == TASK_LABELS && !options->set_separator.size &&
                             !schema->sample.syntax->has_keys);
    Survey survey = {.is_run = run->count};
    Signs signs = {};
    for (size_t row = schema->first_row; field->used && row < schema->sample.line_count; row++) {
        const SampleLine *const line = &schema->sample.lines[row];
        const Text cell = sample_field(line, field->index);
        if (!values_are_in(schema, row) || (!run->count && label_means_missing(cell)))
            continue;
        survey.lines++;
        if (run->count)
            add_run(&signs, line, run);
        else if (!is_literal)
            add_cell(&signs, cell, options->set_separator);
    }
    survey.is_listed =
        are_lists(&signs, survey.lines) || (expects_lists && 2 * signs.bracketed > survey.lines);
    if (survey.is_listed || survey.is_run || options->set_separator.size)
        conclude(&survey, &signs);
    return survey;
}
