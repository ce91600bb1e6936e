#include "report/doubts.h"

#include "base/glyph.h"
#include "base/number.h"
#include "base/numeral.h"
#include "detect/names.h"

#include <stdarg.h>

enum {
    SOME_RECORDS = 20,
    MANY_RECORDS = 100,
    MANY_FRACTIONS = 100,
    SOME_FRACTIONS = 10,
    MANY_NUMBERS = 3,
    MOST_ODDITIES = 2,
    MOST_STRAYS_SHOWN = 5
};

static const double NEARLY_ALL = 0.9;

void remark(Remarks *remarks, Severity severity, const char *format, ...) {
    char message[2048];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    APPEND(remarks->list) =
        (Remark){severity, format, arena_copy(&remarks->arena, text_of(message)), false};
}

void remarks_free(Remarks *remarks) {
    release(remarks->list.items);
    arena_free(&remarks->arena);
}

/* The distinct labels of one column, or of both. */
typedef struct {
    size_t labels, fractions, numbers;
    Text first;
} Census;

typedef struct {
    Census truths, preds, shared, only_preds;
} Columns;

static void count_label(Census *census, const Label *label) {
    if (!census->labels++)
        census->first = label->text;
    census->fractions += is_fraction(label->number);
    census->numbers += isnan(label->number) ? 0 : 1;
}

static Columns take_census(const Classes *classes) {
    Columns columns = {0};
    for (Id class = 0; class < classes->order.count; ++class) {
        const Label *const label = class_label(classes, class);
        if (label->as_truth > 0)
            count_label(&columns.truths, label);
        if (label->as_pred > 0) {
            count_label(&columns.preds, label);
            count_label(label->as_truth > 0 ? &columns.shared : &columns.only_preds, label);
        }
    }
    return columns;
}

static void doubt_strays(Remarks *remarks, const Classes *classes) {
    size_t count = 0;
    for (const Label *label = classes->labels.items;
         label < classes->labels.items + classes->labels.count; label++)
        if (label->class == CLASS_STRAY && count++ < MOST_STRAYS_SHOWN) {
            const Text partner = classes->labels.items[label->partner].text;
            remark(remarks, SEVERITY_TROUBLE,
                   "the line \"%s%s%s\" is like no other, and is counted as bad; -l or -s keeps "
                   "it, and -H or --skip drops a header",
                   glyph_shown(label->text).string, partner.size ? " " : "",
                   glyph_shown(partner).string);
            remarks->list.items[remarks->list.count - 1].is_of_bad_line = true;
        }
}

/* Short of a stray line: a rare pair of labels that no other record has, or a column's name. */
static bool is_odd(const Study *study, const Label *label) {
    const Label *const partner = &study->classes.labels.items[label->partner];
    if (label->declared || label->as_truth < 1 || 100 * label->as_truth > study->all.records)
        return false;
    if (label->as_truth == 1 && name_meaning(label->text) && !name_is_everyday(label->text))
        return true;
    return label->as_pred == 0 && partner->text.size && partner->as_truth == 0 &&
           partner->as_pred <= label->as_truth;
}

static void doubt_oddities(Remarks *remarks, const Study *study) {
    const Classes *const classes = &study->classes;
    const Label *odd = NULL;
    size_t count = 0;
    for (Id class = 0; class < classes->order.count; ++class)
        if (is_odd(study, class_label(classes, class)) && !count++)
            odd = class_label(classes, class);
    if (odd && count <= MOST_ODDITIES)
        remark(remarks, SEVERITY_NOTE,
               "\"%s\" with \"%s\" is counted as a record, but looks like a header or a comment; "
               "-H, --skip or --ignore drops it",
               glyph_shown(odd->text).string,
               glyph_shown(classes->labels.items[odd->partner].text).string);
}

