/* The summary view: every figure for programs, and for people the few that matter, each with what
 * it should be read against. */
#include "report/headline.h"

static void start_clause(Buffer *remark) {
    buffer_add_string(remark, remark->size ? "; " : "");
}

static void remark_interval(const SectionBuilder *section, Query query, Buffer *remark) {
    const double value = query_value(&query, section->result);
    if (isnan(value))
        return;
    const ValueRange interval = query_interval(&query, section->result);
    query.bound = BOUND_LOW;
    const char *const obstacle =
        isnan(interval.low) ? query_obstacle(&query, section->result) : nullptr;
    if (isnan(interval.low) && !obstacle)
        return;
    start_clause(remark);
    if (obstacle)
        buffer_printf(remark, "its interval is undefined %s", obstacle);
    else
        buffer_printf(remark, "%.6g%% interval %s to %s",
                      100 * section->result->context->options->confidence,
                      section_real(section, interval.low).string,
                      section_real(section, interval.high).string);
}

static void remark_cheap_interval(const SectionBuilder *section, const Query *query,
                                  Buffer *remark) {
    if (headline_is_affordable(query, section->result))
        remark_interval(section, *query, remark);
    else
        buffer_printf(remark, "%s--get %.*s_low,%.*s_high gives its interval",
                      remark->size ? "; " : "", (int)query->name.size, query->name.bytes,
                      (int)query->name.size, query->name.bytes);
}

/* Says so where merged scores leave the printed digits in doubt. */
static void remark_range(const SectionBuilder *section, const Query *query, Buffer *remark) {
    const ValueRange range = query_range(query, section->result);
    Numeral (*const shown)(const SectionBuilder *, double) =
        query->metric->unit == UNIT_COUNT ? section_count : section_real;
    const Numeral low = shown(section, range.low), high = shown(section, range.high);
    if (strcmp(low.string, high.string) == 0)
        return;
    start_clause(remark);
    buffer_printf(remark, "exactly somewhere from %s to %s", low.string, high.string);
}

static void remark_threshold(const SectionBuilder *section, Buffer *remark) {
    static const char *const REASONS[] = {
        [THRESHOLD_NONE] = "none; set one with -t, or find one with --best",
        [THRESHOLD_GIVEN] = "as given by -t",
        [THRESHOLD_MOVED] = "the nearest to -t at which the saved counts are exact",
        [THRESHOLD_PROBABILITIES] = "the default for probabilities; -t sets another",
        [THRESHOLD_MARGINS] = "the default for margins; -t sets another",
        [THRESHOLD_BEST] = "chosen on this data as the best by ",
    };
    const ResultContext *const context = section->result->context;
    const MetricOptions *const settings = context->options;
    if (context->reason == THRESHOLD_NONE && section->evaluation->all.records == 0)
        return;
    buffer_add_string(remark, settings->best && context->reason == THRESHOLD_NONE
                                  ? "none qualifies"
                                  : REASONS[context->reason]);
    if (!settings->best || context->reason == THRESHOLD_NONE)
        return;
    buffer_add(remark, settings->best->name);
    for (size_t i = 0; i < settings->given_count; i++)
        buffer_printf(remark, " %s %s", i ? "and" : "given",
                      glyph_shown(settings->given[i].text).string);
}

/* Of two classes, the matrix and the table of classes have nearly all of the positive class's
 * figures already, so it gets a few lines of the summary instead of a table of its own. */
static bool is_brief_on_positive(const SectionBuilder *section) {
    const Result *const result = section->result;
    return section->is_default && headline_is_positive(result) && result->positive != NO_ENTRY &&
           result->count <= 2;
}

