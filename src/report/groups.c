/* The groups view: a row of metrics for each group, and what they come to together. */
#include "report/groups.h"

#include "report/headline.h"
#include "report/keys.h"
#include "report/order.h"
#include "report/trend.h"

enum { MOST_BUCKETS_SHOWN = 31, WORST_BUCKETS_SHOWN = 10, FOOTERS = 3 };

Table *groups_table(SectionBuilder *section, const char *name, const char *headers,
                    const Queries *queries) {
    const ResultContext *const context = section->evaluation->context;
    const size_t keys = keys_count(context);
    Table *const table = section_table(section, name, headers, queries);
    Text *const all = arena_allocate(section->arena, keys + table->columns, sizeof *all);
    memcpy(all, keys_name(section->arena, context), keys * sizeof *all);
    memcpy(all + keys, table->headers, table->columns * sizeof *all);
    table->headers = all;
    table->columns += keys;
    table->key_columns = keys;
    return table;
}

Value *groups_add_row(SectionBuilder *section, Table *table, const Result *group) {
    const Text *const keys = keys_of(section->arena, group);
    Value *const row = section_add_row(table);
    for (size_t i = 0; i < table->key_columns; i++)
        row[i] = text_value(i ? keys[i] : section_label(section, keys[i], "all mean sd"));
    return row + table->key_columns;
}

Value *groups_add_footer(Table *table, const char *name) {
    Value *const row = section_add_row(table);
    row[0] = text_value(text_of(name));
    table->footer_rows++;
    return row + table->key_columns;
}

static int by_place(const void *a, const void *b) {
    const Result *const x = *(const Result *const *)a, *const y = *(const Result *const *)b;
    return (x > y) - (x < y);
}

/* What a screen's figure is in each group, if that can be good or bad. */
static Query watched_in_groups(const SectionBuilder *section) {
    Query query = section->options->watched;
    if (query.across && text_starts_with(query.name, "groups_")) {
        text_cut(&query.name, '_');
        text_cut(&query.name, '_');
    }
    query.across = ACROSS_NONE;
    return section->is_default && query.metric && query_better(&query) ? query : (Query){};
}

/* A screen may have room for only the first: the latest times, else the worst groups. */
static ShownGroups groups_watched(SectionBuilder *section, const Query *query) {
    const Results *const groups = &section->evaluation->groups;
    const bool is_timed = section->evaluation->context->key_step > 0;
    const size_t top = section->options->top;
    ShownGroups shown = {.count = top ? MIN(top, groups->count) : groups->count};
    shown.items = arena_allocate(section->arena, shown.count, sizeof(const Result *));
    Keyed *const order = order_groups(groups, query, false);
    for (size_t i = 0; i < shown.count; i++)
        shown.items[i] = &groups->items[is_timed ? groups->count - 1 - i : (size_t)order[i].value];
    release(order);
    shown.caption = is_timed ? text_of("the latest first")
                             : arena_printf(section->arena, "the worst by %s first",
                                            glyph_shown(query->name).string);
    return shown;
}

ShownGroups groups_shown(SectionBuilder *section) {
    const Results *const groups = &section->evaluation->groups;
    const ReportOptions *const options = section->options;
    const Query watched = watched_in_groups(section);
    if (watched.metric && !options->sort.metric && groups->count > FEW_ROWS)
        return groups_watched(section, &watched);
    const bool crowded = section->is_default && options->audience == FOR_READER && !options->top &&
                         section->evaluation->context->key_step > 0 &&
                         groups->count > MOST_BUCKETS_SHOWN;
    const size_t most = options->top ? options->top : crowded ? WORST_BUCKETS_SHOWN : SIZE_MAX;
    const Query sort = crowded && !options->sort.metric ? trend_query(section) : options->sort;
    ShownGroups shown = {.count = MIN(most, groups->count)};
    shown.items = arena_allocate(section->arena, shown.count, sizeof(const Result *));
    Keyed *const order = order_groups(groups, &sort, options->sort_reversed);
    for (size_t i = 0; i < shown.count; i++)
        shown.items[i] = &groups->items[(size_t)order[i].value];
    release(order);
    if (!crowded)
        return shown;
    if (!options->sort.metric)
        qsort(shown.items, shown.count, sizeof(const Result *), by_place);
    shown.caption = arena_printf(section->arena, "the %s %zu of %zu by %s; -p groups shows all",
                                 options->sort.metric  ? "first"
                                 : query_better(&sort) ? "worst"
                                                       : "highest",
                                 shown.count, groups->count, glyph_shown(sort.name).string);
    return shown;
}

static const char *usual_columns(const SectionBuilder *section) {
    const Result *const all = &section->evaluation->all;
    const ResultContext *const context = all->context;
    if (headline_is_drift(section))
        return "missing,drift";
    if (!layout_is_plain(all))
        return layout_of(all)->by_group;
    if (context->options->abstains)
        return "records,coverage,accuracy,top_ece";
    if (context->task->has_scores && context->classes.has_positive)
        return "records,accuracy,baseline,precision,recall,f1,roc_auc,average_precision";
    if (context->has_versus && !(section_is_for_people(section) && section->is_default))
        return "records,accuracy,baseline,macro_f1,mcc,versus_accuracy,mcnemar_p";
    return context->classes.has_positive ? "records,accuracy,baseline,precision,recall,f1,mcc"
                                         : layout_of(all)->by_group;
}

