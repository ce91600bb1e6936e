/* The views of scores: tables by threshold, their plots, and calibration. */
#include "metric/threshold.h"
#include "report/draft.h"

enum { READABLE_ROWS = 20, ROWS_UNDER_A_PLOT = 10 };

typedef struct {
    const Result *result;
    Queries columns;
    const Step *steps;
} Sweep;

static void measure_at(const Result *result, Step step, const Queries *queries, Value *values) {
    Entry entries[2];
    Result trial = result_for_trials(result, entries);
    result_split(&trial, step);
    for (size_t i = 0; i < queries->count; i++)
        values[i] = result_value(&queries->items[i], &trial);
}

static void fill_sweep(const Table *table, size_t row, Value *values) {
    const Sweep *const sweep = table->source;
    values[0] = number_value(VALUE_EXACT, sweep->steps[row].threshold);
    measure_at(sweep->result, sweep->steps[row], &sweep->columns, values + 1);
}

/* Steps spaced evenly along the ROC curve, so that a rare class gets its share of them. */
static size_t thin_steps(const Ranking *ranking, size_t most, Step *kept) {
    const Step *const steps = ranking->steps.items, last = steps[ranking->steps.count - 1];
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

static Table *add_sweep(Draft *draft, ViewId view, Queries columns, size_t readable) {
    const Ranking *const ranking = result_ranking(draft->result);
    Sweep *const sweep = arena_allocate(draft->arena, 1, sizeof *sweep);
    *sweep = (Sweep){draft->result, columns, ranking ? ranking->steps.items : NULL};
    Table *const table = draft_table(draft, VIEWS[view].name, "threshold", &columns);
    table->source = sweep;
    table->fill = fill_sweep;
    table->rows = ranking ? ranking->steps.count : 0;
    const size_t most = draft->options->top    ? draft->options->top
                        : is_for_people(draft) ? readable
                                               : SIZE_MAX;
    if (table->rows > most) {
        Step *const kept = arena_allocate(draft->arena, most, sizeof *kept);
        table->rows = thin_steps(ranking, most, kept);
        sweep->steps = kept;
        if (is_for_people(draft))
            table->postscript =
                arena_printf(draft->arena, "%zu of %zu thresholds; -F tsv has them all",
                             table->rows, ranking->steps.count);
    }
    return table;
}

void add_thresholds(Draft *draft) {
    const bool costs = has_costs(draft->result->study->settings) && is_for_people(draft);
    add_sweep(draft, VIEW_THRESHOLDS,
              draft_columns(draft, costs ? "tp,fp,fn,tn,precision,recall,fpr,cost"
                                         : "tp,fp,fn,tn,precision,recall,fpr"),
              READABLE_ROWS);
}

static const char *plot_title(Draft *draft, const char *title, const char *metric) {
    return arena_printf(draft->arena, "%s, %s %s", title, metric,
                        draft_real(draft, draft_figure(draft, metric)).string)
        .bytes;
}

static Point point_at(const Result *result, Step step, const Queries *axes) {
    Value values[2];
    measure_at(result, step, axes, values);
    return (Point){values[0].number, values[1].number};
}

static void add_curve(Draft *draft, ViewId view, const char *axis_metrics, Plot style) {
    const Result *const result = draft->result;
    const Ranking *const ranking = result_ranking(result);
    const Queries axes = draft_queries(draft, axis_metrics);
    Table *const table = add_sweep(draft, view, axes, ROWS_UNDER_A_PLOT);
    if (!wants_pictures(draft))
        return;
    Plot *const plot = arena_allocate(draft->arena, 1, sizeof *plot);
    table->plot = plot;
    *plot = style;
    if (!ranking)
        return;
    Point *const points = arena_allocate(draft->arena, ranking->steps.count, sizeof *points);
    plot->points = points;
    for (size_t i = 0; i < ranking->steps.count; i++) {
        const Point point = point_at(result, ranking->steps.items[i], &axes);
        if (!isnan(point.x + point.y))
            points[plot->point_count++] = point;
    }
    plot->operating =
        (Point){query_value(&axes.items[0], result), query_value(&axes.items[1], result)};
    if (!isnan(plot->operating.x + plot->operating.y))
        plot->operating_name = isnan(result->threshold)
                                   ? "the predicted labels"
                                   : arena_printf(draft->arena, "threshold %s",
                                                  numeral_exact(result->threshold).string)
                                         .bytes;
}

void add_roc(Draft *draft) {
    add_curve(draft, VIEW_ROC, "fpr,recall",
              (Plot){
                  .title = plot_title(draft, "ROC curve", "roc_auc"),
                  .x_name = "false positive rate",
                  .y_name = "true positive rate",
                  .chance = {{0, 0}, {1, 1}},
                  .chance_name = "chance",
              });
}

void add_pr(Draft *draft) {
    const double prevalence = fmax(draft_figure(draft, "prevalence"), 0);
    add_curve(draft, VIEW_PR, "recall,precision",
              (Plot){
                  .title = plot_title(draft, "Precision and recall", "average_precision"),
                  .x_name = "recall",
                  .y_name = "precision",
                  .trace = TRACE_STEPS,
                  .chance = {{0, prevalence}, {1, prevalence}},
                  .chance_name = "chance",
              });
}

void add_calibration(Draft *draft) {
    const Ranking *const ranking = result_ranking(draft->result);
    Table *const table =
        draft_table(draft, VIEWS[VIEW_CALIBRATION].name, "bin,count,mean_score,observed", NULL);
    table_reserve(draft, table, CALIBRATION_BINS);
    Point *const points = arena_allocate(draft->arena, CALIBRATION_BINS, sizeof *points);
    for (size_t i = 0; ranking && ranking_has_probabilities(ranking) && i < CALIBRATION_BINS; i++) {
        const CalibrationBin bin = ranking_bin(ranking, i);
        if (bin.weight == 0)
            continue;
        const Point point = points[table->rows] =
            (Point){bin.scores / bin.weight, bin.positives / bin.weight};
        Value *const row = table_add_row(table);
        row[0] = number_value(VALUE_EXACT, (double)i / CALIBRATION_BINS);
        row[1] = number_value(VALUE_COUNT, bin.weight);
        row[2] = number_value(VALUE_REAL, point.x);
        row[3] = number_value(VALUE_REAL, point.y);
    }
    if (!wants_pictures(draft))
        return;
    Plot *const plot = arena_allocate(draft->arena, 1, sizeof *plot);
    table->plot = plot;
    *plot = (Plot){
        .title = plot_title(draft, "Calibration", "ece"),
        .x_name = "mean score",
        .y_name = "observed share of positives",
        .trace = TRACE_MARKED,
        .points = points,
        .point_count = table->rows,
        .chance = {{0, 0}, {1, 1}},
        .chance_name = "perfect calibration",
    };
    if (ranking && !ranking_has_probabilities(ranking) && is_for_people(draft))
        table->postscript = text_of("calibration needs scores from 0 to 1");
}

void add_best_thresholds(Draft *draft) {
    const Result *const result = draft->result;
    const bool costs = has_costs(result->study->settings);
    const Queries goals = draft_queries(draft, costs ? "f1,youden,cost" : "f1,youden");
    const Queries columns =
        draft_queries(draft, costs ? "threshold,precision,recall,fpr,f1,youden,cost"
                                   : "threshold,precision,recall,fpr,f1,youden");
    Table *const table = draft_table(draft, "best", "best by", &columns);
    table->caption = text_of("thresholds chosen on this data, so expect less on new data");
    table_reserve(draft, table, goals.count);
    for (size_t i = 0; i < goals.count; i++) {
        const Step *const step = best_step(result, &goals.items[i], NULL, 0);
        if (!step)
            continue;
        Value *const row = table_add_row(table);
        row[0] = text_value(goals.items[i].name);
        measure_at(result, *step, &columns, row + 1);
    }
}