static void remark_on(const SectionBuilder *section, const Query *query, double value,
                      Buffer *remark) {
    const Result *const result = section->result;
    const char *const obstacle = isnan(value) ? query_obstacle(query, result) : nullptr;
    if (obstacle) {
        buffer_printf(remark, "undefined %s", obstacle);
    } else if (text_is(query->name, "accuracy") && result->abstains) {
        buffer_add_string(remark, "of the covered records, while the other figures are of all");
        remark_interval(section, *query, remark);
    } else if (text_is(query->name, "accuracy") && layout_of(result)->accuracy) {
        buffer_add_string(remark, layout_of(result)->accuracy);
        remark_cheap_interval(section, query, remark);
    } else if (text_is(query->name, "accuracy") && result->records > 0) {
        buffer_printf(remark, "always answering \"%s\" scores %s",
                      glyph_shown(result_class_name(result, result_majority(result))).string,
                      section_real(section, section_figure(section, "baseline")).string);
        remark_interval(section, *query, remark);
    } else if (text_among(query->name, "precision recall") && is_brief_on_positive(section)) {
        buffer_printf(remark, "of the positive class \"%s\"",
                      glyph_shown(result_class_name(result, result->positive)).string);
        remark_interval(section, *query, remark);
    } else if (text_is(query->name, "roc_auc")) {
        remark_interval(section, *query, remark);
    } else if (text_is(query->name, headline_f1(result))) {
        remark_cheap_interval(section, query, remark);
    } else if (text_is(query->name, "average_precision")) {
        buffer_printf(remark, "guessing scores the prevalence, %s",
                      section_real(section, section_figure(section, "prevalence")).string);
        remark_interval(section, *query, remark);
    } else if (text_is(query->name, "unanswered") && value > 0) {
        buffer_add_string(remark, "records with no prediction, which count as wrong");
    } else if (text_is(query->name, "threshold")) {
        remark_threshold(section, remark);
    } else if (text_is(query->name, "top_k_accuracy")) {
        buffer_printf(remark, "the truth is among the likeliest %zu",
                      result->context->options->top_k);
    } else if (text_is(query->name, "hamming_loss")) {
        buffer_printf(remark, "labels missed or added (%s), over records times classes",
                      section_count(section, result->cases.wrong_labels).string);
    } else if (text_among(query->name, "wrong_edges mae")) {
        buffer_add_string(remark, query->metric->definition);
    } else if (query->metric->basis == FROM_OUTCOMES || query->metric->basis == FROM_VERSUS ||
               query->metric->basis == FROM_CONFIDENCE || query->metric->basis == FROM_RIVAL) {
        const bool is_plain = !query->average && !query->subject && !query->across;
        buffer_add_string(remark, is_plain ? query->metric->definition : "");
    }
    remark_range(section, query, remark);
}

static Table *add_pairs(SectionBuilder *section, const char *name, Queries queries) {
    Table *const table = section_table(
        section, name, section_is_for_people(section) ? "metric,value,remark" : "metric,value",
        nullptr);
    table->shape = SHAPE_PAIRS;
    section_reserve_rows(section, table, queries.count);
    Buffer remark = {};
    for (const Query *query = queries.items; query < queries.items + queries.count; query++) {
        Value *const row = section_add_row(table);
        row[0] = text_value(query->name);
        row[1] = section_measure(query, section->result);
        remark.size = 0;
        if (section_is_for_people(section))
            remark_on(section, query, row[1].number, &remark);
        if (remark.size)
            row[2] = text_value(arena_copy(section->arena, buffer_text(&remark)));
    }
    buffer_free(&remark);
    return table;
}

static void name_for_labels(const SectionBuilder *section, Buffer *names) {
    const Result *const all = &section->evaluation->all;
    section_add_names(names, true, "accuracy,balanced_accuracy");
    section_add_names(names, is_brief_on_positive(section), "precision,recall");
    section_add_names(names, true, headline_f1(all));
    section_add_names(names, is_brief_on_positive(section) && all->context->options->beta != 1,
                      "fbeta");
    section_add_names(names, true, "mcc,kappa");
}

/* Where every class is among the likeliest, it must be 1. */
static bool shows_top_k(const Result *all) {
    const ResultContext *const context = all->context;
    return context->task->has_ranks &&
           (context->task->reads_label || context->options->top_k < context->classes.columns ||
            all->columnless > 0);
}