static void doubt_versus(Remarks *remarks, const Study *study) {
    const Classes *const classes = &study->classes;
    Census rivals = {0};
    for (const Label *label = classes->labels.items;
         label < classes->labels.items + classes->labels.count; label++) {
        if (label->as_versus > 0 && label->as_truth > 0)
            return;
        if (label->as_versus > 0)
            count_label(&rivals, label);
    }
    if (study->all.records >= SOME_RECORDS && rivals.labels > 1)
        remark(remarks, SEVERITY_TROUBLE,
               "no label of --versus, such as \"%s\", is ever true; spell them alike, fold case "
               "with -i, or keep them with -l",
               glyph_shown(rivals.first).string);
}

static void doubt_probs(Remarks *remarks, const Result *all) {
    for (size_t i = 0; i < all->count; i++)
        if (all->entries[i].ranking &&
            ranking_weight(all->entries[i].ranking) < all->records * (1 - 1e-9)) {
            remark(
                remarks, SEVERITY_TROUBLE,
                "only some inputs have a --probs column for \"%s\"; give them all the same columns",
                glyph_shown(class_name(&all->study->classes, all->entries[i].class)).string);
            return;
        }
}

static void doubt_columns(Remarks *remarks, const Study *study, Columns columns) {
    const double records = study->all.records;
    const bool are_lines = !(study->tally->traits & TRAIT_FRACTIONAL);
    if (columns.truths.fractions > (columns.preds.labels <= 2 ? SOME_FRACTIONS : MANY_FRACTIONS))
        remark(remarks, SEVERITY_TROUBLE,
               "the truth has %zu distinct fractions, as if the scores came first; swap the fields "
               "with -f 2,1, or keep them as labels with -l",
               columns.truths.fractions);
    else if (columns.preds.fractions > MANY_FRACTIONS)
        remark(remarks, SEVERITY_TROUBLE,
               "%zu distinct fractions were read as predicted labels; -s reads them as scores, -l "
               "keeps them, and -f chooses other fields",
               columns.preds.fractions);
    else if (are_lines && records >= MANY_RECORDS &&
             (double)columns.truths.labels >= NEARLY_ALL * records && !study->settings->is_excerpt)
        remark(remarks, SEVERITY_TROUBLE,
               "nearly every truth is distinct, like \"%s\", as if they were ids or free text; "
               "choose the fields with -f, or keep them with -l",
               glyph_shown(columns.truths.first).string);
    else if (records >= SOME_RECORDS && columns.truths.labels > 1 && columns.preds.labels > 1 &&
             !columns.shared.labels)
        remark(remarks, SEVERITY_TROUBLE,
               "no label is both true and predicted: truths are like \"%s\" and predictions like "
               "\"%s\"; spell them alike, choose the fields with -f, read scores with -s, or keep "
               "them with -l",
               glyph_shown(columns.truths.first).string, glyph_shown(columns.preds.first).string);
    else if (columns.truths.labels == 2 && columns.only_preds.numbers >= MANY_NUMBERS &&
             study->tally->task == TASK_OPEN)
        remark(remarks, SEVERITY_NOTE,
               "%zu predicted numbers are never a truth; if they are scores, say so with -s",
               columns.only_preds.numbers);
}

static Text loosely(Text label, Buffer *scratch) {
    while (label.size > 1 && label.bytes[label.size - 1] &&
           strchr(".,;:!?", label.bytes[label.size - 1]))
        label.size--;
    return label_fold(label, (Folding){.ignore_case = true}, scratch);
}

