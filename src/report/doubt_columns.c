/* Doubts about the choice of columns: ids, scores or unlike labels where labels should be. */
#include "base/number.h"
#include "report/doubt_rules.h"

enum { MANY_RECORDS = 100, MANY_FRACTIONS = 100, SOME_FRACTIONS = 10, MANY_NUMBERS = 3 };

constexpr double NEARLY_ALL = (double)0.9;

static void count_label(LabelCounts *counts, const Label *label) {
    if (!counts->labels++)
        counts->first = label->text;
    counts->undeclared += !label->declared;
    counts->fractions += !label->declared && is_fraction(label->number);
    counts->numbers += isnan(label->number) ? 0 : 1;
}

LabelSurvey doubt_survey(const Classes *classes) {
    LabelSurvey survey = {};
    for (Id class = 0; class < classes->order.count; ++class) {
        const Label *const label = class_label(classes, class);
        if (label->as_truth > 0)
            count_label(&survey.truths, label);
        if (label->as_pred > 0) {
            count_label(&survey.preds, label);
            count_label(label->as_truth > 0 ? &survey.shared : &survey.only_preds, label);
        }
    }
    return survey;
}

static void doubt_versus(Doubts *doubts, const Result *all, LabelSurvey survey) {
    const Classes *const classes = &all->context->classes;
    LabelCounts rivals = {}, fractions = {};
    double fraction_weight = 0;
    bool is_ever_true = false;
    for (const Label *label = classes->labels.items;
         label < classes->labels.items + classes->labels.count; label++) {
        if (label->as_versus == 0)
            continue;
        count_label(&rivals, label);
        is_ever_true |= label->as_truth > 0;
        if (is_fraction(label->number) && !label->declared) {
            count_label(&fractions, label);
            fraction_weight += label->as_versus;
        }
    }
    if (!survey.truths.fractions &&
        (fractions.labels > SOME_FRACTIONS || SOME_RECORDS * fraction_weight >= all->records))
        doubt_add(doubts, SEVERITY_TROUBLE,
                  "--versus compares predicted labels, but its field holds scores like %s; choose "
                  "another, or keep them as labels with -l",
                  glyph_shown(fractions.first).string);
    else if (!is_ever_true && all->records >= SOME_RECORDS && rivals.labels > 1)
        doubt_add(doubts, SEVERITY_TROUBLE,
                  "no label of --versus, such as \"%s\", is ever true; spell them alike, fold case "
                  "with -i, or keep them with -l",
                  glyph_shown(rivals.first).string);
}

static void doubt_pair(Doubts *doubts, const Result *all, LabelSurvey survey) {
    const double records = all->records;
    const bool are_lines = !all->context->is_fractional && layout_is_plain(all);
    if (survey.truths.fractions > (survey.preds.labels <= 2 ? SOME_FRACTIONS : MANY_FRACTIONS))
        doubt_add(
            doubts, SEVERITY_TROUBLE,
            "the truth has %zu distinct fractions, as if the scores came first; swap the fields "
            "with -f 2,1, or keep them as labels with -l",
            survey.truths.fractions);
    else if (task_scores_positive(all->context->task) && survey.truths.labels > 2 &&
             survey.truths.fractions && !survey.preds.fractions)
        doubt_add(doubts, SEVERITY_TROUBLE,
                  "truths that are fractions are counted as negatives; round them beforehand, "
                  "choose the fields with -f, or keep them with -s");
    else if (survey.preds.fractions > MANY_FRACTIONS ||
             (survey.truths.fractions &&
              survey.only_preds.fractions > SOME_FRACTIONS + 2 * survey.truths.labels))
        doubt_add(
            doubts, SEVERITY_TROUBLE,
            "%zu distinct fractions were read as predicted labels; -s reads them as scores, -l "
            "keeps them, and -f chooses other fields",
            survey.preds.fractions);
    else if (are_lines && records >= MANY_RECORDS &&
             (double)survey.truths.undeclared >= NEARLY_ALL * records &&
             !all->context->options->is_excerpt)
        doubt_add(doubts, SEVERITY_TROUBLE,
                  "nearly every truth is distinct, like \"%s\", as if they were ids or free text; "
                  "choose the fields with -f, or keep them with -l",
                  glyph_shown(survey.truths.first).string);
    else if (records >= SOME_RECORDS && survey.truths.labels > 1 && survey.preds.labels > 1 &&
             !survey.shared.labels && survey.truths.undeclared + survey.preds.undeclared)
        doubt_add(
            doubts, SEVERITY_TROUBLE,
            "no label is both true and predicted: truths are like \"%s\" and predictions like "
            "\"%s\"; spell them alike, choose the fields with -f, read scores with -s, or keep "
            "them with -l",
            glyph_shown(survey.truths.first).string, glyph_shown(survey.preds.first).string);
    else if (survey.truths.labels == 2 && survey.only_preds.numbers >= MANY_NUMBERS &&
             all->context->task->is_provisional)
        doubt_add(doubts, SEVERITY_NOTE,
                  "%zu predicted numbers are never a truth; if they are scores, say so with -s",
                  survey.only_preds.numbers);
}

void doubt_columns(Doubts *doubts, const Result *all, LabelSurvey survey) {
    doubt_pair(doubts, all, survey);
    doubt_versus(doubts, all, survey);
}
