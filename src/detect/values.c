#include "detect/values.h"

#include "base/number.h"
#include "detect/fields.h"
#include "detect/rewriting.h"
#include "scan/list.h"

enum { SOME_WORDS = 8 };

static bool has_only_hashes(const Sample *sample) {
    for (size_t row = 0; row < sample->line_count; row++)
        if (!line_has_lone_hash(sample->dialect, sample->lines[row].raw))
            return false;
    return true;
}

bool values_are_in(const Schema *schema, size_t row) {
    const SampleLine *const line = &schema->sample.lines[row];
    const bool is_record = schema->layout.syntax->has_keys ||
                           line_fits(line, schema->layout.width) ||
                           (schema->layout.is_ragged && line->raw.bytes[0] != '#');
    const bool is_header = schema_has_header(schema) &&
                           header_compare(&schema->sample.lines[schema->header.line], line);
    const bool may_be_comment =
        line_has_lone_hash(schema->layout.dialect, line->raw) && !has_only_hashes(&schema->sample);
    return is_record && !is_header && !may_be_comment;
}

/* The labels that a field spells out. */
static void split_field(ParsedList *list, const Schema *schema, Role role, Text field) {
    const Form form = schema->label_fields[role].form;
    list->items.count = 0;
    if (form == FORM_LABEL)
        APPEND(list->items) = field;
    else if (form == FORM_JOINED)
        list_split(list, field, schema->set_separator);
    else if ((form == FORM_LIST || form == FORM_SINGLE) &&
             (!list_opens(field) || list_parse(list, field)))
        list->items.count = 0;
}

static Texts opening_values(Schema *schema, Role role) {
    Rewriter rewriter;
    rewriter_init(&rewriter, schema->rewriting);
    const Field *const field = schema_field(schema, role);
    ParsedList list = {};
    Texts values = {};
    for (size_t i = 0; i < schema->runs[role].count; i++)
        APPEND(values) = schema->runs[role].items[i].class;
    for (size_t row = schema->first_row; field->used && row < schema->sample.line_count; row++) {
        if (!values_are_in(schema, row))
            continue;
        split_field(&list, schema, role, sample_field(&schema->sample.lines[row], field->index));
        for (size_t i = 0; i < list.items.count; i++) {
            const Text value = rewriter_label(&rewriter, role, list.items.items[i]);
            if (!label_means_missing(value))
                APPEND(values) = arena_copy(&schema->arena, value);
        }
    }
    list_free(&list);
    rewriter_free(&rewriter);
    return values;
}

typedef struct {
    size_t numbers, fractions, booleans, words;
} ValueKinds;

static ValueKinds kinds_of(const Texts *values) {
    ValueKinds kinds = {};
    for (size_t i = 0; i < values->count; i++) {
        const double number = number_parse(label_trim(values->items[i]));
        kinds.numbers += isnan(number) ? 0 : 1;
        kinds.fractions += is_fraction(number);
        kinds.booleans += label_is_boolean(values->items[i]);
    }
    kinds.words = values->count - kinds.numbers;
    return kinds;
}

/* Labels that were rewritten cannot become scores later. One fraction among replies is only a wrong
 * answer. */
static TaskId choose_rewritten_task(const Schema *schema, const SchemaOptions *options,
                                    ValueKinds truth, ValueKinds pred) {
    const Rewriting *const rewriting = schema->rewriting;
    if (rewriting->answers)
        return TASK_LABELS;
    if (!rewriting->pattern && !rewriting->renames_numbers)
        return TASK_OPEN;
    if (options->task_so_far == TASK_LABELS || options->task_so_far == TASK_SCORES)
        return options->task_so_far;
    if (!pred.numbers && !pred.words)
        return TASK_OPEN;
    const bool has_scores =
        pred.fractions > (rewriting->pattern ? (pred.numbers + pred.words - 1) / 2 : 0) ||
        (fields_meaning(schema, schema_field(schema, ROLE_PRED)->name) == MEANS_SCORE &&
         !(rewriting->pattern && pred.words > pred.numbers));
    return has_scores && !truth.fractions ? TASK_SCORES : TASK_LABELS;
}

/* Where the lines hold no evidence either way, it is left open. */
static TaskId choose_task(const Schema *schema, const SchemaOptions *options, ValueKinds truth,
                          ValueKinds pred, bool share_a_label) {
    if (schema->task != TASK_OPEN)
        return schema->task;
    if (schema_field(schema, ROLE_SCORE)->used)
        return TASK_BOTH;
    if (schema_field(schema, ROLE_TOP_SCORE)->used)
        return TASK_TOP;
    if (options->has_logits)
        return TASK_SCORES;
    if (options->task != TASK_OPEN)
        return options->task;
    const TaskId rewritten =
        schema->rewriting ? choose_rewritten_task(schema, options, truth, pred) : TASK_OPEN;
    if (rewritten != TASK_OPEN)
        return rewritten;
    if (truth.fractions || (pred.words > pred.numbers &&
                            (!options->is_early || share_a_label || pred.words >= SOME_WORDS)))
        return TASK_LABELS;
    if (pred.fractions ||
        fields_meaning(schema, schema_field(schema, ROLE_PRED)->name) == MEANS_SCORE)
        return TASK_SCORES;
    return task_join(TASK_OPEN, options->task_so_far) == TASK_COUNT ? TASK_OPEN
                                                                    : options->task_so_far;
}

bool values_read(Schema *schema, const SchemaOptions *options) {
    schema->truths = opening_values(schema, ROLE_TRUTH);
    const Texts *const truths = options->truth ? &options->truth->truths : &schema->truths;
    Texts preds = opening_values(schema, ROLE_PRED);
    const ValueKinds truth = kinds_of(truths), pred = kinds_of(&preds);
    for (size_t i = 0; i < truths->count; i++)
        dictionary_intern(&schema->labels, truths->items[i]);
    const size_t true_labels = schema->labels.texts.count;
    bool share_a_label = false;
    for (size_t i = 0; i < preds.count; i++)
        share_a_label |= dictionary_intern(&schema->labels, preds.items[i]) < true_labels;
    release(preds.items);
    schema->shares_a_label = share_a_label;
    schema->truths_are_numeric = truth.words == truth.booleans && truths->count;
    Texts rivals = opening_values(schema, ROLE_VERSUS);
    const ValueKinds rival = kinds_of(&rivals);
    release(rivals.items);
    schema->rival_has_words = rival.words > rival.numbers;
    schema->task = choose_task(schema, options, truth, pred, share_a_label);
    if (schema->task == TASK_OPEN && rival.fractions && !schema->rival_has_words)
        schema->task = TASK_SCORES;
    if (schema->places ||
        (schema->runs[ROLE_SCORE].count && schema->first_row < schema->sample.line_count))
        return true;
    if (schema->lacks_truth || (!truths->count && options->has_late_truths))
        return preds.count || schema->layout.syntax->has_keys;
    if (options->truth ? (TASKS[schema->task].scores_each_class
                              ? schema->first_row == schema->sample.line_count
                              : !preds.count)
                       : !truths->count)
        return schema->layout.syntax->has_keys && schema->order == ORDER_GIVEN;
    return schema->header.found || options->header == HEADER_ABSENT || share_a_label ||
           pred.numbers ||
           (!options->truth && (truth.numbers || pred.booleans || true_labels < truths->count)) ||
           (schema->task == TASK_PROBS &&
            label_is_number(
                sample_field(schema->sample.lines, schema_field(schema, ROLE_PROBS)->index)));
}
