/* Doubts about options: those that this input cannot honour, and names that it lacks. */
#include "report/doubt_rules.h"

void doubt_views(Doubts *doubts, const Result *all, const ReportOptions *report) {
    const Task *const task = all->context->task;
    const MetricOptions *const options = all->context->options;
    const Severity severity =
        task->is_provisional && options->is_excerpt ? SEVERITY_NOTE : SEVERITY_FATAL;
    for (size_t i = 0; i < report->view_count; i++)
        if (VIEWS[report->views[i]].needs_ranking && !result_ranking(all))
            doubt_add(doubts, task->has_scores && options->is_excerpt ? SEVERITY_NOTE : severity,
                      "the %s view needs %s", VIEWS[report->views[i]].name,
                      task->has_scores ? "a positive class; name it with -P"
                                       : "scores; whole numbers are scores only with -s");
    const bool has_threshold = !isnan(fmin(options->threshold, all->context->counted_threshold));
    if (!task->needs_threshold && (options->best || has_threshold))
        doubt_add(
            doubts, severity,
            "%s needs one score in place of a prediction; choose it with -f, or with -s if it "
            "is whole",
            options->best ? "--best" : "-t (--threshold)");
    if (task->needs_threshold && all->context->has_versus)
        doubt_add(doubts, SEVERITY_FATAL,
                  "--versus compares predicted labels, not scores; choose them with -f");
    if (task->scores_each_class && options->is_merged && options->ignored.count)
        doubt_add(doubts, SEVERITY_FATAL,
                  "--ignore cannot take records out of --probs counts; give it with -F counts");
}

void doubt_names(Doubts *doubts, const Result *all) {
    const MetricOptions *const options = all->context->options;
    for (size_t i = 0; i < options->excluded.count; i++)
        if (classes_find(&all->context->classes, options->excluded.items[i]) == NO_ID)
            doubt_add(doubts, SEVERITY_NOTE, "--exclude: there is no class \"%s\"",
                      glyph_shown(options->excluded.items[i]).string);
    if (options->ignored.count && all->ignored == 0 && !options->is_excerpt)
        doubt_add(doubts, SEVERITY_NOTE, "--ignore: no truth is \"%s\"",
                  glyph_shown(options->ignored.items[0]).string);
    for (size_t i = 0; options->costs && i < options->costs->list.count; i++) {
        const Cost cost = options->costs->list.items[i];
        const Text label =
            classes_find(&all->context->classes, cost.truth) == NO_ID ? cost.truth : cost.pred;
        if (label.size && !text_is(label, "(none)") &&
            classes_find(&all->context->classes, label) == NO_ID) {
            doubt_add(doubts, SEVERITY_NOTE, "--cost-file: there is no class \"%s\"",
                      glyph_shown(label).string);
            break;
        }
    }
}

void doubt_query(Doubts *doubts, const Result *all, const Query *query) {
    const Shown name = glyph_shown(query->name);
    const MetricBasis basis = query->metric->basis;

    if (!metric_applies(query->metric, all->context))
        doubt_add(doubts, SEVERITY_NOTE, "%s is undefined without %s", name.string,
                  basis == FROM_VERSUS ? "--versus"
                  : basis == FROM_PROBS
                      ? "--probs"
                      : "scores; -f TRUE,SCORE or -f TRUE,PRED,SCORE chooses them, "
                        "and whole numbers need -s");
    else if (query->average && basis == FROM_RANKING && !all->context->task->scores_each_class)
        doubt_add(doubts, SEVERITY_NOTE, "%s is undefined without --probs", name.string);
    else if (query->class.size && classes_find(&all->context->classes, query->class) == NO_ID)
        doubt_add(doubts, SEVERITY_NOTE, "%s: there is no such class", name.string);
    else if (query_needs_positive(query) && !all->context->classes.has_positive)
        doubt_add(doubts, all->context->options->is_excerpt ? SEVERITY_NOTE : SEVERITY_TROUBLE,
                  "%s needs a positive class; name it with -P, or ask for %s:CLASS%s%s",
                  name.string, name.string, query->metric->unit == UNIT_COUNT ? "" : " or macro_",
                  query->metric->unit == UNIT_COUNT ? "" : query->metric->name);
}
