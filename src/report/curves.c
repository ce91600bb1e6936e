/* The views of scores: tables by threshold, their plots, and calibration. */
#include "metric/threshold.h"
#include "report/section.h"
#include "report/verdict.h"

enum { READABLE_ROWS = 20, ROWS_UNDER_A_PLOT = 10 };

typedef struct {
    const Result *result;
    Queries columns;
    const CurvePoint *steps;
} ThresholdRows;

static void measure_at(const Result *result, CurvePoint step, const Queries *queries,
                       Value *values) {
    ClassCounts entries[2];
    Result trial = result_for_trials(result, entries);
    result_split(&trial, step);
    for (size_t i = 0; i < queries->count; i++)
        values[i] = section_measure(&queries->items[i], &trial);
}

static void fill_sweep(const Table *table, size_t row, Value *values) {
    const ThresholdRows *const sweep = table->source;
    values[0] = number_value(VALUE_EXACT, sweep->steps[row].threshold);
    measure_at(sweep->result, sweep->steps[row], &sweep->columns, values + 1);
    if (table->columns > 1 + sweep->columns.count)
        values[table->columns - 1] = number_value(VALUE_COUNT, sweep->steps[row].slack);
}

/* Steps spaced evenly along the ROC curve, so that a rare class gets its share of them. */
static size_t thin_steps(const Ranking *ranking, size_t most, CurvePoint *kept) {
    const CurvePoint *const steps = ranking->steps.items, last = steps[ranking->steps.count - 1];
    size_t count = 0;
    double next = 0;
    for (size_t i = 0; i + 1 < ranking->steps.count && count + 1 < most; i++) {
        const double along =
            (last.tp > 0 ? steps[i].tp / last.tp : 0) + (last.fp > 0 ? steps[i].fp / last.fp : 0);
        if (along >= next) {
            kept[count++] = steps[i];
            next = (floor(along / 2 * (double)(most - 1) + 1e-9) + 1) * 2 / (double)(most - 1);
        }
    }
    kept[count] = last;
    return count + 1;
}

static Table *add_sweep(SectionBuilder *section, ViewId view, Queries columns, size_t readable) {
    const Ranking *const ranking = result_ranking(section->result);
    ThresholdRows *const sweep = arena_allocate(section->arena, 1, sizeof *sweep);
    *sweep = (ThresholdRows){section->result, columns, ranking ? ranking->steps.items : nullptr};
    Table *const table = section_table(section, VIEWS[view].name, "threshold", &columns);
    table->source = sweep;
    table->fill = fill_sweep;
    table->rows = ranking ? ranking->steps.count : 0;
    const size_t most = section->options->top            ? section->options->top
                        : section_is_for_people(section) ? readable
                                                         : SIZE_MAX;
    if (table->rows > most) {
        CurvePoint *const kept = arena_allocate(section->arena, most, sizeof *kept);
        table->rows = thin_steps(ranking, most, kept);
        sweep->steps = kept;
        if (section_is_for_people(section))
            table->postscript =
                arena_printf(section->arena, "%zu of %zu thresholds; -F tsv has them all",
                             table->rows, ranking->steps.count);
    }
    section_add_slack_of_steps(section, table, sweep->steps);
    return table;
}

void view_add_thresholds(SectionBuilder *section) {
    const bool costs =
        options_have_costs(section->result->context->options) && section_is_for_people(section);
    add_sweep(section, VIEW_THRESHOLDS,
              section_columns(section, costs ? "tp,fp,fn,tn,precision,recall,fpr,cost"
                                             : "tp,fp,fn,tn,precision,recall,fpr"),
              READABLE_ROWS);
}

static const char *plot_title(SectionBuilder *section, const char *title, const char *metric) {
    return arena_printf(section->arena, "%s, %s %s", title, metric,
                        section_real(section, section_figure(section, metric)).string)
        .bytes;
}

static const char *curve_title(SectionBuilder *section, const char *title, const char *metric) {
    const Result *const rival = section->result->rival;
    const Query query = query_named(metric);
    const char *const ours = plot_title(section, title, metric);
    if (!rival || !result_ranking(rival))
        return ours;
    return arena_printf(section->arena, "%s against %s", ours,
                        section_real(section, query_value(&query, rival)).string)
        .bytes;
}

static Point point_at(const Result *result, CurvePoint step, const Queries *axes) {
    Value values[2];
    measure_at(result, step, axes, values);
    return (Point){values[0].number, values[1].number};
}

static const Point *trace(SectionBuilder *section, const Result *result, const Queries *axes,
                          size_t *count) {
    const Ranking *const ranking = result_ranking(result);
    Point *const points = arena_allocate(section->arena, ranking->steps.count, sizeof *points);
    for (size_t i = 0; i < ranking->steps.count; i++) {
        const Point point = point_at(result, ranking->steps.items[i], axes);
        if (!isnan(point.x + point.y))
            points[(*count)++] = point;
    }
    return points;
}