/* People should see what the rows are sorted by. */
static Queries choose_columns(SectionBuilder *section) {
    const Result *const all = &section->evaluation->all;
    const Task *const task = all->context->task;
    const bool is_sorted = section->options->sort.metric;
    const Query sort = is_sorted ? section->options->sort : watched_in_groups(section);
    const Text names = arena_printf(
        section->arena, "%s%s%s", usual_columns(section),
        task->has_ranks && task->reads_label && !headline_is_drift(section) ? ",top_k_accuracy"
                                                                            : "",
        all->unanswered > 0 ? ",unanswered" : "");
    Queries columns = section_columns(section, names.bytes);
    if (section->options->columns.count || !sort.metric || !section_is_for_people(section))
        return columns;
    for (size_t i = 0; i < columns.count; i++)
        if (text_equal(columns.items[i].name, sort.name))
            return columns;
    Query *const more = arena_allocate(section->arena, columns.count + 1, sizeof *more);
    /* A screen may lose the last columns. */
    const size_t at = section->options->watched.metric ? 1 : columns.count;
    for (size_t i = 0; i < columns.count; i++)
        more[i + (i >= at)] = columns.items[i];
    more[at] = sort;
    columns.count++;
    columns.items = more;
    return columns;
}

static void measure(Value *values, const Table *table, const Result *result,
                    const Queries *columns) {
    for (size_t i = 0; i < columns->count; i++)
        values[i] = section_measure(&columns->items[i], result);
    if (table->columns > table->key_columns + columns->count)
        values[columns->count] = number_value(VALUE_COUNT, result_slack(result));
}

/* A mean of the ends of intervals would pass for the interval of the mean. */
static bool is_summarised(const Query *column) {
    return !column->across && !column->bound &&
           !(column->metric->basis == FROM_INPUT && column->metric->unit == UNIT_COUNT);
}

static Value summarise(const SectionBuilder *section, Query column, Across across) {
    const Results *const groups = &section->evaluation->groups;
    column.across = across;
    return section_value(&column, query_across(&column, groups->items, groups->count));
}

static void add_footers(SectionBuilder *section, Table *table, const Queries *columns) {
    const Evaluation *const evaluation = section->evaluation;
    if (!keys_are_models(evaluation->context))
        measure(groups_add_footer(table, "all"), table, &evaluation->all, columns);
    if (evaluation->groups.count < 2)
        return;
    Value *const mean = groups_add_footer(table, "mean"), *const sd =
                                                              groups_add_footer(table, "sd");
    for (size_t i = 0; i < columns->count; i++)
        if (is_summarised(&columns->items[i])) {
            mean[i] = summarise(section, columns->items[i], ACROSS_MEAN);
            sd[i] = summarise(section, columns->items[i], ACROSS_SD);
        }
}

void view_add_spread(SectionBuilder *section) {
    const Queries columns = choose_columns(section);
    Table *const table = section_table(section, "spread", "metric,mean,sd,min,max,gap", nullptr);
    section_reserve_rows(section, table, columns.count);
    for (size_t i = 0; i < columns.count; i++) {
        if (!is_summarised(&columns.items[i]))
            continue;
        Value *const row = section_add_row(table);
        row[0] = text_value(columns.items[i].name);
        for (Across across = ACROSS_MEAN; across < ACROSS_COUNT; across++)
            row[across] = summarise(section, columns.items[i], across);
    }
}

static Text caption_for(SectionBuilder *section, Text caption) {
    const Result *const all = &section->evaluation->all;
    const double threshold = all->abstains ? all->covered.threshold : all->threshold;
    if (isnan(threshold))
        return caption;
    return arena_printf(section->arena, "at threshold %s%s%s", numeral_exact(threshold).string,
                        caption.size ? ", " : "", caption.size ? caption.bytes : "");
}

void view_add_groups(SectionBuilder *section) {
    const Evaluation *const evaluation = section->evaluation;
    if (evaluation->context->key_step > 0 && section_wants_pictures(section))
        trend_add(section);
    if (section->options->audience == FOR_FIGURE)
        return;
    const ShownGroups shown = groups_shown(section);
    const Queries columns = choose_columns(section);
    Table *const table = groups_table(section, "by_group", "", &columns);
    bool has_slack = section_is_for_people(section) && result_slack(&evaluation->all) > 0;
    for (size_t i = 0; i < shown.count; i++)
        has_slack |= result_slack(shown.items[i]) > 0;
    if (has_slack)
        section_add_slack(section, table);
    section_reserve_rows(section, table, shown.count + FOOTERS);
    for (size_t i = 0; i < shown.count; i++)
        measure(groups_add_row(section, table, shown.items[i]), table, shown.items[i], &columns);
    if (section_is_for_people(section)) {
        add_footers(section, table, &columns);
        table->caption = caption_for(section, shown.caption);
    }
}
