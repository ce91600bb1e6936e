/* Doubts about scores: which class they are for, and where their threshold is. */
#include "base/number.h"
#include "base/numeral.h"
#include "report/doubt_rules.h"

/* Whether the columns are named 1 to K, while the truths start at 0 and stop short of K. */
static bool truths_are_positions(const Classes *classes) {
    const double last = (double)classes->columns;
    bool has_zero = false;
    for (Id class = 0; class < classes->order.count; ++class) {
        const Label *const label = class_label(classes, class);
        if (label->has_column &&
            (!(label->number >= 1 && label->number <= last) || is_fraction(label->number) ||
             (label->number == last && label->as_truth > 0)))
            return false;
        has_zero |= label->number == 0 && label->as_truth > 0;
    }
    return has_zero;
}

static void doubt_columnless(Doubts *doubts, const Result *all) {
    const Classes *const classes = &all->context->classes;
    Text truth = {}, column = {};
    for (Id class = (Id)classes->order.count; class-- > 0;) {
        const Label *const label = class_label(classes, class);
        if (label->has_column || label->as_truth > 0)
            *(label->has_column ? &column : &truth) = label->text;
    }
    if (2 * all->columnless > all->records)
        doubt_add(doubts, doubt_refusal(all),
                  "most truths, like \"%s\", have no --probs column, whose classes are like "
                  "\"%s\"; name the columns' classes with --classes",
                  glyph_shown(truth).string, glyph_shown(column).string);
    else if (truths_are_positions(classes) && !all->context->options->classes.count)
        doubt_add(doubts, SEVERITY_TROUBLE,
                  "the --probs columns are named 1 to %zu, but the truths count from 0; name the "
                  "columns' classes with --classes",
                  classes->columns);
    else if (all->columnless > 0)
        doubt_add(doubts, SEVERITY_NOTE,
                  "%s with a truth that has no --probs column, like \"%s\", counted as wrong",
                  numeral_exact(all->columnless).string, glyph_shown(truth).string);
}

static void doubt_probs(Doubts *doubts, const Result *all) {
    if (layout_is_plain(all))
        doubt_columnless(doubts, all);
    if (all->has_foreign_scores)
        doubt_add(doubts, SEVERITY_NOTE,
                  "the metrics of scores are undefined, since records cannot be taken out of "
                  "counted --probs; give --ignore when counting");
    else if (all->has_raw_scores)
        doubt_add(doubts, SEVERITY_NOTE, "the metrics of scores are undefined, %s",
                  result_why_unranked(all));
    for (size_t i = 0; i < all->count; i++)
        if (all->entries[i].ranking &&
            ranking_weight(all->entries[i].ranking) < all->records * (1 - 1e-9)) {
            doubt_add(
                doubts, SEVERITY_TROUBLE,
                "only some inputs have a --probs column for \"%s\"; give them all the same columns",
                glyph_shown(class_name(&all->context->classes, all->entries[i].class)).string);
            return;
        }
}

static void doubt_positive(Doubts *doubts, const Result *all, LabelSurvey survey) {
    const Classes *const classes = &all->context->classes;
    const MetricOptions *const options = all->context->options;
    const bool unseen = classes->positive == NO_ID || !class_occurs(&all->entries[all->positive]) ||
                        (all->context->task->needs_threshold &&
                         class_label(classes, classes->positive)->as_truth == 0);
    if (classes->names_conflict)
        doubt_add(doubts, SEVERITY_FATAL,
                  "the inputs' score columns are named after different classes; if they score the "
                  "same one, name it with -P");
    else if (!classes->has_positive && task_scores_positive(all->context->task))
        doubt_add(doubts,
                  options->is_excerpt && survey.truths.labels < 2 ? SEVERITY_NOTE : SEVERITY_FATAL,
                  "cannot tell which class the scores are for, among %zu like \"%s\"; name it with "
                  "-P, choose the fields with -f, or read labels with -l%s",
                  survey.truths.labels, glyph_shown(survey.truths.first).string,
                  all->context->task->reads_label
                      ? "; the confidence in the predicted label goes in --top-score"
                      : "");
    else if (options->positive.size && unseen)
        doubt_add(doubts,
                  survey.truths.labels > 1 && !options->is_excerpt ? SEVERITY_TROUBLE
                                                                   : SEVERITY_NOTE,
                  "the positive class \"%s\" does not occur; -P takes a label like \"%s\"",
                  glyph_shown(options->positive).string, glyph_shown(survey.truths.first).string);
    else if (!classes->has_positive && !isnan(options->fp_cost))
        doubt_add(doubts, doubt_unless_excerpt(all),
                  "--cost needs a positive class; name it with -P, or use --cost-file");
}

