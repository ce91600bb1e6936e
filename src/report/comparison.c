/* The comparison view: our figures beside the rival's, and where the two differ. */
#include "report/groups.h"
#include "report/headline.h"
#include "report/keys.h"
#include "report/order.h"
#include "report/quotes.h"
#include "report/verdict.h"

#define FIGURES "value,rival,delta,low,high,p"

enum { DELTA_PLACE = 2, FEW_CHANGES = 3, MOST_GROUPS_RESAMPLED = 50 };

static void set_figures(Value *values, const Query *query, Comparison comparison) {
    values[0] = section_value(query, comparison.value);
    values[1] = section_value(query, comparison.rival);
    values[DELTA_PLACE] = section_value(query, comparison.delta);
    values[3] = number_value(VALUE_REAL, comparison.low);
    values[4] = number_value(VALUE_REAL, comparison.high);
    values[5] = number_value(VALUE_P, comparison.p);
}

static bool both_classify(const Result *all) {
    return result_is_classified(all) && (!all->rival || result_is_classified(all->rival));
}

static bool both_have(const char *name, const Result *all) {
    const Query query = query_named(name);
    return all->rival && !isnan(query_value(&query, all) + query_value(&query, all->rival));
}

/* With many classes, each test takes longer than the reading. */
static const char *names_for_labels(const Result *all) {
    if (headline_is_positive(all))
        return "accuracy,precision,recall,f1,mcc";
    return all->count > MOST_CLASSES_SHOWN ? layout_of(all)->compared_among_many
                                           : layout_of(all)->compared;
}

/* It goes by the whole evaluation, so that every group gets the same rows. */
static Queries choose_metrics(SectionBuilder *section) {
    const Result *const all = &section->evaluation->all;
    if (!section->is_default && section->options->columns.count)
        return section->options->columns;
    Buffer names = {};
    section_add_names(&names, both_classify(all) || !both_have("roc_auc", all),
                      names_for_labels(all));
    section_add_names(&names, both_classify(all) && options_have_costs(all->context->options),
                      "mean_cost");
    section_add_names(&names, all->context->task->reads_label && both_have("top_k_accuracy", all),
                      "top_k_accuracy");
    section_add_names(&names, both_have("roc_auc", all), "roc_auc,average_precision");
    section_add_names(&names, both_have("macro_roc_auc", all), "macro_roc_auc");
    section_add_names(&names, both_have("log_loss", all), "brier,log_loss");
    return section_take_names(section, &names);
}

/* One metric is chosen before the figures are seen, since the best of several would flatter. */
static size_t deciding_row(const SectionBuilder *section, const Queries *metrics) {
    if (metrics->items == section->options->columns.items)
        return 0;
    const char *const name = headline_of_models(&section->evaluation->all);
    for (size_t i = 0; i < metrics->count; i++)
        if (text_is(metrics->items[i].name, name))
            return i;
    return 0;
}

/* In the verdict the first row, mostly accuracy, stands in for one that has no test. */
static void add_figures(SectionBuilder *section) {
    const Queries metrics = choose_metrics(section);
    Table *const table =
        section_table(section, VIEWS[VIEW_COMPARISON].name, "metric," FIGURES, nullptr);
    table->estimate_column = table->key_columns + DELTA_PLACE;
    section_reserve_rows(section, table, metrics.count);
    Comparison *const all = arena_allocate(section->arena, metrics.count, sizeof *all);
    for (size_t i = 0; i < metrics.count; i++) {
        all[i] = query_compare(&metrics.items[i], section->result);
        Value *const row = section_add_row(table);
        row[0] = text_value(metrics.items[i].name);
        set_figures(row + 1, &metrics.items[i], all[i]);
    }
    if (!section_wants_pictures(section))
        return;
    table->caption = verdict_caption(section, "");
    size_t deciding = deciding_row(section, &metrics);
    if (isnan(all[deciding].p) && !isnan(all[0].p))
        deciding = 0;
    table->postscript = verdict_of(section, &metrics.items[deciding], all[deciding]);
}

