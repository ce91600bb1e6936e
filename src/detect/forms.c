#include "detect/forms.h"

#include "detect/chooser.h"
#include "detect/survey.h"
#include "detect/tags.h"

static const Role LABEL_ROLES[] = {ROLE_TRUTH, ROLE_PRED, ROLE_VERSUS};

#define EACH_LABEL_ROLE(role)                                                                      \
    for (const Role *(role) = LABEL_ROLES; (role) < LABEL_ROLES + COUNT_OF(LABEL_ROLES); (role)++)

typedef struct {
    Schema *schema;
    const SchemaOptions *options;
    Survey surveys[ROLE_PROBS + 1]; /* the last is of the scores, wherever they were named */
    Buffer *why;
} Evidence;

static bool refuse(Buffer *why, const char *message) {
    buffer_add_string(why, message);
    return false;
}

static Form *form_of(Schema *schema, Role role) {
    return role == ROLE_TRUTH && !schema_field(schema, role)->used
               ? &schema->paired_truth_form
               : &schema->label_fields[role].form;
}

static bool has_role(const Evidence *evidence, Role role) {
    return schema_field(evidence->schema, role)->used ||
           (role == ROLE_TRUTH && evidence->options->truth);
}

static bool has_class_scores(const Schema *schema) {
    return schema->layout.fields.count > ROLE_PROBS || schema->runs[ROLE_SCORE].count;
}

static bool choose_for_spans(const Evidence *evidence) {
    bool has_lists = false, has_tokens = false, has_runs = false;
    EACH_LABEL_ROLE(role) {
        const Survey *const survey = &evidence->surveys[*role];
        has_lists |= survey->is_listed;
        has_tokens |= survey->lines && !survey->is_listed;
        has_runs |= survey->is_run;
    }
    if (has_runs || schema_field(evidence->schema, ROLE_SCORE)->used)
        return refuse(evidence->why, "with --spans, -f (--fields) takes one field of true tags and "
                                     "one of predicted tags");
    if (has_lists && has_tokens)
        return refuse(evidence->why, "one field has lists of tags and another has not; --spans "
                                     "takes lists on every side, or a token to a line");
    if (!has_lists && evidence->options->fields[ROLE_ID].size)
        return refuse(evidence->why, "--id cannot be used with --spans and a token to a line, "
                                     "where records are paired by position");
    EACH_LABEL_ROLE(role) {
        *form_of(evidence->schema, *role) =
            has_lists && has_role(evidence, *role) ? FORM_LIST : FORM_LABEL;
    }
    evidence->schema->task = evidence->options->task;
    return true;
}

static bool holds_class_scores(const Evidence *evidence, Role role) {
    const Schema *const schema = evidence->schema;
    const Survey *const survey = &evidence->surveys[role];
    const Text name = schema_field(schema, role)->name;
    const bool is_named = survey->is_run ? name_within(name) == MEANS_SCORE
                                         : fields_meaning(schema, name) == MEANS_SCORE;
    return survey_is_plural(survey) && evidence->options->task != TASK_LABELS &&
           (role == ROLE_SCORE || schema->prefers_scores ||
            (is_named && (survey->is_of_indicators || survey->is_run)) ||
            (survey->is_of_scores && !evidence->surveys[ROLE_TRUTH].is_of_scores));
}

/* Makes a field of scores for each class what --probs would have made it. */
static void take_scores(Evidence *evidence, Role role) {
    Schema *const schema = evidence->schema;
    const Field field = *schema_field(schema, role);
    const Chooser chooser = {schema, &schema->sample, &schema->header, evidence->options,
                             evidence->why};
    schema->layout.fields.items[role] = (Field){};
    evidence->surveys[ROLE_PROBS] = evidence->surveys[role];
    evidence->surveys[role] = (Survey){};
    const ClassColumns run = schema->runs[role];
    schema->runs[role] = (ClassColumns){};
    schema->runs[ROLE_SCORE] = run;
    if (!run.count && !choose_members(&chooser, field.name))
        APPEND(schema->layout.fields) = field;
}