static void doubt_near_misses(Remarks *remarks, const Classes *classes) {
    Dictionary loose = {0};
    Texts truths = {0};
    Buffer scratch = {0};
    for (Id class = 0; class < classes->order.count; ++class) {
        const Label *const label = class_label(classes, class);
        if (label->as_truth > 0 &&
            dictionary_intern(&loose, loosely(label->text, &scratch)) == truths.count)
            APPEND(truths) = label->text;
    }
    for (Id class = 0; class < classes->order.count; ++class) {
        const Label *const label = class_label(classes, class);
        const Id twin = label->as_truth == 0 && label->as_pred > 0
                            ? dictionary_find(&loose, loosely(label->text, &scratch))
                            : NO_ID;
        if (twin < truths.count) {
            remark(remarks, SEVERITY_NOTE,
                   "the prediction \"%s\" and the truth \"%s\" are different classes; -i folds "
                   "case, and punctuation must be stripped beforehand",
                   glyph_shown(label->text).string, glyph_shown(truths.items[twin]).string);
            break;
        }
    }
    dictionary_free(&loose);
    release(truths.items);
    buffer_free(&scratch);
}

static void doubt_positive(Remarks *remarks, const Study *study, Columns columns) {
    const Classes *const classes = &study->classes;
    const MetricOptions *const settings = study->settings;
    const bool unseen = classes->positive == NO_ID ||
                        !entry_occurs(&study->all.entries[study->all.positive]) ||
                        (study->tally->task == TASK_SCORES &&
                         class_label(classes, classes->positive)->as_truth == 0);
    if (classes->names_conflict)
        remark(remarks, SEVERITY_FATAL,
               "the inputs' score columns are named after different classes; if they score the "
               "same one, name it with -P");
    else if (!classes->has_positive &&
             (study->tally->task == TASK_SCORES || study->tally->task == TASK_BOTH))
        remark(remarks,
               settings->is_excerpt && columns.truths.labels < 2 ? SEVERITY_NOTE : SEVERITY_FATAL,
               "cannot tell which class the scores are for, among %zu like \"%s\"; name it with "
               "-P, choose the fields with -f, or read labels with -l",
               columns.truths.labels, glyph_shown(columns.truths.first).string);
    else if (settings->positive.size && unseen)
        remark(remarks,
               columns.truths.labels > 1 && !settings->is_excerpt ? SEVERITY_TROUBLE
                                                                  : SEVERITY_NOTE,
               "the positive class \"%s\" does not occur; -P takes a label like \"%s\"",
               glyph_shown(settings->positive).string, glyph_shown(columns.truths.first).string);
    else if (!classes->has_positive && !isnan(settings->fp_cost))
        remark(remarks, settings->is_excerpt ? SEVERITY_NOTE : SEVERITY_TROUBLE,
               "--cost needs a positive class; name it with -P, or use --cost-file");
}

static void doubt_scores(Remarks *remarks, const Study *study, const Ranking *ranking) {
    const MetricOptions *const settings = study->settings;
    const unsigned traits = study->tally->traits;
    const bool never_low =
        ranking_has_probabilities(ranking) &&
        ranking_span(ranking, WEIGHT_IN_BIN, WEIGHT_IN_BIN + CALIBRATION_BINS / 2 - 1) == 0;
    if (traits & TRAIT_SCORE_BY_NAME && !(traits & TRAIT_VOUCHED) && never_low &&
        study->all.records >= SOME_RECORDS && !isnan(ranking->auc))
        remark(remarks, SEVERITY_TROUBLE,
               "no score is below 0.5, so they may be the winning class's confidence; choose the "
               "fields with -f, or keep them with -s");
    if (study->reason == THRESHOLD_MARGINS)
        remark(remarks, SEVERITY_NOTE,
               "the scores look like margins, so the threshold is 0; -t sets another");
    else if (study->reason == THRESHOLD_MOVED)
        remark(remarks, SEVERITY_NOTE,
               "the threshold moved to %s, the nearest below at which the saved counts are exact; "
               "count with -t to keep it",
               numeral_exact(study->all.threshold).string);
    else if (study->reason == THRESHOLD_NONE && settings->best)
        remark(remarks, SEVERITY_NOTE, "no threshold qualifies for --best %s%s",
               glyph_shown(settings->best->name).string,
               settings->given_count ? " under --given" : "");
    else if (study->reason == THRESHOLD_NONE)
        remark(remarks, SEVERITY_NOTE,
               "the scores are neither probabilities nor margins, so there is no threshold; set "
               "one with -t, or find one with --best");
}

