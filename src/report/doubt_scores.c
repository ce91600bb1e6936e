/* Doubts about scores: which class they are for, and where their threshold is. */
#include "base/numeral.h"
#include "report/doubt_rules.h"

static void doubt_columnless(Doubts *doubts, const Result *all) {
    const Classes *const classes = &all->context->classes;
    Text truth = {0}, column = {0};
    for (Id class = (Id)classes->order.count; class -- > 0;) {
        const Label *const label = class_label(classes, class);
        if (label->has_column || label->as_truth > 0)
            *(label->has_column ? &column : &truth) = label->text;
    }
    if (2 * all->columnless > all->records)
        doubt_add(doubts, doubt_refusal(all),
                  "most truths, like \"%s\", have no --probs column, whose classes are like "
                  "\"%s\"; name the columns' classes with --classes",
                  glyph_shown(truth).string, glyph_shown(column).string);
    else if (all->columnless > 0)
        doubt_add(doubts, SEVERITY_NOTE,
                  "%s with a truth that has no --probs column, like \"%s\", counted as wrong",
                  numeral_exact(all->columnless).string, glyph_shown(truth).string);
}

static void doubt_probs(Doubts *doubts, const Result *all) {
    doubt_columnless(doubts, all);
    if (all->has_foreign_scores)
        doubt_add(doubts, SEVERITY_NOTE,
                  "the metrics of scores are undefined, since records cannot be taken out of "
                  "counted --probs; give --ignore when counting");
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
    else if (!classes->has_positive && all->context->task->has_scores &&
             !all->context->task->scores_each_class)
        doubt_add(doubts,
                  options->is_excerpt && survey.truths.labels < 2 ? SEVERITY_NOTE : SEVERITY_FATAL,
                  "cannot tell which class the scores are for, among %zu like \"%s\"; name it with "
                  "-P, choose the fields with -f, or read labels with -l",
                  survey.truths.labels, glyph_shown(survey.truths.first).string);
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
            "fields with -f, or keep them with -s");
    if (all->context->reason == THRESHOLD_MARGINS)
        doubt_add(doubts, SEVERITY_NOTE,
                  "the scores look like margins, so the threshold is 0; -t sets another");
    else if (all->context->reason == THRESHOLD_MOVED)
        doubt_add(
            doubts, SEVERITY_NOTE,
            "the threshold moved to %s, the nearest below at which the saved counts are exact; "
            "count with -t to keep it",
            numeral_exact(all->threshold).string);
    else if (all->context->reason == THRESHOLD_NONE && options->best)
        doubt_add(doubts, SEVERITY_NOTE, "no threshold qualifies for --best %s%s",
                  glyph_shown(options->best->name).string,
                  options->given_count ? " under --given" : "");
    else if (all->context->reason == THRESHOLD_NONE)
        doubt_add(doubts, SEVERITY_NOTE,
                  "the scores are neither probabilities nor margins, so there is no threshold; set "
                  "one with -t, or find one with --best");
}

void doubt_scores(Doubts *doubts, const Result *all, LabelSurvey survey) {
    const Task *const task = all->context->task;
    if (task->scores_each_class)
        doubt_probs(doubts, all);
    doubt_positive(doubts, all, survey);
    if (task->needs_threshold && result_ranking(all))
        doubt_threshold(doubts, all, result_ranking(all));
}
