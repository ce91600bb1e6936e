#include "count/judge.h"

#include "base/number.h"

#include <math.h>

typedef struct {
    Intake *intake;
    size_t row;
    Judgement judgement;
} Trial;

static Source *source_for(const Trial *trial, size_t role) {
    return role == ROLE_TRUTH ? trial->intake->truths : &trial->intake->source;
}

static Text raw_in(const Source *source, size_t role, size_t row) {
    return column_field(rows_column(&source->rows, role), row);
}

static bool rule(Trial *trial, Verdict verdict, Fault fault, Source *source) {
    trial->judgement = (Judgement){verdict, fault, source};
    return false;
}

/* Like the other functions that read a field, it returns false once it has ruled on the row. */
static bool read_text(Trial *trial, size_t role, Text *raw, Text *text) {
    Source *const source = source_for(trial, role);
    const Dialect dialect = source->rows.layout->dialect;
    *raw = raw_in(source, role, trial->row);
    *text = field_text(dialect, *raw, &trial->intake->scratch);
    if (dialect.syntax == SYNTAX_JSON && raw->size &&
        (raw->bytes[0] == '[' || raw->bytes[0] == '{'))
        return rule(trial, VERDICT_BAD, FAULT_NESTED_VALUE, source);
    if (field_is_unclosed(dialect, *raw))
        return rule(trial, VERDICT_BAD, FAULT_OPEN_QUOTE, source);
    return true;
}

static bool says_name(Trial *trial, size_t role, size_t named_role) {
    const Source *const source = source_for(trial, role);
    const Layout *const layout = source->rows.layout;
    const Text text =
        field_text(layout->dialect, raw_in(source, role, trial->row), &trial->intake->scratch);
    return text_equal(text, layout->picks.items[named_role].name);
}

static bool is_no_header(Trial *trial) {
    Source *const source = trial->intake->truths;
    const Layout *const layout = source->rows.layout;
    if (!layout->has_header)
        return true;
    const bool has_pred = layout->picks.items[ROLE_PRED].used;
    if (says_name(trial, ROLE_TRUTH, ROLE_TRUTH) &&
        (!has_pred || says_name(trial, ROLE_PRED, ROLE_PRED)))
        return rule(trial, VERDICT_HEADER, FAULT_NONE, source);
    if (has_pred && says_name(trial, ROLE_TRUTH, ROLE_PRED) &&
        says_name(trial, ROLE_PRED, ROLE_TRUTH))
        return rule(trial, VERDICT_BAD, FAULT_OTHER_HEADER, source);
    return true;
}

static bool ids_agree(Trial *trial) {
    Intake *const intake = trial->intake;
    Source *const ours = &intake->source, *const theirs = intake->truths;
    if (!intake_has_ids(intake))
        return true;
    const Text a =
        field_text(ours->rows.layout->dialect, raw_in(ours, ROLE_ID, trial->row), &intake->scratch);
    const Text b = field_text(theirs->rows.layout->dialect, raw_in(theirs, ROLE_ID, trial->row),
                              &intake->folded);
    return label_same(a, b, (Folding){0}) || rule(trial, VERDICT_BAD, FAULT_OTHER_ID, ours);
}

static bool intern(Trial *trial, size_t role, Text text, Id *id) {
    Tally *const tally = &trial->intake->tally;
    if (text.size > LONGEST_LABEL)
        return rule(trial, VERDICT_BAD, FAULT_LONG_LABEL, source_for(trial, role));
    *id = dictionary_intern(
        role == ROLE_GROUP ? &tally->vocabulary.groups : &tally->vocabulary.labels, text);
    return !tally_limit(tally) || rule(trial, VERDICT_LIMIT, FAULT_NONE, NULL);
}

/* Truths that are set aside now rather than by the report: when records must be counted exactly as
 * they come, and for --probs, whose scores cannot be taken out again. */
static bool is_set_aside(const Intake *intake, Text text) {
    const Rules *const rules = intake->rules;
    if (!rules->counts_records && intake->kind != TASK_PROBS)
        return false;
    return label_among(text, &rules->ignored, rules->folding) ||
           (intake->truths->rows.layout->truth_is_numeric && !rules->folding.literal &&
            label_means_missing(text));
}

/* A cached spelling skips these rules, so it must need none of them, in any column. */
static void remember(Intake *intake, const Source *source, Text raw, Text text, Id id) {
    const Layout *const layout = intake->truths->rows.layout;
    const bool in_header =
        layout->has_header && (text_equal(text, layout->picks.items[ROLE_TRUTH].name) ||
                               text_equal(text, layout->picks.items[ROLE_PRED].name));
    const Syntax syntax = source->rows.layout->dialect.syntax;
    const bool reads_alike =
        (syntax == layout->dialect.syntax &&
         syntax == intake->source.rows.layout->dialect.syntax) ||
        (text_equal(text_trim(raw), text) && !strchr("\"[{", text.size ? text.bytes[0] : ' ') &&
         !text_is(text, "null"));
    if (id != EMPTY_ID && reads_alike && !in_header && !is_set_aside(intake, text) &&
        !(intake->kind == TASK_OPEN && is_fraction(number_parse(text))))
        cache_add(&intake->labels, raw, id);
}

