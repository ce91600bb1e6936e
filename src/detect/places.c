#include "detect/places.h"

#include "detect/probs.h"
#include "detect/runs.h"

static void take_classes(Schema *schema, const ClassColumns *run) {
    for (size_t i = 0; i < run->count; i++)
        schema_add_class(schema, run->items[i].class);
}

static bool name_scores(Schema *schema, const SchemaOptions *options, Buffer *why) {
    const Schema *const truth = options->truth ? options->truth : schema;
    const ClassColumns *const run = &truth->runs[ROLE_TRUTH];
    const bool is_marked = schema->label_fields[ROLE_TRUTH].form == FORM_ONE_HOT ||
                           schema->paired_truth_form == FORM_ONE_HOT;
    if (!probs_name_classes(schema, options, is_marked ? &(Texts){} : &truth->truths, why))
        return false;
    if (schema->probs_by_position && schema->classes.count == run->count) {
        schema->classes.count = 0;
        dictionary_free(&schema->class_keys);
        schema->class_keys = (Dictionary){};
        schema->probs_by_position = false;
        take_classes(schema, run);
    }
    return true;
}

static bool name_classes(Schema *schema, const SchemaOptions *options, Buffer *why) {
    const Schema *const truth = options->truth ? options->truth : schema;
    const ClassColumns *const runs[] = {&schema->runs[ROLE_SCORE], &schema->runs[ROLE_PRED],
                                        &truth->runs[ROLE_TRUTH], &schema->runs[ROLE_VERSUS]};
    if (schema->layout.fields.count > ROLE_PROBS + 1)
        return name_scores(schema, options, why);
    for (size_t i = 0; i < COUNT_OF(runs) && !schema->classes.count; i++)
        take_classes(schema, runs[i]);
    return schema->classes.count || !schema->places || probs_name_places(schema, options, why);
}

bool places_lay_out(Schema *schema, const SchemaOptions *options, Buffer *why) {
    if (options->part == PART_TRUTH)
        return true;
    if (!name_classes(schema, options, why))
        return false;
    if (schema->places && schema->places != schema->classes.count) {
        buffer_printf(why,
                      "there are columns for %zu classes, but lists of %zu; each needs a "
                      "place for every class",
                      schema->classes.count, schema->places);
        return false;
    }
    if (schema->runs[ROLE_SCORE].count && !runs_place(schema, ROLE_SCORE, &schema->classes, why))
        return false;
    if (schema->runs[ROLE_SCORE].count)
        schema->layout.fields.items[ROLE_SCORE] = (Field){};
    for (Role role = ROLE_TRUTH; role <= ROLE_VERSUS; role++)
        if (role != ROLE_SCORE && schema->runs[role].count &&
            !runs_place(schema, role, &schema->classes, why))
            return false;
    return true;
}

/* Columns that were found by their values alone need not be classes. */
static void drop_unshared(Schema *truth, const Schema *predictions) {
    ClassColumns *const run = &truth->runs[ROLE_TRUTH];
    size_t kept = 0;
    for (size_t i = 0; i < run->count; i++)
        if (schema_find_class(predictions, run->items[i].class) != NO_ID)
            run->items[kept++] = run->items[i];
    run->count = kept;
}

/* Columns go by their names, and the places of a list by their order. */
static bool has_same_classes(const Schema *truth, const Schema *predictions) {
    const bool is_by_name = truth->label_fields[ROLE_TRUTH].form == FORM_COLUMNS;
    bool are_same = truth->classes.count == predictions->classes.count;
    for (size_t i = 0; are_same && i < truth->classes.count; i++) {
        const Id place = schema_find_class(predictions, truth->classes.items[i]);
        are_same = is_by_name ? place != NO_ID : place == i;
    }
    return are_same;
}

bool places_suit_truth(Schema *truth, const Schema *predictions, bool is_first, Buffer *why) {
    const Form form = predictions->paired_truth_form;
    const bool has_places = form == FORM_ONE_HOT || form == FORM_COLUMNS;
    if (!is_first) {
        if (form != truth->label_fields[ROLE_TRUTH].form ||
            (has_places && !has_same_classes(truth, predictions)))
            buffer_add_string(why, "has other lists or classes than the predictions before it; "
                                   "score each file on its own");
        return !why->size;
    }
    truth->label_fields[ROLE_TRUTH].form = form;
    if (TASKS[predictions->task].cases == CASE_SET)
        truth->task = TASK_SETS;
    for (size_t i = 0; has_places && i < predictions->classes.count; i++)
        schema_add_class(truth, predictions->classes.items[i]);
    if (predictions->shares_columns)
        drop_unshared(truth, predictions);
    return form != FORM_COLUMNS || runs_place(truth, ROLE_TRUTH, &truth->classes, why);
}
