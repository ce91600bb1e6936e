/* The view with a row of metrics for each class. */
#include "report/order.h"
#include "report/section.h"

enum { WORST_SHOWN = 10 };

static Value total_of(Query count, const Result *result) {
    count.average = AVERAGE_MICRO;
    return section_measure(&count, result);
}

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
            row[i + 1] = total_of(query, result);
        }
    }
    table->footer_rows++;
}

/* The mean over the records of what each set scores by itself. */
static void add_samples(SectionBuilder *section, Table *table, const Queries *columns) {
    Value *const row = section_add_row(table);
    row[0] = text_value(text_of("samples"));
    for (size_t i = 0; i < columns->count; i++) {
        const Text name = columns->items[i].name;
        Query query;
        if (query_parse(&query,
                        arena_printf(section->arena, "samples_%.*s", (int)name.size, name.bytes)))
            row[i + 1] = section_measure(&query, section->result);
        else if (text_is(name, "support"))
            row[i + 1] = total_of(columns->items[i], section->result);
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

/* For sets and spans they are in the order of scikit-learn and seqeval. */
static void add_averages(SectionBuilder *section, Table *table, const Queries *columns) {
    const Result *const result = section->result;
    const bool is_plain = layout_is_plain(result);
    if (!is_plain)
        add_average(table, result, columns, AVERAGE_MICRO);
    add_average(table, result, columns, AVERAGE_MACRO);
    add_average(table, result, columns, AVERAGE_WEIGHTED);
    if (is_plain && (!section->is_default || !micro_is_accuracy(result)))
        add_average(table, result, columns, AVERAGE_MICRO);
    if (result->context->task->cases == CASE_SET)
        add_samples(section, table, columns);
}

/* A screen that is about one of the columns, or its average, goes by that. */
static Query usual_order(const ReportOptions *options) {
    const Metric *const watched = options->watched.metric;
    return query_named(
        watched && text_among(text_of(watched->name), "precision recall") ? watched->name : "f1");
}

bool view_classes_take(const Query *query) {
    return metric_is_per_class(query->metric) && !query->average && !query->class.size;
}

/* Under -g and --merge, --columns and --sort may be meant for the groups alone. */
static Queries columns_of(SectionBuilder *section) {
    const Queries asked = section->options->columns;
    bool suits = asked.count;
    for (size_t i = 0; i < asked.count; i++)
        suits &= view_classes_take(&asked.items[i]);
    const Result *const result = section->result;
    const bool ranked = result->context->task->scores_each_class && !result->has_raw_scores &&
                        section_is_for_people(section);
    return suits ? asked
                 : section_queries(section,
                                   ranked ? "precision,recall,f1,roc_auc,average_precision,support"
                                          : "precision,recall,f1,support");
}

void view_add_classes(SectionBuilder *section) {
    const Result *const result = section->result;
    const ReportOptions *const options = section->options;
    const bool crowded = section->is_default && options->audience == FOR_READER &&
                         result->count > MOST_CLASSES_SHOWN;
    const bool is_sorted = options->sort.metric && view_classes_take(&options->sort);
    const bool limited = crowded || (options->top && (!section->is_default || is_sorted));
    const size_t most = options->top ? options->top : WORST_SHOWN;
    const size_t shown_count = limited ? MIN(result->count, most) : result->count;
    const bool may_be_cut =
        section->is_default && options->watched.metric && result->count > FEW_ROWS;
    const Query sort = is_sorted               ? options->sort
                       : limited || may_be_cut ? usual_order(options)
                                               : (Query){};
    Keyed *const order = order_classes(result, &sort, is_sorted && options->sort_reversed);

    const Queries columns = columns_of(section);
    Table *const table = section_table(section, VIEWS[VIEW_CLASSES].name, "class", &columns);
    const char *const footers = result->context->task->cases == CASE_SET
                                    ? "macro weighted micro samples"
                                    : "macro weighted micro";
    section_reserve_rows(section, table, shown_count + AVERAGE_COUNT);
    for (size_t i = 0; i < shown_count; i++) {
        const size_t entry = (size_t)order[i].value;
        Value *const row = section_add_row(table);
        row[0] = text_value(section_label(section, result_class_name(result, entry), footers));
        for (size_t j = 0; j < columns.count; j++)
            row[j + 1] = section_value(&columns.items[j],
                                       query_entry_value(&columns.items[j], result, entry));
    }
    release(order);
    if (!section_is_for_people(section))
        return;
    add_averages(section, table, &columns);
    table->listed_among = result->count;
    const char *const end = is_sorted ? "first" : "worst";
    table->listing = sort.metric ? arena_printf(section->arena, "classes, the %s by %s", end,
                                                glyph_shown(sort.name).string)
                                 : text_of("classes");
    if (shown_count < result->count)
        table->caption = arena_printf(section->arena, "the %s %zu of %zu classes by %s", end,
                                      shown_count, result->count, glyph_shown(sort.name).string);
    if (crowded && !may_be_cut)
        table->postscript = text_of("-c shows every class, -m the matrix, and -e more confusions");
}