static bool choose_scores(Evidence *evidence) {
    Schema *const schema = evidence->schema;
    const Role role = schema_field(schema, ROLE_SCORE)->used ? ROLE_SCORE : ROLE_PRED;
    if (schema->layout.fields.count > ROLE_PROBS)
        evidence->surveys[ROLE_PROBS] = survey_of(schema, ROLE_PROBS, evidence->options, false);
    else if (holds_class_scores(evidence, role))
        take_scores(evidence, role);
    if (schema->layout.fields.count == ROLE_PROBS + 1) {
        if (!survey_is_plural(&evidence->surveys[ROLE_PROBS]))
            return refuse(evidence->why, "--probs needs a column for each of two or more classes; "
                                         "for one score use -f TRUE,SCORE");
        schema->label_fields[ROLE_PRED].form = FORM_SCORES;
    }
    if (survey_is_plural(&evidence->surveys[ROLE_VERSUS]) &&
        evidence->surveys[ROLE_VERSUS].is_of_scores && !evidence->surveys[ROLE_TRUTH].is_of_scores)
        return refuse(evidence->why, "--versus cannot take a score for each class; name the "
                                     "rival's labels, or give its file to --against");
    return true;
}

static bool is_of_sets(const Evidence *evidence) {
    const Survey *const truth = &evidence->surveys[ROLE_TRUTH],
                        *const pred = &evidence->surveys[ROLE_PRED],
                        *const scores = &evidence->surveys[ROLE_PROBS];
    if (evidence->options->set_separator.size)
        return true;
    if (has_class_scores(evidence->schema)) {
        const bool is_one_class = evidence->options->fields[ROLE_PROBS].size ||
                                  (scores->adds_up_to_one && !scores->is_run && !pred->lines);
        return survey_is_plural(truth) && !(truth->is_one_hot && is_one_class);
    }
    if (survey_is_plural(truth))
        return !truth->is_one_hot || survey_is_plural(pred) || !pred->lines;
    const bool is_ranking =
        evidence->options->wants_ranks || (pred->is_even && pred->lines > 1 && pred->length > 1);
    const TaskId so_far = evidence->options->task_so_far;
    if (!truth->lines &&
        evidence->schema->has_halves) /* a wrong guess makes the truths bad lines */
        return survey_is_plural(pred) &&
               (so_far == TASK_SETS || (so_far != TASK_RANKED && !is_ranking));
    return survey_is_plural(pred) && (!truth->lines || (truth->is_listed && !is_ranking));
}

/* [0, 1] is also the set of two classes, unless no other side lists its classes by name. */
static bool is_marked(const Evidence *evidence, const Survey *survey) {
    bool are_all_marked = true;
    EACH_LABEL_ROLE(role) {
        const Survey *const other = &evidence->surveys[*role];
        are_all_marked &= !other->is_listed || other->is_of_indicators;
    }
    return survey->is_listed && survey->is_of_indicators && (survey->has_repeats || are_all_marked);
}

static bool choose_for_sets(const Evidence *evidence) {
    Schema *const schema = evidence->schema;
    const bool is_asked = evidence->options->set_separator.size;
    if (schema_field(schema, ROLE_SCORE)->used)
        return refuse(evidence->why, "sets need a score for each class, and -f (--fields) names "
                                     "only one; use a list of scores, or a pattern such as 'p_*'");
    EACH_LABEL_ROLE(role) {
        const Survey *const survey = &evidence->surveys[*role];
        if (!has_role(evidence, *role))
            continue;
        if (!is_asked && survey->is_of_tags)
            return refuse(evidence->why,
                          "the lists look like the tags of sentences; --spans scores "
                          "their spans, and --sets , takes them as sets");
        if (!is_asked && *role == ROLE_TRUTH && survey->is_of_scores && survey->is_even)
            return refuse(evidence->why, "the truth has a fraction for each class; give 0 and 1, "
                                         "or the names of the classes");
        if (!is_asked && survey->lines && !survey->is_listed && !survey->is_run)
            return refuse(evidence->why,
                          "one field has sets of labels and another has not; --sets SEP reads each "
                          "as a set, and a path such as labels.0 takes one item of an array");
        if (!survey->is_listed && !survey->is_run && survey->is_of_indicators && survey->length > 2)
            return refuse(evidence->why, "--sets takes the names of classes, and these are rows of "
                                         "0 and 1; put each row in brackets, or in columns");
        *form_of(schema, *role) = survey->is_run                   ? FORM_COLUMNS
                                  : is_marked(evidence, survey)    ? FORM_ONE_HOT
                                  : survey->is_listed || !is_asked ? FORM_LIST
                                                                   : FORM_JOINED;
    }
    schema->task = has_class_scores(schema) ? TASK_SET_SCORES : TASK_SETS;
    return true;
}

