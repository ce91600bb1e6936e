/* The views with a row of metrics for each class, and for each group. */
#include "report/section.h"

enum { WORST_SHOWN = 10 };

static void add_average(Table *table, const Result *result, const Queries *columns,
                        Average average) {
    Value *const row = section_add_row(table);
    row[0] = text_value(text_of(AVERAGE_NAMES[average]));
    for (size_t i = 0; i < columns->count; i++) {
        Query query = columns->items[i];
        query.average = average;
        if (query_is_sound(&query)) {
            row[i + 1] = section_measure(&query, result);
        } else if (query.metric->unit == UNIT_COUNT) {
            query.average = AVERAGE_MICRO;
            row[i + 1] = section_measure(&query, result);
        }
    }
    table->footer_rows++;
}

/* When every record and class counts, the micro averages only repeat the accuracy. */
static bool micro_is_accuracy(const Result *result) {
    for (size_t i = 0; i < result->count; i++)
        if (class_occurs(&result->entries[i]) && !class_is_averaged(&result->entries[i]))
            return false;
    return result->unanswered == 0;
}

/* The numbers of the classes of `result`, or if that is NULL of the groups, worst first by `sort`.
 * They are the values of an array for the caller to free. */
static Keyed *order_rows(const SectionBuilder *section, const Result *result, const Query *sort) {
    const size_t count = result ? result->count : section->evaluation->groups.count;
    Keyed *const order = allocate(count, sizeof *order);
    for (size_t i = 0; i < count; i++) {
        order[i].value = (double)i;
        if (!sort->metric)
            continue;
        const double value = result ? query_entry_value(sort, result, i)
                                    : query_value(sort, &section->evaluation->groups.items[i]);
        const uint64_t key =
            isnan(value) ? 0 : key_of(sort->metric->better == BETTER_HIGHER ? value : -value);
        order[i].key = section->options->sort_reversed ? ~key : key;
    }
    sort_keyed(order, count);
    return order;
}

void view_add_classes(SectionBuilder *section) {
    const Result *const result = section->result;
    const ReportOptions *const options = section->options;
    const bool crowded = section->is_default && options->audience == FOR_READER &&
                         result->count > MOST_CLASSES_SHOWN;
    const bool limited =
        crowded || (options->top && (!section->is_default || options->sort.metric));
    const size_t most = options->top ? options->top : WORST_SHOWN;
    const size_t shown_count = limited ? MIN(result->count, most) : result->count;
    const Query sort = options->sort.metric || !limited ? options->sort : query_named("f1");
    Keyed *const order = order_rows(section, result, &sort);

    const bool ranked = result->context->task->scores_each_class && !result->has_raw_scores &&
                        section_is_for_people(section);
    const Queries columns =
        section_columns(section, ranked ? "precision,recall,f1,roc_auc,average_precision,support"
                                        : "precision,recall,f1,support");
    Table *const table = section_table(section, VIEWS[VIEW_CLASSES].name, "class", &columns);
    section_reserve_rows(section, table, shown_count + AVERAGE_COUNT);
    for (size_t i = 0; i < shown_count; i++) {
        const size_t entry = (size_t)order[i].value;
        Value *const row = section_add_row(table);
        row[0] = text_value(
            section_label(section, result_class_name(result, entry), "macro weighted micro"));
        for (size_t j = 0; j < columns.count; j++)
            row[j + 1] = section_value(&columns.items[j],
                                       query_entry_value(&columns.items[j], result, entry));
    }
    release(order);
    if (!section_is_for_people(section))
        return;
    add_average(table, result, &columns, AVERAGE_MACRO);
    add_average(table, result, &columns, AVERAGE_WEIGHTED);
    if (!section->is_default || !micro_is_accuracy(result))
        add_average(table, result, &columns, AVERAGE_MICRO);
    if (shown_count < result->count)
        table->caption = arena_printf(section->arena, "the %s %zu of %zu classes by %s",
                                      options->sort.metric ? "first" : "worst", shown_count,
                                      result->count, glyph_shown(sort.name).string);
    if (crowded)
        table->postscript = text_of("-c shows every class, -m the matrix, and -e more confusions");
}

static const char *usual_group_columns(const ResultContext *context) {
    if (context->options->abstains)
        return "records,coverage,accuracy,top_ece";
    if (context->task->has_scores && context->classes.has_positive)
        return "records,accuracy,baseline,precision,recall,f1,roc_auc,average_precision";
    if (context->has_versus)
        return "records,accuracy,baseline,macro_f1,mcc,versus_accuracy,mcnemar_p";
    return context->classes.has_positive
               ? "records,accuracy,baseline,precision,recall,f1,mcc"
               : "records,accuracy,baseline,balanced_accuracy,macro_f1,mcc";
}

static void add_group_row(Table *table, Text name, const Result *result, const Queries *columns) {
    Value *const row = section_add_row(table);
    row[0] = text_value(name);
    for (size_t i = 0; i < columns->count; i++)
        row[i + 1] = section_measure(&columns->items[i], result);
    if (table->columns > 1 + columns->count)
        row[table->columns - 1] = number_value(VALUE_COUNT, result_slack(result));
}

void view_add_groups(SectionBuilder *section) {
    const Evaluation *const evaluation = section->evaluation;
    const ReportOptions *const options = section->options;
    const size_t count = evaluation->groups.count,
                 shown_count = options->top ? MIN(options->top, count) : count;
    Keyed *const order = order_rows(section, NULL, &options->sort);

    const Text usual =
        arena_printf(section->arena, "%s%s", usual_group_columns(evaluation->context),
                     evaluation->all.unanswered > 0 ? ",unanswered" : "");
    const Queries columns = section_columns(section, usual.bytes);
    Table *const table = section_table(section, "by_group", "group", &columns);
    bool has_slack = section_is_for_people(section) && result_slack(&evaluation->all) > 0;
    for (size_t i = 0; i < shown_count; i++)
        has_slack |= result_slack(&evaluation->groups.items[(size_t)order[i].value]) > 0;
    if (has_slack)
        section_add_slack(section, table);
    section_reserve_rows(section, table, shown_count + 1);
    for (size_t i = 0; i < shown_count; i++) {
        const Result *const result = &evaluation->groups.items[(size_t)order[i].value];
        add_group_row(table, section_label(section, result->group, "all"), result, &columns);
    }
    release(order);
    if (section_is_for_people(section)) {
        add_group_row(table, text_of("all"), &evaluation->all, &columns);
        table->footer_rows = 1;
        const double threshold = evaluation->all.abstains ? evaluation->all.covered.threshold
                                                          : evaluation->all.threshold;
        if (!isnan(threshold))
            table->caption =
                arena_printf(section->arena, "at threshold %s", numeral_exact(threshold).string);
    }
}