static void add_curve(SectionBuilder *section, ViewId view, const char *axis_metrics, Plot style) {
    const Result *const result = section->result;
    const Ranking *const ranking = result_ranking(result);
    const Queries axes = section_queries(section, axis_metrics);
    Table *const table = add_sweep(section, view, axes, ROWS_UNDER_A_PLOT);
    if (!section_wants_pictures(section))
        return;
    Plot *const plot = arena_allocate(section->arena, 1, sizeof *plot);
    table->plot = plot;
    *plot = style;
    if (!ranking)
        return;
    plot->points = trace(section, result, &axes, &plot->point_count);
    if (result->rival && result_ranking(result->rival)) {
        plot->rival_points = trace(section, result->rival, &axes, &plot->rival_point_count);
        plot->name = "this model";
        plot->rival_name = verdict_rival(section);
    }
    plot->operating =
        (Point){query_value(&axes.items[0], result), query_value(&axes.items[1], result)};
    if (!isnan(plot->operating.x + plot->operating.y))
        plot->operating_name = isnan(result->threshold)
                                   ? "the predicted labels"
                                   : arena_printf(section->arena, "threshold %s",
                                                  numeral_exact(result->threshold).string)
                                         .bytes;
}

void view_add_roc(SectionBuilder *section) {
    add_curve(section, VIEW_ROC, "fpr,recall",
              (Plot){
                  .title = curve_title(section, "ROC curve", "roc_auc"),
                  .x_name = "false positive rate",
                  .y_name = "true positive rate",
                  .chance = {{0, 0}, {1, 1}},
                  .chance_name = "chance",
              });
}

void view_add_pr(SectionBuilder *section) {
    const double prevalence = fmax(section_figure(section, "prevalence"), 0);
    add_curve(section, VIEW_PR, "recall,precision",
              (Plot){
                  .title = curve_title(section, "Precision and recall", "average_precision"),
                  .x_name = "recall",
                  .y_name = "precision",
                  .trace = TRACE_STEPS,
                  .chance = {{0, prevalence}, {1, prevalence}},
                  .chance_name = "chance",
              });
}

void view_add_calibration(SectionBuilder *section) {
    const Ranking *const ranking = result_ranking(section->result);
    Table *const table = section_table(section, VIEWS[VIEW_CALIBRATION].name,
                                       "bin,count,mean_score,observed", nullptr);
    section_reserve_rows(section, table, CALIBRATION_BINS);
    Point *const points = arena_allocate(section->arena, CALIBRATION_BINS, sizeof *points);
    for (size_t i = 0; ranking && ranking_has_probabilities(ranking) && i < CALIBRATION_BINS; i++) {
        const CalibrationBin bin = ranking_bin(ranking, i);
        if (bin.weight == 0)
            continue;
        const Point point = points[table->rows] =
            (Point){bin.scores / bin.weight, bin.positives / bin.weight};
        Value *const row = section_add_row(table);
        row[0] = number_value(VALUE_EXACT, (double)i / CALIBRATION_BINS);
        row[1] = number_value(VALUE_COUNT, bin.weight);
        row[2] = number_value(VALUE_REAL, point.x);
        row[3] = number_value(VALUE_REAL, point.y);
    }
    if (!section_wants_pictures(section))
        return;
    Plot *const plot = arena_allocate(section->arena, 1, sizeof *plot);
    table->plot = plot;
    *plot = (Plot){
        .title = plot_title(section, "Calibration", "ece"),
        .x_name = "mean score",
        .y_name = "observed share of positives",
        .trace = TRACE_MARKED,
        .points = points,
        .point_count = table->rows,
        .chance = {{0, 0}, {1, 1}},
        .chance_name = "perfect calibration",
    };
    if (ranking && !ranking_has_probabilities(ranking) && section_is_for_people(section))
        table->postscript = text_of("calibration needs scores from 0 to 1");
}

void view_add_best_thresholds(SectionBuilder *section) {
    const Result *const result = section->result;
    const bool costs = options_have_costs(result->context->options);
    const Queries goals = section_queries(section, costs ? "f1,youden,cost" : "f1,youden");
    const Queries columns =
        section_queries(section, costs ? "threshold,precision,recall,fpr,f1,youden,cost"
                                       : "threshold,precision,recall,fpr,f1,youden");
    Table *const table = section_table(section, "best", "best by", &columns);
    table->caption = text_of("thresholds chosen on this data, so expect less on new data");
    const CurvePoint **const best = arena_allocate(section->arena, goals.count, sizeof(void *));
    bool has_slack = false;
    for (size_t i = 0; i < goals.count; i++) {
        best[i] = threshold_best(result, &goals.items[i], nullptr, 0);
        has_slack |= best[i] && best[i]->slack > 0;
    }
    if (has_slack)
        section_add_slack(section, table);
    section_reserve_rows(section, table, goals.count);
    for (size_t i = 0; i < goals.count; i++) {
        if (!best[i])
            continue;
        Value *const row = section_add_row(table);
        row[0] = text_value(goals.items[i].name);
        measure_at(result, *best[i], &columns, row + 1);
        if (has_slack)
            row[table->columns - 1] = number_value(VALUE_COUNT, best[i]->slack);
    }
}
