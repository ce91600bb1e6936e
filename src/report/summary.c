/* The summary view: every figure for programs, and for people the few that matter, each with what
 * it should be read against. */
#include "report/draft.h"

static void start_clause(Buffer *remark) {
    buffer_add_string(remark, remark->size ? "; " : "");
}

static void remark_interval(const Draft *draft, Query query, Buffer *remark) {
    query.bound = BOUND_LOW;
    const double low = query_value(&query, draft->result);
    query.bound = BOUND_HIGH;
    if (isnan(low))
        return;
    start_clause(remark);
    buffer_printf(remark, "%.6g%% interval %s", 100 * draft->result->study->settings->confidence,
                  draft_real(draft, low).string);
    buffer_printf(remark, " to %s", draft_real(draft, query_value(&query, draft->result)).string);
}

/* Says so where merged scores leave the printed digits in doubt. */
static void remark_range(const Draft *draft, double value, double error, Buffer *remark) {
    const Numeral low = draft_real(draft, fmax(value - error, 0)),
                  high = draft_real(draft, fmin(value + error, 1));
    if (error > 0 && strcmp(low.string, high.string) != 0)
        buffer_printf(remark, "exactly somewhere from %s to %s", low.string, high.string);
}

static void remark_threshold(const Draft *draft, Buffer *remark) {
    static const char *const REASONS[] = {
        [THRESHOLD_NONE] = "none; set one with -t, or find one with --best",
        [THRESHOLD_GIVEN] = "as given by -t",
        [THRESHOLD_MOVED] = "the nearest to -t at which the saved counts are exact",
        [THRESHOLD_PROBABILITIES] = "the default for probabilities; -t sets another",
        [THRESHOLD_MARGINS] = "the default for margins; -t sets another",
        [THRESHOLD_BEST] = "chosen on this data as the best by ",
    };
    const Study *const study = draft->result->study;
    const MetricOptions *const settings = study->settings;
    buffer_add_string(remark, settings->best && study->reason == THRESHOLD_NONE
                                  ? "none qualifies"
                                  : REASONS[study->reason]);
    if (!settings->best || study->reason == THRESHOLD_NONE)
        return;
    buffer_add(remark, settings->best->name);
    for (size_t i = 0; i < settings->given_count; i++)
        buffer_printf(remark, " %s %s", i ? "and" : "given",
                      glyph_shown(settings->given[i].text).string);
}

static void remark_on(const Draft *draft, const Query *query, double value, Buffer *remark) {
    const Result *const result = draft->result;
    if (text_is(query->name, "accuracy") && result->records > 0) {
        buffer_printf(remark, "always answering \"%s\" scores %s",
                      glyph_shown(entry_name(result, result_majority(result))).string,
                      draft_real(draft, draft_figure(draft, "baseline")).string);
        remark_interval(draft, *query, remark);
    } else if (text_is(query->name, "roc_auc")) {
        remark_range(draft, value, draft_figure(draft, "roc_auc_error"), remark);
        remark_interval(draft, *query, remark);
    } else if (text_is(query->name, "average_precision")) {
        remark_range(draft, value, draft_figure(draft, "average_precision_error"), remark);
        start_clause(remark);
        buffer_printf(remark, "guessing scores the prevalence, %s",
                      draft_real(draft, draft_figure(draft, "prevalence")).string);
    } else if (text_is(query->name, "macro_roc_auc")) {
        remark_range(draft, value, draft_figure(draft, "macro_roc_auc_error"), remark);
    } else if (text_is(query->name, "macro_average_precision")) {
        remark_range(draft, value, draft_figure(draft, "macro_average_precision_error"), remark);
    } else if (text_is(query->name, "threshold")) {
        remark_threshold(draft, remark);
    } else if (text_is(query->name, "top_k_accuracy")) {
        buffer_printf(remark, "the truth is among the likeliest %zu",
                      result->study->settings->top_k);
    } else if (query->metric->basis == FROM_OUTCOMES || query->metric->basis == FROM_VERSUS) {
        buffer_add_string(remark, query->average ? "" : query->metric->definition);
    }
}