static void name_for_people(const SectionBuilder *section, Buffer *names) {
    const Result *const result = section->result;
    const ResultContext *const context = section->result->context;
    const Task *const task = context->task;
    const bool probabilities = !isnan(section_figure(section, "brier"));
    const Result *const all = &section->evaluation->all;
    section_add_names(names, task->needs_threshold, "threshold");
    section_add_names(names, result->abstains, "threshold,coverage");
    if (!layout_is_plain(result))
        section_add_names(names, true, layout_of(result)->summary);
    else if (result_is_classified(result))
        name_for_labels(section, names);
    section_add_names(names, all->unanswered > 0, "unanswered");
    section_add_names(names, layout_is_plain(all) && context->options->classes.count > 2,
                      "kappa_linear,kappa_quadratic,mae");
    section_add_names(names, options_have_costs(context->options), "cost,mean_cost");
    section_add_names(names, shows_top_k(all), "top_k_accuracy");
    section_add_names(names, task->scores_each_class && !all->has_raw_scores,
                      "macro_roc_auc,macro_average_precision");
    section_add_names(names, result_ranking(result), "roc_auc,average_precision,ks");
    section_add_names(names, probabilities, "brier,log_loss");
    section_add_names(names, probabilities && result_ranking(result), "ece");
    section_add_names(names, all->confidence, "top_ece");
    section_add_names(names,
                      context->has_versus && !section->is_default && task->cases != CASE_SENTENCE,
                      "versus_accuracy,only_first,only_second,mcnemar_p");
}

static void name_for_programs(const ResultContext *context, Buffer *names) {
    for (const Metric *metric = METRICS; metric < METRICS + METRIC_COUNT; metric++)
        section_add_names(names,
                          metric_applies(metric, context) &&
                              (!metric->needs_late_truths || context->has_late_truths) &&
                              (!metric_is_per_class(metric) || context->classes.has_positive),
                          metric->name);
    section_add_names(
        names, true,
        "macro_precision,macro_recall,macro_f1,weighted_precision,weighted_recall,"
        "weighted_f1,micro_precision,micro_recall,micro_f1,accuracy_low,accuracy_high");
    section_add_names(names, context->task->has_scores && context->classes.has_positive,
                      "roc_auc_low,roc_auc_high");
    section_add_names(names, context->task->scores_each_class,
                      "macro_roc_auc,weighted_roc_auc,macro_roc_auc_error,macro_average_precision,"
                      "weighted_average_precision,macro_average_precision_error");
    section_add_names(names, context->task->cases == CASE_SET && context->task->has_scores,
                      "micro_roc_auc,micro_average_precision");
}

void view_add_summary(SectionBuilder *section) {
    const Result *const result = section->result;
    const ReportOptions *const options = section->options;
    if (options->columns.count && options->view_count == 1) {
        add_pairs(section, VIEWS[VIEW_SUMMARY].name, options->columns);
        return;
    }
    if (section_is_for_people(section) && result->positive != NO_ENTRY &&
        result_is_classified(result) && !is_brief_on_positive(section)) {
        Buffer names = {};
        section_add_names(&names, true,
                          layout_of(result)->has_spurious
                              ? "fp,fn,tp,precision,recall,fnr"
                              : "tn,fp,fn,tp,precision,recall,specificity,npv,fpr,fnr");
        section_add_names(&names, result->context->options->beta != 1, "fbeta");
        add_pairs(section, "positive", section_take_names(section, &names))->caption =
            arena_printf(section->arena, "positive class \"%s\"",
                         glyph_shown(result_class_name(result, result->positive)).string);
    }
    Buffer names = {};
    const Result *const all = &section->evaluation->all;
    if (headline_is_drift(section)) {
        section_add_names(&names, !section_is_for_people(section), "records,missing,bad,ignored");
        section_add_names(&names, all->rival, "drift");
    } else if (section_is_for_people(section)) {
        name_for_people(section, &names);
    } else {
        name_for_programs(result->context, &names);
    }
    add_pairs(section, VIEWS[VIEW_SUMMARY].name, section_take_names(section, &names));
}