static bool read_label(Trial *trial, size_t role, Id *id) {
    Intake *const intake = trial->intake;
    Text raw, text;
    if (*id != NO_ID)
        return true;
    if (!read_text(trial, role, &raw, &text))
        return false;
    if (role == ROLE_PRED && intake->kind == TASK_OPEN && is_fraction(number_parse(text)))
        return rule(trial, VERDICT_FRACTION, FAULT_NONE, NULL);
    if (!intern(trial, role, text, id))
        return false;
    if (role == ROLE_GROUP)
        cache_add(&intake->groups, raw, *id);
    else if (intake->kind != TASK_PROBS)
        remember(intake, source_for(trial, role), raw, text, *id);
    return true;
}

/* With --probs a truth takes the spelling of its column. */
static bool find_class(Trial *trial, Id *truth) {
    Intake *const intake = trial->intake;
    const Text text = intake->tally.vocabulary.labels.texts.items[*truth];
    const Id column = dictionary_find(&intake->class_keys,
                                      label_fold(text, intake->rules->folding, &intake->folded));
    if (column != NO_ID) {
        *truth = intake->classes.items[column];
        remember(intake, intake->truths, raw_in(intake->truths, ROLE_TRUTH, trial->row), text,
                 *truth);
    } else if (label_means_missing(text)) {
        *truth = EMPTY_ID;
    } else {
        return rule(trial, VERDICT_BAD, FAULT_NO_COLUMN, intake->truths);
    }
    return true;
}

static bool read_scores(Trial *trial, bool *missing) {
    Intake *const intake = trial->intake;
    const size_t count = intake_score_count(intake);
    for (size_t i = 0; i < count; i++) {
        double *const score =
            &intake->batch.scores.items[i * intake->batch.score_stride + trial->row];
        Text raw, text;
        if (!isnan(*score))
            continue;
        if (!read_text(trial, first_score_role(intake->kind) + i, &raw, &text))
            return false;
        if (label_means_missing(text_trim(text)))
            *missing = true;
        else if (isnan(*score = number_parse(text_trim(text))))
            return rule(trial, VERDICT_BAD, FAULT_SCORE, &intake->source);
    }
    return true;
}

/* Another kind of event in a log has no weight, and no truth either. */
static bool read_weight(Trial *trial, bool has_truth) {
    double *const weight = &trial->intake->batch.weights[trial->row];
    Text raw, text;
    if (is_weight(*weight))
        return true;
    if (!read_text(trial, ROLE_WEIGHT, &raw, &text))
        return false;
    if (has_doubtful_comma(trial->intake->source.rows.layout->dialect, raw))
        return rule(trial, VERDICT_BAD, FAULT_WEIGHT_COMMA, &trial->intake->source);
    *weight = text.size || has_truth ? number_parse(text) : 1;
    return is_weight(*weight) || rule(trial, VERDICT_BAD, FAULT_WEIGHT, &trial->intake->source);
}

static bool is_whole_row(Trial *trial, Source *source) {
    const Fault fault = rows_fault(&source->rows, trial->row);
    if (fault)
        return rule(trial, VERDICT_BAD, fault, source);
    return !line_is_empty(source->rows.layout->dialect, rows_line(&source->rows, trial->row)) ||
           rule(trial, VERDICT_EMPTY, FAULT_NONE, NULL);
}

Judgement judge_row(Intake *intake, size_t row) {
    Trial trial = {intake, row, {VERDICT_RECORD, FAULT_NONE, NULL}};
    Batch *const batch = &intake->batch;
    Source *const source = &intake->source;
    Id *const truth = &batch->truths[row];
    const bool cached = *truth != NO_ID;
    bool missing = false;
    const bool sound =
        is_whole_row(&trial, source) &&
        (intake->truths == source || is_whole_row(&trial, intake->truths)) &&
        is_no_header(&trial) && ids_agree(&trial) && read_label(&trial, ROLE_TRUTH, truth) &&
        (!kind_has_pred(intake->kind) || read_label(&trial, ROLE_PRED, &batch->preds[row])) &&
        (!source_has(source, ROLE_VERSUS) ||
         read_label(&trial, ROLE_VERSUS, &batch->versus[row])) &&
        (!source_has(source, ROLE_GROUP) || read_label(&trial, ROLE_GROUP, &batch->groups[row])) &&
        (!source_has(source, ROLE_WEIGHT) || read_weight(&trial, *truth != EMPTY_ID)) &&
        read_scores(&trial, &missing);
    if (!sound)
        return trial.judgement;

    const Text spelling = intake->tally.vocabulary.labels.texts.items[*truth];
    const bool aside = is_set_aside(intake, spelling);
    if (intake->kind == TASK_PROBS && !cached && !aside && !find_class(&trial, truth))
        return trial.judgement;
    /* Where there are predicted labels, a truth with none would count as the model's error. */
    if (missing && !aside && intake->kind != TASK_SCORES &&
        !label_among(spelling, &intake->rules->ignored, intake->rules->folding))
        *truth = EMPTY_ID;
    if (missing || aside || *truth == EMPTY_ID)
        trial.judgement.verdict = VERDICT_ASIDE;
    return trial.judgement;
}
