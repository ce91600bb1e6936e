/* Doubts about options: those that this input cannot honour, and names that it lacks. */
#include "base/numeral.h"
#include "report/doubt_rules.h"

enum { MOST_NAMES_SHOWN = 5 };

static const char *ranking_needs(const Result *all) {
    const Task *const task = all->context->task;
    if (all->has_foreign_scores)
        return "--ignore to be given when the --probs are counted";
    if (all->has_raw_scores)
        return "probabilities; give --logits, or -s to rank the scores as they are";
    if (!task->has_scores && !layout_is_plain(all))
        return task->cases == CASE_SET ? "a score for each class, which sets of labels lack"
                                       : "scores, which spans lack";
    if (!task->has_scores && task->has_ranks)
        return "scores, which ranked labels lack";
    if (task->has_confidence && task->reads_label)
        return "--top-score to be the probability of one of two classes; name the positive one "
               "with -P";
    return task->has_scores ? "a positive class; name it with -P"
                            : "scores; whole numbers are scores only with -s";
}

static void doubt_coverage(Doubts *doubts, const Result *all) {
    const Ranking *const confidence = all->confidence;
    if (!confidence) {
        doubt_add(doubts, SEVERITY_FATAL, "the coverage is undefined %s",
                  result_why_no_confidence(all));
        return;
    }
    double slack = 0;
    for (size_t i = 0; i < confidence->steps.count; i++)
        slack = fmax(slack, confidence->steps.items[i].slack);
    if (slack > 0)
        doubt_add(doubts, SEVERITY_NOTE,
                  "the confidences crowd, so the right and the wrong records at a threshold of the "
                  "coverage may each be off by %s; raise --bins for less",
                  numeral_exact(ceil(slack)).string);
}

static void doubt_comparison(Doubts *doubts, const Result *all, const ReportOptions *report) {
    if (!all->rival)
        doubt_add(doubts, SEVERITY_FATAL, "the comparison view needs --against or --versus");
    for (size_t i = 0; i < report->columns.count; i++) {
        const Query *const query = &report->columns.items[i];
        if (query->bound || query->across || query_needs_rival(query))
            doubt_add(doubts, SEVERITY_FATAL,
                      "--columns: the comparison takes plain metrics, such as macro_f1, not %s",
                      glyph_shown(query->name).string);
    }
}

static void doubt_label_options(Doubts *doubts, const Result *all, bool has_threshold) {
    const Task *const task = all->context->task;
    const MetricOptions *const options = all->context->options;
    const char *const idle = options->best                        ? "--best"
                             : has_threshold && !task->has_scores ? "-t (--threshold)"
                             : options->costs                     ? "--cost-file"
                             : options_have_costs(options)        ? "--cost"
                                                                  : nullptr;
    if (idle)
        doubt_add(doubts, SEVERITY_FATAL, "%s cannot be used with %s", idle, task->description);
}

/* A ranking knows its own class alone, so the rest of a set cannot follow its threshold. */
static void doubt_swept_sets(Doubts *doubts, const ReportOptions *report) {
    for (size_t i = 0; view_is_wanted(report, VIEW_THRESHOLDS) && i < report->columns.count; i++) {
        const Query *const query = &report->columns.items[i];
        if (!query_needs_positive(query))
            doubt_add(doubts, SEVERITY_FATAL,
                      "--columns: for sets the thresholds view takes metrics of the positive "
                      "class, such as f1, not %s",
                      glyph_shown(query->name).string);
    }
}

static void doubt_lost_swaps(Doubts *doubts, const Result *all, const ReportOptions *report) {
    const bool is_default = !report->view_count && !report->get.count;
    const bool is_needed = view_is_wanted(report, VIEW_MATRIX) ||
                           view_is_wanted(report, VIEW_CELLS) ||
                           view_is_wanted(report, VIEW_CONFUSIONS) ||
                           (is_default && report->audience == FOR_FIGURE && !result_ranking(all) &&
                            all->context->key_step == 0);
    if (is_needed || is_default)
        doubt_add(doubts, is_needed ? SEVERITY_FATAL : SEVERITY_NOTE,
                  "too many pairs of labels were confused to count them, so there is no matrix, "
                  "cells or confusions view; the other figures are exact");
}

void doubt_views(Doubts *doubts, const Result *all, const ReportOptions *report) {
    const Task *const task = all->context->task;
    const MetricOptions *const options = all->context->options;
    const Severity severity =
        task->is_provisional && options->is_excerpt ? SEVERITY_NOTE : SEVERITY_FATAL;
    for (size_t i = 0; i < report->view_count; i++)
        if (VIEWS[report->views[i]].needs_ranking && !result_ranking(all))
            doubt_add(doubts, task->has_scores && options->is_excerpt ? SEVERITY_NOTE : severity,
                      "the %s view needs %s", VIEWS[report->views[i]].name, ranking_needs(all));
    if (options->abstains || view_is_wanted(report, VIEW_COVERAGE))
        doubt_coverage(doubts, all);
    if (task->cases == CASE_SET)
        doubt_swept_sets(doubts, report);
    if (all->context->lacks_swaps)
        doubt_lost_swaps(doubts, all, report);
    const bool has_threshold = !isnan(fmin(options->threshold, all->context->counted_threshold));
    if (!layout_is_plain(all))
        doubt_label_options(doubts, all, has_threshold);
    else if (!task->needs_threshold && ((options->best && !options->abstains) || has_threshold))
        doubt_add(
            doubts, severity,
            "%s needs one score in place of a prediction; choose it with -f, or with -s if it "
            "is whole",
            options->best ? "--best" : "-t (--threshold)");
    if (report->audience == FOR_FIGURE && view_is_wanted(report, VIEW_GROUPS) &&
        all->context->key_step == 0)
        doubt_add(doubts, SEVERITY_FATAL,
                  "-F svg cannot draw the groups view unless the first key is a time, as in -g "
                  "time/1d");
    if (view_is_wanted(report, VIEW_COMPARISON))
        doubt_comparison(doubts, all, report);
}

