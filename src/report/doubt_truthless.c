/* Doubts about input that has no truth: what was asked for and cannot be had without one. */
#include "report/doubt_rules.h"

static void doubt_truthless_query(Doubts *doubts, const Result *all, const Query *query) {
    const MetricBasis basis = query->metric->basis;
    if (query_needs_rival(query) && !all->rival)
        doubt_add(doubts, SEVERITY_NOTE, "%s is undefined " NO_RIVAL,
                  glyph_shown(query->name).string);
    else if (basis != FROM_INPUT && basis != FROM_RIVAL && query->subject != SUBJECT_RIVAL)
        doubt_add(doubts, SEVERITY_FATAL, "%s needs a truth, and -f names none",
                  glyph_shown(query->name).string);
}

/* The first option in force that has nothing to act on, or null. */
static const char *idle_option(const ResultContext *context, const ReportOptions *report) {
    const bool has_rows = context->is_grouped;
    if (context->examples_wanted)
        return "--examples";
    if (context->options->best)
        return "--best";
    if (!isnan(context->options->threshold) && !context->task->needs_threshold)
        return "-t (--threshold)";
    if (report->sort.metric && !has_rows)
        return "--sort";
    return report->columns.count && !has_rows && !view_is_wanted(report, VIEW_SUMMARY) ? "--columns"
                                                                                       : nullptr;
}

void doubt_without_truth(Doubts *doubts, const Result *all, const ReportOptions *report,
                         const Conditions *required) {
    const char *const idle = idle_option(all->context, report);
    if (idle)
        doubt_add(doubts, SEVERITY_FATAL, "%s needs a truth, and -f names none", idle);
    for (size_t i = 0; i < report->view_count; i++) {
        const ViewId view = report->views[i];
        if (view != VIEW_SUMMARY && view != VIEW_GROUPS && view != VIEW_COMPARISON)
            doubt_add(doubts, SEVERITY_FATAL, "the %s view needs a truth, and -f names none",
                      VIEWS[view].name);
    }
    if (report->audience == FOR_FIGURE &&
        (all->context->key_step == 0 || view_is_wanted(report, VIEW_COMPARISON)))
        doubt_add(doubts, SEVERITY_FATAL,
                  "with no truth, -F svg can draw only a trend, as of -g time/1d");
    for (size_t i = 0; i < report->get.count; i++)
        doubt_truthless_query(doubts, all, &report->get.items[i]);
    for (size_t i = 0; i < report->columns.count; i++)
        doubt_truthless_query(doubts, all, &report->columns.items[i]);
    for (size_t i = 0; i < required->count; i++)
        doubt_truthless_query(doubts, all, &required->items[i].query);
    if (all->missing == 0)
        doubt_add(doubts, SEVERITY_NOTE, "no records");
    else if (all->rival && isnan(all->drift))
        doubt_add(
            doubts, doubt_unless_excerpt(all),
            "drift is undefined, since the two models do not both have labels, or both scores");
}
