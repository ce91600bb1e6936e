#include "report/trend.h"

#include "base/moment.h"
#include "report/headline.h"
#include "report/keys.h"

enum { MOST_SERIES_READ = 6, MOST_SERIES = 36 };

typedef struct {
    const Result *first;
    LIST(TrendPoint) points;
} Series;

typedef LIST(Series) SeriesList;

Query trend_query(const SectionBuilder *section) {
    const ReportOptions *const options = section->options;
    const Result *const all = &section->evaluation->all;
    for (size_t i = 0; i < options->columns.count; i++)
        if (query_better(&options->columns.items[i]) != BETTER_NEITHER)
            return options->columns.items[i];
    if (options->columns.count)
        return options->columns.items[0];
    if (options->sort.metric)
        return options->sort;
    if (headline_is_drift(section))
        return query_named("drift");
    return query_named(result_ranking(all) && !result_is_classified(all) ? "roc_auc"
                                                                         : layout_of(all)->trend);
}

static double or_undefined(double value) {
    return isfinite(value) ? value : NAN;
}

static SeriesList gather(SectionBuilder *section, const Query *query) {
    const Results *const groups = &section->evaluation->groups;
    const bool is_bounded = !query->bound && !query->across && query_has_interval(query);
    SeriesList list = {};
    Dictionary others = {};
    for (const Result *group = groups->items; group < groups->items + groups->count; group++) {
        const Text name = keys_of(section->arena, group)[0];
        const Moment start = moment_parse(name);
        if (start == NO_MOMENT)
            continue;
        const Id id = dictionary_intern(&others, text_after(group->group, name.size));
        if (id >= list.count)
            APPEND(list) = (Series){.first = group};
        const double value = or_undefined(query_value(query, group));
        const ValueRange interval =
            is_bounded && !isnan(value) ? query_interval(query, group) : (ValueRange){NAN, NAN};
        APPEND(list.items[id].points) =
            (TrendPoint){(double)start / MICROSECONDS, name, value, or_undefined(interval.low),
                         or_undefined(interval.high)};
    }
    dictionary_free(&others);
    return list;
}

/* The ends are multiples of 1, 2 or 5 times a power of ten. */
static void set_scale(Trend *trend, const Series *series, size_t count, const Query *query) {
    double low = NAN, high = NAN;
    for (size_t each = 0; each < count; each++)
        for (size_t i = 0; i < series[each].points.count; i++) {
            const TrendPoint point = series[each].points.items[i];
            low = fmin(low, fmin(point.value, point.low));
            high = fmax(high, fmax(point.value, point.high));
        }
    if (!(low < high)) {
        low = fmin(low, 0);
        high = fmax(high, 1);
    }
    const double quarter = (high - low) / 4, power = pow(10, floor(log10(quarter)));
    const double step = power * (quarter <= power ? 1 : quarter <= 2 * power ? 2 : 5);
    trend->bottom = floor(low / step) * step;
    trend->top = ceil(high / step) * step;
    if (query->metric->unit == UNIT_SHARE)
        trend->top = fmin(trend->top, 1);
}

static bool has_interval(const Series *series) {
    for (size_t i = 0; i < series->points.count; i++)
        if (!isnan(series->points.items[i].low))
            return true;
    return false;
}

static Table *add_series(SectionBuilder *section, const Series *series, Trend style) {
    Arena *const arena = section->arena;
    const ResultContext *const context = section->evaluation->context;
    TrendPoint *const points = arena_allocate(arena, series->points.count, sizeof *points);
    memcpy(points, series->points.items, series->points.count * sizeof *points);
    Trend *const trend = arena_allocate(arena, 1, sizeof *trend);
    *trend = style;
    trend->points = points;
    trend->point_count = series->points.count;
    const Text others = keys_describe_from(arena, series->first, 1);
    trend->title = arena_printf(arena, "%s over time%s%s", style.y_name, others.size ? ", " : "",
                                glyph_shown(others).string)
                       .bytes;
    if (has_interval(series))
        trend->interval_name =
            arena_printf(arena, "%.6g%% interval", 100 * context->options->confidence).bytes;
    Table *const table = section_table(section, "trend", "", nullptr);
    table->trend = trend;
    section_reserve_rows(section, table, 0);
    return table;
}

void trend_add(SectionBuilder *section) {
    const Query query = trend_query(section);
    const SeriesList list = gather(section, &query);
    const size_t shown =
        MIN(list.count, section->options->audience == FOR_READER ? MOST_SERIES_READ : MOST_SERIES);
    Trend style = {.y_name =
                       arena_printf(section->arena, "%s", glyph_shown(query.name).string).bytes,
                   .step = section->evaluation->context->key_step};
    set_scale(&style, list.items, shown, &query);
    for (size_t i = 0; i < shown; i++) {
        Table *const table = add_series(section, &list.items[i], style);
        if (!i && shown < list.count)
            table->caption =
                arena_printf(section->arena, "the first %zu of %zu trends; --where chooses others",
                             shown, list.count);
    }
    for (size_t i = 0; i < list.count; i++)
        release(list.items[i].points.items);
    release(list.items);
}