static bool choose_for_labels(const Evidence *evidence) {
    Schema *const schema = evidence->schema;
    const Survey *const pred = &evidence->surveys[ROLE_PRED];
    const bool is_ranked =
        survey_is_plural(pred) || (pred->is_listed && evidence->options->wants_ranks);
    EACH_LABEL_ROLE(role) {
        const Survey *const survey = &evidence->surveys[*role];
        if (survey_is_single(survey) && !(is_ranked && *role != ROLE_TRUTH))
            *form_of(schema, *role) = FORM_SINGLE;
        else if (*role == ROLE_TRUTH && survey_is_plural(survey))
            *form_of(schema, *role) = survey->is_run ? FORM_COLUMNS : FORM_ONE_HOT;
        else if (survey->is_run ||
                 (survey->is_listed && survey->is_of_indicators && survey->has_repeats))
            return refuse(evidence->why, "the truth is one label, but a prediction is a row of 0 "
                                         "and 1; -s reads it as a score for each class");
        else if (survey->is_listed && !is_ranked)
            return refuse(evidence->why, "--versus has lists, and the prediction has not; a path "
                                         "such as rival.0 takes the first item of an array");
        else if (survey->is_listed)
            *form_of(schema, *role) = FORM_LIST;
    }
    if (schema_field(schema, ROLE_SCORE)->used
            ? is_ranked
            : has_class_scores(schema) && has_role(evidence, ROLE_PRED))
        return refuse(evidence->why, "with one true label and a list, -f (--fields) takes "
                                     "TRUE,PRED or TRUE,SCORES, but not all three");
    schema->task = is_ranked ? TASK_RANKED : has_class_scores(schema) ? TASK_PROBS : TASK_OPEN;
    return true;
}

static Text advise(const Evidence *evidence) {
    const Survey *const truth = &evidence->surveys[ROLE_TRUTH], *const pred =
                                                                    &evidence->surveys[ROLE_PRED];
    if (evidence->schema->task == TASK_RANKED && survey_is_single(truth) &&
        !evidence->options->wants_ranks)
        return text_of("each truth is a list of one, so the predictions are taken as ranked; "
                       "--sets , takes both as sets");
    const bool are_sequences = truth->is_listed && truth->has_repeats && pred->has_repeats &&
                               truth->items == pred->items &&
                               !(truth->is_of_indicators && truth->is_even);
    return are_sequences && !evidence->options->set_separator.size
               ? text_of("the lists repeat their labels, which count once in a set; if they are "
                         "the tags of sentences, use --spans")
               : (Text){};
}

/* The places of a list need names where no column gives them. */
static bool count_places(const Evidence *evidence) {
    Schema *const schema = evidence->schema;
    if (schema->label_fields[ROLE_PRED].form == FORM_SCORES)
        schema->places = evidence->surveys[ROLE_PROBS].length;
    EACH_LABEL_ROLE(role) {
        const size_t length = evidence->surveys[*role].length;
        if (*form_of(schema, *role) != FORM_ONE_HOT)
            continue;
        if (schema->places && schema->places != length) {
            buffer_printf(evidence->why,
                          "one field has lists of %zu and another lists of %zu; each needs a place "
                          "for every class",
                          schema->places, length);
            return false;
        }
        schema->places = length;
    }
    return true;
}

/* Returns whether any holds lists. */
static bool survey_fields(Evidence *evidence, bool expects_lists) {
    const SchemaOptions *const options = evidence->options;
    bool has_lists = false;
    EACH_LABEL_ROLE(role) {
        const Schema *const owner =
            *role == ROLE_TRUTH && options->truth ? options->truth : evidence->schema;
        evidence->surveys[*role] = survey_of(owner, *role, options, expects_lists);
        has_lists |= evidence->surveys[*role].is_listed;
    }
    return has_lists;
}

bool forms_choose(Schema *schema, const SchemaOptions *options, Buffer *why) {
    Evidence evidence = {schema, options, .why = why};
    if (survey_fields(&evidence, false))
        survey_fields(&evidence, true);
    evidence.surveys[ROLE_SCORE] = survey_of(schema, ROLE_SCORE, options, false);
    schema->set_separator = options->set_separator;
    if (tags_are_wanted(options))
        return choose_for_spans(&evidence);
    if (options->part == PART_TRUTH) { /* enough to learn its labels */
        const Survey *const truth = &evidence.surveys[ROLE_TRUTH];
        schema->label_fields[ROLE_TRUTH].form = truth->is_run                 ? FORM_COLUMNS
                                                : truth->is_listed            ? FORM_LIST
                                                : options->set_separator.size ? FORM_JOINED
                                                                              : FORM_LABEL;
        return true;
    }
    if (!choose_scores(&evidence) ||
        !(is_of_sets(&evidence) ? choose_for_sets : choose_for_labels)(&evidence))
        return false;
    if (!schema->advice.size)
        schema->advice = advise(&evidence);
    return count_places(&evidence);
}