static void doubt_threshold(Doubts *doubts, const Result *all, const Ranking *ranking) {
    const MetricOptions *const options = all->context->options;

    const bool never_low =
        ranking_has_probabilities(ranking) &&
        ranking_span(ranking, WEIGHT_IN_BIN, WEIGHT_IN_BIN + CALIBRATION_BINS / 2 - 1) == 0;
    if (all->context->score_by_name && !all->context->is_vouched && never_low &&
        all->records >= SOME_RECORDS && !isnan(ranking->auc))
        doubt_add(
            doubts, SEVERITY_TROUBLE,
            "no score is below 0.5, so they may be the winning class's confidence; choose the "
            "fields with -f and --top-score, or keep them with -s");
    if (all->context->reason == THRESHOLD_MARGINS)
        doubt_add(doubts, SEVERITY_NOTE,
                  "the scores look like margins, so the threshold is 0; -t sets another");
    else if (all->context->reason == THRESHOLD_MOVED)
        doubt_add(
            doubts, SEVERITY_NOTE,
            "the threshold moved to %s, the nearest below at which the saved counts are exact; "
            "count with -t to keep it",
            numeral_exact(all->threshold).string);
    else if (all->context->reason == THRESHOLD_NONE && !options->best)
        doubt_add(doubts, SEVERITY_NOTE,
                  "the scores are neither probabilities nor margins, so there is no threshold; set "
                  "one with -t, or find one with --best");
}

static bool is_a_step(const Ranking *ranking, Outcomes outcomes) {
    const double rounding = 1e-9 * ranking_weight(ranking);
    for (size_t i = 0; i < ranking->steps.count; i++)
        if (fabs(ranking->steps.items[i].tp - outcomes.tp) <= rounding &&
            fabs(ranking->steps.items[i].fp - outcomes.fp) <= rounding)
            return true;
    return false;
}

/* A winner among K classes has at least 1/K, and usually a half, whichever class it is. A score for
 * the positive class is as high only if some threshold on it made the predictions. */
static void doubt_winners(Doubts *doubts, const Result *all, const Ranking *ranking) {
    const Outcomes outcomes = result_outcomes(all, all->positive);
    const size_t impossible = CALIBRATION_BINS / MAX(all->count, 2);
    const double low =
        ranking_span(ranking, WEIGHT_IN_BIN, WEIGHT_IN_BIN + CALIBRATION_BINS / 2 - 1);
    if (all->records >= SOME_RECORDS && ranking_has_probabilities(ranking) &&
        ranking_span(ranking, WEIGHT_IN_BIN, WEIGHT_IN_BIN + impossible - 1) == 0 &&
        2 * low < outcomes.tn + outcomes.fn && !is_a_step(ranking, outcomes))
        doubt_add(doubts, SEVERITY_TROUBLE,
                  "the scores are high even where \"%s\" is not predicted, as if they were the "
                  "confidence in the predicted label; give that field with --top-score, or keep "
                  "them with -s",
                  glyph_shown(result_class_name(all, all->positive)).string);
}

static void doubt_logits(Doubts *doubts, const Result *all, const Ranking *ranking) {
    if (!result_has_probabilities(all)) {
        doubt_add(doubts, SEVERITY_FATAL,
                  "counts made with --logits cannot be combined with scores that are not "
                  "probabilities; give --logits to every run that reads logits");
        return;
    }
    const CurvePoint certain =
        ranking ? ranking_at(ranking, 1, all->context->counted_threshold) : (CurvePoint){};
    if (certain.tp > 0 && certain.fp > 0)
        doubt_add(doubts, SEVERITY_NOTE,
                  "logits of both classes are so large that they tie at a probability of 1; "
                  "one score keeps its order without --logits");
}

void doubt_scores(Doubts *doubts, const Result *all, LabelSurvey survey) {
    const Task *const task = all->context->task;
    if (task->scores_each_class)
        doubt_probs(doubts, all);
    doubt_positive(doubts, all, survey);
    if (task->needs_threshold && result_ranking(all))
        doubt_threshold(doubts, all, result_ranking(all));
    else if (task_scores_positive(task) && result_ranking(all) && !all->context->is_vouched)
        doubt_winners(doubts, all, result_ranking(all));
    if (task->cases == CASE_SET && all->context->reason == THRESHOLD_MOVED)
        doubt_add(
            doubts, SEVERITY_FATAL,
            "-t (--threshold) cannot change sets that were saved at %s; count the lines with it",
            numeral_exact(all->threshold).string);
    if (all->context->has_logits)
        doubt_logits(doubts, all, result_ranking(all));
    const MetricOptions *const options = all->context->options;
    if (options->best && all->context->reason == THRESHOLD_NONE &&
        (options->abstains ? all->confidence : result_ranking(all)))
        doubt_add(doubts, SEVERITY_NOTE, "no threshold qualifies for --best %s%s",
                  glyph_shown(options->best->name).string,
                  options->given_count ? " under --given" : "");
}
