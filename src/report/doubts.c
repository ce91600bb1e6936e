#include "report/doubts.h"

#include "base/numeral.h"
#include "report/doubt_rules.h"

#include <stdarg.h>

void doubt_add(Doubts *doubts, Severity severity, const char *format, ...) {
    char message[2048];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    APPEND(doubts->list) =
        (Doubt){severity, format, arena_copy(&doubts->arena, text_of(message)), false};
}

void doubts_free(Doubts *doubts) {
    release(doubts->list.items);
    arena_free(&doubts->arena);
}

void doubts_collect(Doubts *doubts, const Result *all, const ReportOptions *report,
                    const Conditions *required) {

    const Task *const task = all->context->task;
    if (all->missing > 0)
        doubt_add(doubts, SEVERITY_NOTE, "%s left out as missing, with no truth%s",
                  numeral_exact(all->missing).string,
                  task->scores_each_class ? " or without a score for every class"
                  : task->has_scores      ? " or no score"
                                          : "");
    if (all->records == 0) {
        doubt_add(doubts, SEVERITY_NOTE, "no records");
        return;
    }
    const LabelSurvey survey = doubt_survey(&all->context->classes);
    doubt_views(doubts, all, report);
    doubt_labels(doubts, all, survey);
    doubt_scores(doubts, all, survey);
    doubt_names(doubts, all);
    for (size_t i = 0; i < report->get.count; i++)
        doubt_query(doubts, all, &report->get.items[i]);
    for (size_t i = 0; i < required->count; i++)
        doubt_query(doubts, all, &required->items[i].query);
}