/* Programs get every class. */
static void add_changes(SectionBuilder *section) {
    const Result *const result = section->result;
    const Queries columns = section_queries(section, "f1,rival_f1,delta_f1,support");
    const Query *const delta = &columns.items[2];
    Keyed *const order = order_classes(result, delta, true);
    size_t count = 0;
    while (count < result->count &&
           !isnan(query_entry_value(delta, result, (size_t)order[count].value)))
        count++;
    const size_t most = section->options->top ? section->options->top : FEW_CHANGES;
    const bool is_for_people = section_is_for_people(section);
    Table *const table = section_table(section, "changes", "class", &columns);
    section_reserve_rows(section, table, count);
    for (size_t i = 0; i < count; i++) {
        const size_t entry = (size_t)order[i].value;
        const double change = query_entry_value(delta, result, entry);
        if (is_for_people && !(change > 0 && i < most) && !(change < 0 && count - i <= most))
            continue;
        Value *const row = section_add_row(table);
        row[0] = text_value(result_class_name(result, entry));
        for (size_t j = 0; j < columns.count; j++)
            row[j + 1] = section_value(&columns.items[j],
                                       query_entry_value(&columns.items[j], result, entry));
    }
    release(order);
    if (is_for_people)
        table->caption = text_of("the classes that gained and lost most");
    if (is_for_people && !table->rows)
        section->tables.count--;
}

static void add_changed_records(SectionBuilder *section) {
    const Result *const result = section->result;
    Table *const table = section_table(section, "changed", "change,count", nullptr);
    section_reserve_rows(section, table, 2);
    Quotes *const quotes = arena_allocate(section->arena, 2, sizeof *quotes);
    quotes[0] = quotes_among(section, result->fixed.items, result->fixed.count);
    quotes[1] = quotes_among(section, result->broken.items, result->broken.count);
    table->quotes = quotes;
    for (size_t i = 0; i < 2; i++) {
        Value *const row = section_add_row(table);
        row[0] = text_value(text_of(i ? "broken" : "fixed"));
        row[1] = number_value(VALUE_COUNT, i ? result->only_second : result->only_first);
    }
    if (section_is_for_people(section))
        table->caption =
            arena_printf(section->arena, "%s that only this model gets right, and only the rival",
                         layout_of(result)->cases);
}

/* The verdict comes last, where a terminal leaves it in sight. */
void view_add_comparison(SectionBuilder *section) {
    const Result *const all = &section->evaluation->all;
    if (all->context->lacks_truth) {
        view_add_predictions(section);
        return;
    }
    if ((section_is_for_people(section) || section_is_for_programs(section)) &&
        both_classify(all)) {
        if (all->context->examples_wanted && all->joint.count)
            add_changed_records(section);
        if (all->count > 2)
            add_changes(section);
    }
    add_figures(section);
}

static bool is_testable(const Query *query) {
    return query->metric && !query->bound && !query->across && !query_needs_rival(query) &&
           query_better(query) != BETTER_NEITHER && query_has_interval(query);
}

/* The one that the user is looking at, if any. The test of accuracy takes no bootstrap. */
static Query metric_for_groups(const SectionBuilder *section, ShownGroups shown) {
    const Result *const all = &section->evaluation->all;
    const ReportOptions *const options = section->options;
    if (is_testable(&options->sort))
        return options->sort;
    for (size_t i = 0; i < options->columns.count; i++)
        if (is_testable(&options->columns.items[i]))
            return options->columns.items[i];
    const Query query = query_named(headline_of_models(all));
    return layout_is_plain(all) && shown.count > MOST_GROUPS_RESAMPLED &&
                   query_interval_cost(&query, all) > 0
               ? query_named("accuracy")
               : query;
}

void view_add_group_comparison(SectionBuilder *section) {
    const Result *const all = &section->evaluation->all;
    const ShownGroups shown = groups_shown(section);
    const Query query = metric_for_groups(section, shown);
    Table *const table = groups_table(section, "group_comparison", FIGURES, nullptr);
    table->estimate_column = table->key_columns + DELTA_PLACE;
    section_reserve_rows(section, table, shown.count + 1);
    for (size_t i = 0; i < shown.count; i++)
        set_figures(groups_add_row(section, table, shown.items[i]), &query,
                    query_compare(&query, shown.items[i]));
    table->caption = verdict_caption(section, glyph_shown(query.name).string);
    if (keys_are_models(all->context))
        return;
    const Comparison overall = query_compare(&query, all);
    set_figures(groups_add_footer(table, "all"), &query, overall);
    table->postscript = verdict_of(section, &query, overall);
}
