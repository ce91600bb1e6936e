#include "columns.h"

#include "lists.h"

static Column *add(Columns *columns, Role role, const char *prefix, const char *name) {
    Column *column = &columns->at[columns->count++];
    *column = (Column){.role = role, .scored = POSITIVE};
    snprintf(column->name, sizeof column->name, "%s%s", prefix, name);
    return column;
}

static void add_classes(Columns *columns, const Sample *sample, Role role, const char *prefix) {
    for (size_t i = 0; i < sample->class_count; i++)
        add(columns, role, prefix, sample->classes[i])->scored = i;
}

static void add_truths(Columns *columns, const Sample *sample) {
    if (sample->has[INDICATORS])
        add_classes(columns, sample, ROLE_TRUTH, sample->has[TRUTH_FILE] ? "" : "true_");
    else
        add(columns, ROLE_TRUTH, "", sample->truth_name);
}

static void add_outputs(Columns *columns, const Sample *sample) {
    if (sample->has[PROBS])
        add_classes(columns, sample, ROLE_OUTPUT, "p_");
    else if (sample->has[INDICATORS])
        add_classes(columns, sample, ROLE_OUTPUT, sample->has[TRUTH_FILE] ? "" : "pred_");
    else
        add(columns, ROLE_OUTPUT, "", sample->output_name);
}

Columns columns_of(const Sample *sample, FileKind kind) {
    const bool *has = sample->has;
    Columns columns = {.count = 0};
    if (has[ID])
        add(&columns, ROLE_ID, "", sample->id_name);
    if (kind == TRUTHS) {
        add_truths(&columns, sample);
        if (has[TWO_KEYS])
            add(&columns, ROLE_SHIFT, "", "shift");
        return columns;
    }
    if (has[TEXT])
        add(&columns, ROLE_TEXT, "", "text");
    if (has[OUTPUT_FIRST])
        add_outputs(&columns, sample);
    if (!has[TRUTH_FILE])
        add_truths(&columns, sample);
    if (!has[OUTPUT_FIRST])
        add_outputs(&columns, sample);
    if (has[GROUPS])
        add(&columns, ROLE_GROUP, "", "site");
    if (has[TWO_KEYS] && !has[TRUTH_FILE])
        add(&columns, ROLE_SHIFT, "", "shift");
    if (has[WEIGHTS])
        add(&columns, ROLE_WEIGHT, "", "mass");
    if (has[WHERE])
        add(&columns, ROLE_SPLIT, "", "phase");
    return columns;
}

static size_t find(const Columns *columns, Role role) {
    size_t place = 0;
    while (columns->at[place].role != role)
        place++;
    return place;
}

void columns_reorder(Columns *columns, const Sample *sample) {
    size_t one = find(columns, ROLE_OUTPUT);
    size_t other = sample->has[PROBS] ? one + 1 : find(columns, ROLE_TRUTH);
    Column moved = columns->at[one];
    columns->at[one] = columns->at[other];
    columns->at[other] = moved;
}

/* Adds `before` and the fields of a role, if the file has any. */
static void add_fields(Text *options, const char *before, const Sample *sample, Role role) {
    Columns columns =
        columns_of(sample, role == ROLE_TRUTH && sample->has[TRUTH_FILE] ? TRUTHS : INPUT);
    for (size_t i = 0; i < columns.count; i++) {
        if (columns.at[i].role != role)
            continue;
        if (sample->has[FROM_END])
            text_add(options, "%s-%zu", before, columns.count - i);
        else if (sample->has[BY_NUMBER] || !traits_give_names(sample))
            text_add(options, "%s%zu", before, i + 1);
        else
            text_add(options, "%s%s%s", before, sample->has[IN_STRING] ? "log." : "",
                     columns.at[i].name);
        before = ",";
    }
}

/* With no names, cmx is left to itself only where two fields remain and the truth is first. */
static bool needs_fields(const Sample *sample) {
    static const Trait asked[] = {BY_NAME, BY_NUMBER, FROM_END, PROBS, IN_STRING, NO_TRAIT};
    static const Trait unclear[] = {ID, TEXT, OUTPUT_FIRST, NO_TRAIT};
    return traits_any(sample, asked) || (!traits_give_names(sample) && traits_any(sample, unclear));
}

static void add_list_options(Text *options, const Sample *sample) {
    if (sample->has[JOINED])
        text_add(options, " --sets " SET_JOINT);
    if (sample->has[SPANS])
        text_add(options, sample->has[STRICT] ? " --spans=strict" : " --spans");
    if (sample->has[SETS] && sample->has[IGNORE]) /* sets are counted without it */
        text_add(options, " --ignore %s", sample->classes[sample->ignored]);
}

Text columns_reading_options(const Sample *sample) {
    Text options = {.length = 0};
    if (sample->has[INDICATORS] && !sample->has[TRUTH_FILE]) {
        text_add(&options, " -f 'true_*,pred_*'");
    } else if (needs_fields(sample)) {
        add_fields(&options, " -f ", sample, ROLE_TRUTH);
        add_fields(&options, sample->has[PROBS] ? " --probs " : ",", sample, ROLE_OUTPUT);
    }
    add_fields(&options, " -g ", sample, ROLE_GROUP);
    text_add(&options, "%s%s", sample->has[TIME_STEP] ? "/1d" : "",
             sample->has[TWO_KEYS] ? ",shift" : "");
    add_list_options(&options, sample);
    add_fields(&options, " -w ", sample, ROLE_WEIGHT);
    if (sample->has[PROBS] && !traits_give_names(sample) && !sample->has[NUMBERS])
        for (size_t i = 0; i < sample->class_count; i++)
            text_add(&options, "%s%s", i ? "," : " --classes ", sample->classes[i]);
    if (sample->has[WHERE]) {
        static const char *const tests[] = {"=test", "!=train", "~^te"};
        add_fields(&options, " --where '", sample, ROLE_SPLIT);
        text_add(&options, "%s'", tests[sample->count % COUNT(tests)]);
    }
    if (sample->has[IN_STRING] && sample->has[TRUTH_FILE])
        add_fields(&options, " --id ", sample, ROLE_ID);
    for (size_t i = 0; sample->has[MAPPED] && i < sample->class_count; i++)
        text_add(&options, "%sLABEL_%zu=%s", i ? "," : " --map ", i, sample->classes[i]);
    for (size_t i = 0; sample->has[REPLIES] && i < sample->class_count; i++)
        text_add(&options, "%s%s", i ? "," : " --answers ", sample->classes[i]);
    if (sample->has[WIDE_ROW_SKIPPED])
        text_add(&options, " --skip-bad");
    return options;
}

Text columns_class_options(const Sample *sample) {
    Text options = {.length = 0};
    if (sample->has[SCORES] && !sample->has[NUMBERS])
        text_add(&options, " -P %s", sample->classes[POSITIVE]);
    if (sample->has[IGNORE])
        text_add(&options, " --ignore %s", sample->classes[sample->ignored]);
    if (sample->has[RANKED])
        text_add(&options, " --top-k 2");
    return options;
}
