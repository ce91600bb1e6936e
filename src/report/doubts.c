#include "report/doubts.h"

#include "base/numeral.h"
#include "report/doubt_rules.h"
#include "report/keys.h"
#include "report/likeness.h"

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

static void doubt_absent_fields(Doubts *doubts, const Result *all) {
    if (all->context->is_vouched || all->pending > 0 ||
        all->unanswered < all->records * (1 - 1e-13))
        return;
    if (all->missing > 0 && all->ignored == 0)
        doubt_add(
            doubts, doubt_unless_excerpt(all),
            "no line has both a truth and a %s; choose the fields with -f, or accept that with %s",
            all->context->task->reads_label ? "prediction" : "score",
            all->context->task->reads_label ? "-l" : "-s");
    else if (all->records == 0 && all->ignored > 0)
        doubt_add(doubts, doubt_unless_excerpt(all),
                  "every line with a truth was ignored; check --where and --ignore, or accept that "
                  "with %s",
                  all->context->task->reads_label ? "-l" : "-s");
    else if (all->records > 0)
        doubt_add(doubts, doubt_unless_excerpt(all),
                  "no record has a prediction; choose the fields with -f, or accept that with -l");
}

static void doubt_reading(Doubts *doubts, const Result *all) {
    const Task *const task = all->context->task;
    if (all->missing > 0)
        doubt_add(doubts, SEVERITY_NOTE, "%s left out as missing, with no truth%s",
                  numeral_exact(all->missing).string,
                  task->scores_each_class ? " or without a score for every class"
                  : task->has_scores      ? " or no score"
                                          : "");
    doubt_absent_fields(doubts, all);
    if (all->records == 0)
        doubt_add(doubts, SEVERITY_NOTE, "no records");
}

static void doubt_task(Doubts *doubts, const Result *all) {
    const Label *const tag = likeness_of_tags(all);
    if (tag) {
        doubt_add(doubts, SEVERITY_NOTE,
                  "labels like \"%s\" look like tags, and these figures count tokens; --spans "
                  "counts whole spans, as conlleval and seqeval do, and -l keeps the tokens",
                  glyph_shown(tag->text).string);
        return;
    }
    const JoinedLabels joined = likeness_of_sets(all);
    if (joined.example)
        doubt_add(doubts, SEVERITY_NOTE,
                  "labels like \"%s\" look like sets, and each is counted as one class; --sets "
                  "'%c' splits them, and -l keeps them",
                  glyph_shown(joined.example->text).string, joined.separator);
}

static void doubt_records(Doubts *doubts, const Result *all) {
    const LabelSurvey survey = doubt_survey(&all->context->classes);
    doubt_lines(doubts, all);
    if (!all->context->is_vouched) {
        doubt_columns(doubts, all, survey);
        doubt_task(doubts, all);
    }
    doubt_spellings(doubts, all, survey);
    doubt_scores(doubts, all, survey);
}

static bool is_known(const Doubts *doubts, Text message) {
    for (size_t i = 0; i < doubts->list.count; i++)
        if (text_equal(doubts->list.items[i].message, message))
            return true;
    return false;
}

/* A rival that was misread makes any model look good. */
static void doubt_rival(Doubts *doubts, const Result *all) {
    const Result *const rival = all->rival;
    if (!rival || all->context->pairing == RIVAL_IN_COLUMN || rival->context->lacks_truth)
        return;
    Doubts its = {};
    doubt_reading(&its, rival);
    if (rival->records > 0)
        doubt_records(&its, rival);
    for (size_t i = 0; i < its.list.count; i++) {
        Doubt each = its.list.items[i];
        if (is_known(doubts, each.message))
            continue;
        each.message =
            arena_printf(&doubts->arena, "--against %s: %s",
                         glyph_shown(all->context->options->rival_name).string, each.message.bytes);
        APPEND(doubts->list) = each;
    }
    doubts_free(&its);
}

static void doubt_unmatched_groups(Doubts *doubts, const Evaluation *evaluation) {
    const Result *first = nullptr;
    size_t count = 0;
    for (size_t i = 0; evaluation->all.rival && i < evaluation->groups.count; i++)
        if (!evaluation->groups.items[i].rival && !count++)
            first = &evaluation->groups.items[i];
    if (first)
        doubt_add(doubts, SEVERITY_NOTE,
                  "the rival lacks %zu of the %zu groups, such as \"%s\", so they are not compared",
                  count, evaluation->groups.count, keys_shown(first).string);
}

void doubts_collect(Doubts *doubts, const Evaluation *evaluation, const ReportOptions *report,
                    const Conditions *required) {
    const Result *const all = &evaluation->all;
    if (all->context->lacks_truth)
        doubt_without_truth(doubts, all, report, required);
    else
        doubt_reading(doubts, all);
    if (all->records > 0) {
        doubt_views(doubts, all, report);
        doubt_records(doubts, all);
        doubt_bounds(doubts, evaluation);
        doubt_names(doubts, all);
        doubt_queries(doubts, all, report, required);
    }
    doubt_rival(doubts, all);
    doubt_unmatched_groups(doubts, evaluation);
}
