/* The views with a row of metrics for each class, and for each group. */
#include "report/draft.h"

enum { WORST_SHOWN = 10 };

static void add_average(Table *table, const Result *result, const Queries *columns,
                        Average average) {
    Value *const row = table_add_row(table);
    row[0] = text_value(text_of(AVERAGE_NAMES[average]));
    for (size_t i = 0; i < columns->count; i++) {
        Query query = columns->items[i];
        query.average = average;
        if (query_is_sound(&query)) {
            row[i + 1] = result_value(&query, result);
        } else if (query.metric->unit == UNIT_COUNT) {
            query.average = AVERAGE_MICRO;
            row[i + 1] = result_value(&query, result);
        }
    }
    table->footer_rows++;
}

/* When every record and class counts, the micro averages only repeat the accuracy. */
static bool micro_is_accuracy(const Result *result) {
    for (size_t i = 0; i < result->count; i++)
        if (entry_occurs(&result->entries[i]) && !entry_is_averaged(&result->entries[i]))
            return false;
    return result->unanswered == 0;
}

/* The entries' numbers, as the values of an array for the caller to free. */
static Keyed *order_entries(const Result *result, const Query *sort, bool reversed) {
    Keyed *const order = allocate(result->count, sizeof *order);
    for (size_t i = 0; i < result->count; i++) {
        order[i].value = (double)i;
        if (sort->metric)
            order[i].key = worst_first(sort, query_entry_value(sort, result, i), reversed);
    }
    sort_keyed(order, result->count);
    return order;
}

void add_classes(Draft *draft) {
    const Result *const result = draft->result;
    const ReportOptions *const options = draft->options;
    const bool crowded =
        draft->is_default && options->audience == FOR_READER && result->count > MOST_CLASSES_SHOWN;
    const bool limited = crowded || (options->top && (!draft->is_default || options->sort.metric));
    const size_t most = options->top ? options->top : WORST_SHOWN;
    const size_t shown_count = limited ? MIN(result->count, most) : result->count;
    const Query sort = options->sort.metric || !limited ? options->sort : query_named("f1");
    Keyed *const order = order_entries(result, &sort, options->sort_reversed);

    const bool ranked = result->study->tally->task == TASK_PROBS && is_for_people(draft);
    const Queries columns =
        draft_columns(draft, ranked ? "precision,recall,f1,roc_auc,average_precision,support"
                                    : "precision,recall,f1,support");
    Table *const table = draft_table(draft, VIEWS[VIEW_CLASSES].name, "class", &columns);
    table_reserve(draft, table, shown_count + AVERAGE_COUNT);
    for (size_t i = 0; i < shown_count; i++) {
        const size_t entry = (size_t)order[i].value;
        Value *const row = table_add_row(table);
        row[0] = text_value(entry_name(result, entry));
        for (size_t j = 0; j < columns.count; j++)
            row[j + 1] = metric_value(&columns.items[j],
                                      query_entry_value(&columns.items[j], result, entry));
    }
    release(order);
    if (!is_for_people(draft))
        return;
    add_average(table, result, &columns, AVERAGE_MACRO);
    add_average(table, result, &columns, AVERAGE_WEIGHTED);
    if (!draft->is_default || !micro_is_accuracy(result))
        add_average(table, result, &columns, AVERAGE_MICRO);
    if (shown_count < result->count)
        table->caption = arena_printf(draft->arena, "the %s %zu of %zu classes by %s",
                                      options->sort.metric ? "first" : "worst", shown_count,
                                      result->count, glyph_shown(sort.name).string);
    if (crowded)
        table->postscript = text_of("-c shows every class, -m the matrix, and -e more confusions");
}

static const char *usual_group_columns(const Study *study) {
    if (study_has_scores(study) && study->classes.has_positive)
        return "records,accuracy,baseline,precision,recall,f1,roc_auc,average_precision";
    if (study->tally->setup.versus)
        return "records,accuracy,baseline,macro_f1,mcc,versus_accuracy,mcnemar_p";
    return study->classes.has_positive ? "records,accuracy,baseline,precision,recall,f1,mcc"
                                       : "records,accuracy,baseline,balanced_accuracy,macro_f1,mcc";
}

static void add_group_row(Table *table, Text name, const Result *result, const Queries *columns) {
    Value *const row = table_add_row(table);
    row[0] = text_value(name);
    for (size_t i = 0; i < columns->count; i++)
        row[i + 1] = result_value(&columns->items[i], result);
}

void add_groups(Draft *draft) {
    const Study *const study = draft->result->study;
    const ReportOptions *const options = draft->options;
    const size_t count = study->groups.count,
                 shown_count = options->top ? MIN(options->top, count) : count;
    Keyed *const order = allocate(count, sizeof *order);
    for (size_t i = 0; i < count; i++)
        order[i] = (Keyed){options->sort.metric
                               ? worst_first(&options->sort,
                                             query_value(&options->sort, &study->groups.items[i]),
                                             options->sort_reversed)
                               : 0,
                           (double)i};
    sort_keyed(order, count);

    const Queries columns = draft_columns(draft, usual_group_columns(study));
    Table *const table = draft_table(draft, "by_group", "group", &columns);
    table_reserve(draft, table, shown_count + 1);
    for (size_t i = 0; i < shown_count; i++) {
        const Result *const result = &study->groups.items[(size_t)order[i].value];
        add_group_row(table, group_name(result), result, &columns);
    }
    release(order);
    if (is_for_people(draft)) {
        add_group_row(table, text_of("all"), &study->all, &columns);
        table->footer_rows = 1;
        if (!isnan(study->all.threshold))
            table->caption = arena_printf(draft->arena, "at threshold %s",
                                          numeral_exact(study->all.threshold).string);
    }
}