static void doubt_names(Remarks *remarks, const Study *study) {
    const MetricOptions *const settings = study->settings;
    for (size_t i = 0; i < settings->excluded.count; i++)
        if (classes_find(&study->classes, settings->excluded.items[i]) == NO_ID)
            remark(remarks, SEVERITY_NOTE, "--exclude: there is no class \"%s\"",
                   glyph_shown(settings->excluded.items[i]).string);
    if (settings->ignored.count && study->all.ignored == 0 && !settings->is_excerpt)
        remark(remarks, SEVERITY_NOTE, "--ignore: no truth is \"%s\"",
               glyph_shown(settings->ignored.items[0]).string);
    for (size_t i = 0; settings->costs && i < settings->costs->list.count; i++) {
        const Cost cost = settings->costs->list.items[i];
        const Text label =
            classes_find(&study->classes, cost.truth) == NO_ID ? cost.truth : cost.pred;
        if (label.size && !text_is(label, "(none)") &&
            classes_find(&study->classes, label) == NO_ID) {
            remark(remarks, SEVERITY_NOTE, "--cost-file: there is no class \"%s\"",
                   glyph_shown(label).string);
            break;
        }
    }
}

void doubt_study(Remarks *remarks, const Study *study) {
    const Result *const all = &study->all;
    const TaskId kind = study->tally->task;
    if (all->missing > 0)
        remark(remarks, SEVERITY_NOTE, "%s left out as missing, with no truth%s",
               numeral_exact(all->missing).string,
               kind == TASK_PROBS    ? " or without a score for every class"
               : kind >= TASK_SCORES ? " or no score"
                                     : "");
    if (all->records == 0) {
        remark(remarks, SEVERITY_NOTE, "no records");
        return;
    }
    const Columns columns = take_census(&study->classes);
    doubt_strays(remarks, &study->classes);
    if (!(study->tally->traits & TRAIT_VOUCHED)) {
        doubt_columns(remarks, study, columns);
        doubt_oddities(remarks, study);
        doubt_versus(remarks, study);
    }
    if (kind == TASK_PROBS)
        doubt_probs(remarks, all);
    if (columns.only_preds.labels)
        doubt_near_misses(remarks, &study->classes);
    doubt_positive(remarks, study, columns);
    doubt_names(remarks, study);
    if (kind == TASK_SCORES && result_ranking(all))
        doubt_scores(remarks, study, result_ranking(all));
}

void doubt_query(Remarks *remarks, const Study *study, const Query *query) {
    const Shown name = glyph_shown(query->name);
    const Basis basis = query->metric->basis;
    if (study->all.records == 0)
        return;
    if (!metric_applies(query->metric, study))
        remark(remarks, SEVERITY_NOTE, "%s is undefined without %s", name.string,
               basis == FROM_VERSUS  ? "--versus"
               : basis == FROM_PROBS ? "--probs"
                                     : "scores; -f TRUE,SCORE or -f TRUE,PRED,SCORE chooses them, "
                                       "and whole numbers need -s");
    else if (query->average && basis == FROM_RANKING && study->tally->task != TASK_PROBS)
        remark(remarks, SEVERITY_NOTE, "%s is undefined without --probs", name.string);
    else if (query->class.size && classes_find(&study->classes, query->class) == NO_ID)
        remark(remarks, SEVERITY_NOTE, "%s: there is no such class", name.string);
    else if (query_needs_positive(query) && !study->classes.has_positive)
        remark(remarks, study->settings->is_excerpt ? SEVERITY_NOTE : SEVERITY_TROUBLE,
               "%s needs a positive class; name it with -P, or ask for %s:CLASS%s%s", name.string,
               name.string, query->metric->unit == UNIT_COUNT ? "" : " or macro_",
               query->metric->unit == UNIT_COUNT ? "" : query->metric->name);
}