static bool is_seen(const Result *all, Text name) {
    const Label *const label = classes_find_label(&all->context->classes, name);
    return label && label->is_seen;
}

/* Lists the distinct `names` that never occur, and returns whether there are any. */
static bool list_unseen(Buffer *list, const Result *all, const Texts *names) {
    Dictionary unseen = {};
    for (size_t i = 0; i < names->count; i++)
        if (!is_seen(all, names->items[i]))
            dictionary_intern(&unseen, names->items[i]);
    const size_t count = unseen.texts.count;
    list->size = 0;
    for (size_t i = 0; i < MIN(count, MOST_NAMES_SHOWN); i++)
        buffer_printf(list, "%s\"%s\"", i ? ", " : "", glyph_shown(unseen.texts.items[i]).string);
    if (count > MOST_NAMES_SHOWN)
        buffer_printf(list, " and %zu more", count - MOST_NAMES_SHOWN);
    dictionary_free(&unseen);
    return count;
}

/* Sets and spans drop an ignored label before it is counted. Of a set's there remains its spelling,
 * and of a span's the number of tokens. */
static void doubt_ignored(Doubts *doubts, const Result *all, Text name) {
    const ResultContext *const context = all->context;
    const Label *const label = classes_find_label(&context->classes, name);
    if (context->task->cases == CASE_SET) {
        if (!label->is_spelt && !context->options->has_saved_counts)
            doubt_add(doubts, SEVERITY_NOTE, "--ignore: no set has \"%s\"",
                      glyph_shown(name).string);
    } else if (!label->is_true && (layout_is_plain(all) || all->ignored == 0)) {
        doubt_add(doubts, SEVERITY_NOTE, "--ignore: no truth is \"%s\"", glyph_shown(name).string);
    }
}

void doubt_names(Doubts *doubts, const Result *all) {
    const MetricOptions *const options = all->context->options;
    for (size_t i = 0; i < options->excluded.count; i++)
        if (!is_seen(all, options->excluded.items[i]))
            doubt_add(doubts, SEVERITY_NOTE, "--exclude: there is no class \"%s\"",
                      glyph_shown(options->excluded.items[i]).string);
    for (size_t i = 0; i < options->ignored.count && !options->is_excerpt; i++)
        doubt_ignored(doubts, all, options->ignored.items[i]);
    Buffer list = {};
    if (!options->is_excerpt && list_unseen(&list, all, &options->classes))
        doubt_add(doubts, SEVERITY_NOTE, "--classes: never seen: %s", buffer_string(&list));
    Texts priced = {};
    for (size_t i = 0; options->costs && i < options->costs->list.count; i++) {
        const Cost cost = options->costs->list.items[i];
        APPEND(priced) = cost.truth;
        if (cost.pred.size && !text_is(cost.pred, NONE_NAME))
            APPEND(priced) = cost.pred;
    }
    if (list_unseen(&list, all, &priced))
        doubt_add(doubts, SEVERITY_NOTE, "--cost-file: there is no class %s", buffer_string(&list));
    release(priced.items);
    buffer_free(&list);
}

/* Says why a query has no value, if that is not plain from the counts. A column of a table needs no
 * positive class, since each row may be one. */
static void doubt_query(Doubts *doubts, const Result *all, const Query *query, bool is_column) {
    if (!query->metric)
        return;
    const Shown name = glyph_shown(query->name);
    const char *const obstacle =
        isnan(query_value(query, all)) ? query_obstacle(query, all) : nullptr;
    const bool applies = metric_applies(query->metric, all->context);
    if (applies && query->class.size && !is_seen(all, query->class))
        doubt_add(doubts, SEVERITY_NOTE, "%s: there is no such class", name.string);
    else if (applies && !is_column && query_needs_positive(query) &&
             !all->context->classes.has_positive)
        doubt_add(doubts, doubt_unless_excerpt(all),
                  "%s needs a positive class; name it with -P, or ask for %s:CLASS%s%s",
                  name.string, name.string, query->metric->unit == UNIT_COUNT ? "" : " or macro_",
                  query->metric->unit == UNIT_COUNT ? "" : query->metric->name);
    else if (obstacle && !(all->has_raw_scores && obstacle == result_why_unranked(all)))
        doubt_add(doubts, SEVERITY_NOTE, "%s is undefined %s", name.string, obstacle);
    else if (all->abstains && !metric_follows_coverage(query->metric) &&
             (query->metric->basis == FROM_MATRIX || query->metric->basis == FROM_OUTCOMES))
        doubt_add(doubts, SEVERITY_NOTE, "%s is of all records, not only of those covered",
                  name.string);
}

void doubt_queries(Doubts *doubts, const Result *all, const ReportOptions *report,
                   const Conditions *required) {
    const MetricOptions *const options = all->context->options;
    for (size_t i = 0; i < report->get.count; i++)
        doubt_query(doubts, all, &report->get.items[i], false);
    for (size_t i = 0; i < required->count; i++)
        doubt_query(doubts, all, &required->items[i].query, false);
    for (size_t i = 0; i < report->columns.count; i++)
        doubt_query(doubts, all, &report->columns.items[i], true);
    for (size_t i = 0; i < options->given_count; i++)
        doubt_query(doubts, all, &options->given[i].query, true);
    if (options->best)
        doubt_query(doubts, all, options->best, true);
    doubt_query(doubts, all, &report->sort, true);
}
