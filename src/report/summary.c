/* The summary view: every figure for programs, and for people the few that matter, each with what
 * it should be read against. */
#include "report/section.h"

static void start_clause(Buffer *remark) {
    buffer_add_string(remark, remark->size ? "; " : "");
}

static void remark_interval(const SectionBuilder *section, Query query, Buffer *remark) {
    const double value = query_value(&query, section->result);
    query.bound = BOUND_LOW;
    const double low = query_value(&query, section->result);
    query.bound = BOUND_HIGH;
    if (isnan(value + low))
        return;
    start_clause(remark);
    buffer_printf(remark, "%.6g%% interval %s", 100 * section->result->context->options->confidence,
                  section_real(section, low).string);
    buffer_printf(remark, " to %s",
                  section_real(section, query_value(&query, section->result)).string);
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

static void remark_on(const SectionBuilder *section, const Query *query, double value,
                      Buffer *remark) {
    const Result *const result = section->result;
    const char *const obstacle = isnan(value) ? query_obstacle(query, result) : NULL;
    if (obstacle) {
        buffer_printf(remark, "undefined %s", obstacle);
    } else if (text_is(query->name, "accuracy") && result->abstains) {
        buffer_add_string(remark, "of the covered records, while the other figures are of all");
        remark_interval(section, *query, remark);
    } else if (text_is(query->name, "accuracy") && result->records > 0) {
        buffer_printf(remark, "always answering \"%s\" scores %s",
                      glyph_shown(result_class_name(result, result_majority(result))).string,
                      section_real(section, section_figure(section, "baseline")).string);
        remark_interval(section, *query, remark);
    } else if (text_is(query->name, "roc_auc")) {

        remark_interval(section, *query, remark);
    } else if (text_is(query->name, "average_precision")) {
        buffer_printf(remark, "guessing scores the prevalence, %s",
                      section_real(section, section_figure(section, "prevalence")).string);
    } else if (text_is(query->name, "unanswered") && value > 0) {
        buffer_add_string(remark, "records with no prediction, which count as wrong");
    } else if (text_is(query->name, "threshold")) {
        remark_threshold(section, remark);
    } else if (text_is(query->name, "top_k_accuracy")) {
        buffer_printf(remark, "the truth is among the likeliest %zu",
                      result->context->options->top_k);
    } else if (query->metric->basis == FROM_OUTCOMES || query->metric->basis == FROM_VERSUS ||
               query->metric->basis == FROM_CONFIDENCE) {
        buffer_add_string(remark, query->average ? "" : query->metric->definition);
    }
    remark_range(section, query, remark);
}

static Table *add_pairs(SectionBuilder *section, const char *name, Queries queries) {
    Table *const table = section_table(
        section, name, section_is_for_people(section) ? "metric,value,remark" : "metric,value",
        NULL);
    table->shape = SHAPE_PAIRS;
    section_reserve_rows(section, table, queries.count);
    Buffer remark = {0};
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

static void add_names(Buffer *names, bool wanted, const char *more) {
    if (wanted)
        buffer_printf(names, "%s%s", names->size ? "," : "", more);
}

static void name_for_people(const SectionBuilder *section, Buffer *names) {
    const Result *const result = section->result;
    const ResultContext *const context = section->result->context;
    const Task *const task = context->task;
    const bool probabilities = !isnan(section_figure(section, "brier"));
    const Result *const all = &section->evaluation->all;
    add_names(names, task->needs_threshold, "threshold");
    add_names(names, result->abstains, "threshold,coverage");
    add_names(names, result_is_classified(result), "accuracy,balanced_accuracy,mcc,kappa");
    add_names(names, all->unanswered > 0, "unanswered");
    add_names(names, context->options->classes.count > 2, "kappa_linear,kappa_quadratic");
    add_names(names, options_have_costs(context->options), "cost,mean_cost");
    add_names(names,
              task->scores_each_class &&
                  (context->options->top_k < context->classes.columns || all->columnless > 0),
              "top_k_accuracy");
    add_names(names, task->scores_each_class && !all->has_raw_scores,
              "macro_roc_auc,macro_average_precision");
    add_names(names, result_ranking(result), "roc_auc,average_precision,ks");
    add_names(names, probabilities, "brier,log_loss");
    add_names(names, probabilities && result_ranking(result), "ece");
    add_names(names, all->confidence, "top_ece");
    add_names(names, context->has_versus, "versus_accuracy,only_first,only_second,mcnemar_p");
}

static void name_for_programs(const ResultContext *context, Buffer *names) {
    for (const Metric *metric = METRICS; metric < METRICS + METRIC_COUNT; metric++)
        add_names(names,
                  metric_applies(metric, context) &&
                      (!metric_is_per_class(metric) || context->classes.has_positive),
                  metric->name);
    add_names(names, true,
              "macro_precision,macro_recall,macro_f1,weighted_precision,weighted_recall,"
              "weighted_f1,micro_precision,micro_recall,micro_f1,accuracy_low,accuracy_high");
    add_names(names, context->task->has_scores && context->classes.has_positive,
              "roc_auc_low,roc_auc_high");
    add_names(names, context->task->scores_each_class,
              "macro_roc_auc,weighted_roc_auc,macro_roc_auc_error,macro_average_precision,"
              "weighted_average_precision,macro_average_precision_error");
}

void view_add_summary(SectionBuilder *section) {
    const Result *const result = section->result;
    const ReportOptions *const options = section->options;
    if (options->columns.count && options->view_count == 1) {
        add_pairs(section, VIEWS[VIEW_SUMMARY].name, options->columns);
        return;
    }
    if (section_is_for_people(section) && result->positive != NO_ENTRY &&
        result_is_classified(result)) {
        const char *const names =
            result->context->options->beta == 1
                ? "tn,fp,fn,tp,precision,recall,specificity,npv,fpr,fnr"
                : "tn,fp,fn,tp,precision,recall,specificity,npv,fpr,fnr,fbeta";
        add_pairs(section, "positive", section_queries(section, names))->caption =
            arena_printf(section->arena, "positive class \"%s\"",
                         glyph_shown(result_class_name(result, result->positive)).string);
    }
    Buffer names = {0};
    if (section_is_for_people(section))
        name_for_people(section, &names);
    else
        name_for_programs(result->context, &names);
    add_pairs(section, VIEWS[VIEW_SUMMARY].name,
              section_queries(section, arena_copy(section->arena, buffer_text(&names)).bytes));
    buffer_free(&names);
}
