#include "run/describe.h"

#include "base/glyph.h"
#include "base/message.h"
#include "base/number.h"
#include "count/saved.h"
#include "detect/fields.h"

/* Shards that took their columns from a header must not merge with those that had to assume. */
static unsigned order_trait(const Schema *schema) {
    const Field *const truth = schema_field(schema, ROLE_TRUTH), *const pred = schema_field(
                                                                     schema, ROLE_PRED);
    if (!schema_has_header(schema))
        return schema->order == ORDER_ASSUMED || schema->probs_by_position ? TRAIT_ORDER_ASSUMED
                                                                           : 0;
    bool differs = schema->order == ORDER_KNOWN_NAMES && truth->used && pred->used &&
                   truth->index > pred->index;
    for (size_t i = 0; i < schema->classes.count; i++)
        differs = differs || number_parse(schema->classes.items[i]) != (double)i;
    return differs ? TRAIT_ORDER_OTHER : 0;
}

/* Pieces of one file look alike, and only the first has its header. */
static bool check_order(const Input *input, const Schema *previous, Tally *tally) {
    const Layout *const layout = &input->schema->layout;
    const bool had_conflict = trait_conflict(tally->traits);
    tally->traits |= order_trait(input->schema);
    if (had_conflict || !trait_conflict(tally->traits))
        return true;
    const bool may_be_pieces =
        !previous || (dialect_equal(previous->layout.dialect, layout->dialect) &&
                      previous->layout.width == layout->width);
    (may_be_pieces ? message_error : message_note)(
        "%s: one input has no header and is read in the usual order, while another's header has "
        "another; give -f by number, or join pieces of one file with cat",
        input->name);
    return !may_be_pieces;
}

/* The one that a role is read by. */
static const Schema *schema_with(const Input *input, Role role) {
    const Schema *const truth = input->options.truth;
    return truth && schema_field(truth, role)->used ? truth : input->schema;
}

/* The columns of a set may come in any order, so they go by the pattern that chose them. */
static Text name_of_role(const Input *input, const Schema *schema, Role role) {
    const bool has_columns = role <= ROLE_VERSUS && schema->label_fields[role].form == FORM_COLUMNS;
    return has_columns ? input->options.fields[role] : schema_field(schema, role)->name;
}

/* Two known names for the same role are as good as one, unless the user chose. */
static void name_field(const Input *input, Role role, const Dictionary *saved, Tally *tally) {
    static const char *const ROLES[] = {"truth", "prediction", "score",    "weight",
                                        "group", "versus",     "top-score"};
    const Schema *const schema = schema_with(input, role);
    const Text name = name_of_role(input, schema, role);
    Text other = {};
    bool is_same = !name.size;
    for (size_t i = 0; i < saved->texts.count; i++) {
        Text earlier = saved->texts.items[i];
        if (!text_is(text_cut(&earlier, ' '), ROLES[role]))
            continue;
        other = earlier;
        is_same |= text_equal_ignoring_case(name, earlier) ||
                   (role <= ROLE_PRED && !input->options.fields[role].size &&
                    fields_meaning(schema, earlier));
    }
    if (other.size && !is_same)
        message_fatal("--state: its counts took the %s from \"%s\", not \"%s\"; use the options "
                      "that made it, or another file",
                      ROLES[role], glyph_shown(other).string, glyph_shown(name).string);
    Buffer entry = {};
    buffer_printf(&entry, "%s ", ROLES[role]);
    buffer_add(&entry, name);
    if (name.size)
        dictionary_intern(&tally->field_names, buffer_text(&entry));
    buffer_free(&entry);
}

bool describe_input(const Input *input, const Schema *previous, const Dictionary *saved,
                    Tally *tally) {
    const Schema *const schema = input->schema;
    const Field *const score =
        schema_field(schema, schema->task == TASK_BOTH ? ROLE_SCORE : ROLE_PRED);
    if (!tally_admit(tally, schema->task))
        message_fatal(
            "%s: has %s, but %s %s; choose the fields with -f, or settle which with -l or -s",
            input->name, TASKS[schema->task].description,
            previous || input->number ? "the input before it has" : "--state holds",
            TASKS[tally->task].description);
    for (Role role = ROLE_TRUTH; role < ROLE_ID; role++)
        name_field(input, role, saved, tally);
    if (schema_field(schema_with(input, ROLE_WEIGHT), ROLE_WEIGHT)->used)
        tally->traits |= TRAIT_WEIGHTED;
    if (schema->has_logits)
        tally->traits |= TRAIT_LOGITS;
    if (tally->setup.key_step > 0 &&
        !(schema_rounds_time(schema) ||
          (input->options.truth && schema_rounds_time(input->options.truth))))
        tally->traits |= TRAIT_UNROUNDED;
    if (input->options.task != TASK_OPEN)
        tally->traits |= TRAIT_VOUCHED;
    if (schema->order == ORDER_KNOWN_NAMES && fields_meaning(schema, score->name) == MEANS_SCORE)
        tally->traits |= TRAIT_SCORE_BY_NAME;
    const CaseKind cases = TASKS[schema->task].cases;
    for (size_t i = 0; cases == CASE_SET && i < schema->classes.count; i++)
        dictionary_intern(&tally->score_names, schema->classes.items[i]);
    if (score->name.size && cases == CASE_LABEL && schema->task != TASK_LABELS &&
        schema->task != TASK_TOP && schema->task != TASK_RANKED)
        dictionary_intern(&tally->score_names, score->name);
    return check_order(input, previous, tally);
}

static void describe_unused_score(Buffer *out, const Schema *schema) {
    if (TASKS[schema->task].has_scores || !schema_field(schema, ROLE_PRED)->used)
        return;
    for (ptrdiff_t i = 0; i < (ptrdiff_t)schema->header.names.count; i++) {
        const Text name = sample_field(&schema->header.names, i);
        if (fields_meaning(schema, name) == MEANS_SCORE &&
            !fields_include(schema, &schema->sample, i)) {
            buffer_printf(out, "; \"%s\" is unused, and -f TRUE,PRED,SCORE would rank by it",
                          glyph_shown(name).string);
            return;
        }
    }
}

void describe_columns(Buffer *out, const Schema *schema) {
    if (schema->order == ORDER_GIVEN || !schema->header.found || schema->runs[ROLE_TRUTH].count ||
        schema->shares_columns)
        return;
    for (Role role = ROLE_TRUTH; role <= ROLE_PRED; role++)
        if (schema_field(schema, role)->used)
            buffer_printf(out, "%s%s from \"%s\"", out->size ? ", " : "",
                          role == ROLE_TRUTH            ? "truth"
                          : schema->task == TASK_SCORES ? "scores"
                                                        : "predictions",
                          glyph_shown(schema_field(schema, role)->name).string);
    describe_unused_score(out, schema);
}

void describe_pairing(Buffer *out, const Schema *truth) {
    const Field *const id = schema_field(truth, ROLE_ID);
    buffer_printf(out, "%spaired by ", out->size ? ", " : "");
    if (!id->used)
        buffer_add_string(out, "line");
    else if (id->name.size)
        buffer_printf(out, "\"%s\"", glyph_shown(id->name).string);
    else
        buffer_printf(out, "the ids in column %td", id->index + (id->index >= 0));
}