static Table *add_pairs(Draft *draft, const char *name, Queries queries) {
    Table *const table = draft_table(
        draft, name, is_for_people(draft) ? "metric,value,remark" : "metric,value", NULL);
    table->shape = SHAPE_PAIRS;
    table_reserve(draft, table, queries.count);
    Buffer remark = {0};
    for (const Query *query = queries.items; query < queries.items + queries.count; query++) {
        Value *const row = table_add_row(table);
        row[0] = text_value(query->name);
        row[1] = result_value(query, draft->result);
        remark.size = 0;
        if (is_for_people(draft))
            remark_on(draft, query, row[1].number, &remark);
        if (remark.size)
            row[2] = text_value(arena_copy(draft->arena, buffer_text(&remark)));
    }
    buffer_free(&remark);
    return table;
}

static void add_names(Buffer *names, bool wanted, const char *more) {
    if (wanted)
        buffer_printf(names, "%s%s", names->size ? "," : "", more);
}

static void name_for_people(const Draft *draft, Buffer *names) {
    const Result *const result = draft->result;
    const Study *const study = result->study;
    const TaskId kind = study->tally->task;
    const bool probabilities = !isnan(draft_figure(draft, "brier"));
    add_names(names, kind == TASK_SCORES, "threshold");
    add_names(names, result_is_classified(result), "accuracy,balanced_accuracy,mcc,kappa");
    add_names(names, study->settings->classes.count > 2, "kappa_linear,kappa_quadratic");
    add_names(names, has_costs(study->settings), "cost,mean_cost");
    add_names(names, kind == TASK_PROBS, "top_k_accuracy,macro_roc_auc,macro_average_precision");
    add_names(names, result_ranking(result), "roc_auc,average_precision,ks");
    add_names(names, probabilities, "brier,log_loss");
    add_names(names, probabilities && result_ranking(result), "ece");
    add_names(names, study->tally->setup.versus,
              "versus_accuracy,only_first,only_second,mcnemar_p");
}

static void name_for_programs(const Study *study, Buffer *names) {
    for (const Metric *metric = METRICS; metric < METRICS + METRIC_COUNT; metric++)
        add_names(names,
                  metric_applies(metric, study) &&
                      (!is_per_class(metric) || study->classes.has_positive),
                  metric->name);
    add_names(names, true,
              "macro_precision,macro_recall,macro_f1,weighted_precision,weighted_recall,"
              "weighted_f1,micro_precision,micro_recall,micro_f1,accuracy_low,accuracy_high");
    add_names(names, study_has_scores(study) && study->classes.has_positive,
              "roc_auc_low,roc_auc_high");
    add_names(names, study->tally->task == TASK_PROBS,
              "macro_roc_auc,weighted_roc_auc,macro_roc_auc_error,macro_average_precision,"
              "weighted_average_precision,macro_average_precision_error");
}

void add_summary(Draft *draft) {
    const Result *const result = draft->result;
    const ReportOptions *const options = draft->options;
    if (options->columns.count && options->view_count == 1) {
        add_pairs(draft, VIEWS[VIEW_SUMMARY].name, options->columns);
        return;
    }
    if (is_for_people(draft) && result->positive != NO_ENTRY && result_is_classified(result)) {
        const char *const names =
            result->study->settings->beta == 1
                ? "tn,fp,fn,tp,precision,recall,specificity,npv,fpr,fnr"
                : "tn,fp,fn,tp,precision,recall,specificity,npv,fpr,fnr,fbeta";
        add_pairs(draft, "positive", draft_queries(draft, names))->caption =
            arena_printf(draft->arena, "positive class \"%s\"",
                         glyph_shown(entry_name(result, result->positive)).string);
    }
    Buffer names = {0};
    if (is_for_people(draft))
        name_for_people(draft, &names);
    else
        name_for_programs(result->study, &names);
    add_pairs(draft, VIEWS[VIEW_SUMMARY].name,
              draft_queries(draft, arena_copy(draft->arena, buffer_text(&names)).bytes));
    buffer_free(&names);
}
