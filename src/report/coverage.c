/* The coverage view: how accurate a model is if it answers only where it is confident. */
#include "report/section.h"

enum { ROWS_UNDER_A_PLOT = 10 };

typedef struct {
    const Result *result;
    Queries columns;
    const CurvePoint *steps;
} CoverageRows;

static double weight_of(CurvePoint step) {
    return step.tp + step.fp;
}

static void fill_row(const Table *table, size_t row, Value *values) {
    const CoverageRows *const rows = table->source;
    const Result trial = result_covering(rows->result, rows->steps[row]);
    values[0] = number_value(VALUE_EXACT, rows->steps[row].threshold);
    for (size_t i = 0; i < rows->columns.count; i++)
        values[i + 1] = section_measure(&rows->columns.items[i], &trial);
    if (table->columns > 1 + rows->columns.count)
        values[table->columns - 1] = number_value(VALUE_COUNT, rows->steps[row].slack);
}

/* Keeps the first step to reach each of `most` even shares of the records. */
static size_t thin_steps(const CurvePoint *steps, size_t count, size_t most, CurvePoint *kept) {
    size_t kept_count = 0;
    double reached = 0;
    for (size_t i = 0; i + 1 < count; i++) {
        const double share =
            floor(weight_of(steps[i]) / weight_of(steps[count - 1]) * (double)most + 1e-9);
        if (share > reached && share < (double)most)
            kept[kept_count++] = steps[i];
        reached = share;
    }
    kept[kept_count] = steps[count - 1];
    return kept_count + 1;
}

static Point point_at(const Result *result, CurvePoint step) {
    return (Point){weight_of(step) / result->records, step.tp / weight_of(step)};
}

static const Plot *plot_of(SectionBuilder *section, const CurvePoint *steps, size_t count) {
    const Result *const result = section->result;
    Point *const points = arena_allocate(section->arena, count, sizeof *points);
    for (size_t i = 0; i < count; i++)
        points[i] = point_at(result, steps[i]);
    const double overall = count ? points[count - 1].y : 0;
    Plot *const plot = arena_allocate(section->arena, 1, sizeof *plot);
    *plot = (Plot){
        .title = arena_printf(section->arena, "Accuracy by coverage, top_ece %s",
                              section_real(section, section_figure(section, "top_ece")).string)
                     .bytes,
        .x_name = "coverage",
        .y_name = "accuracy",
        .trace = TRACE_STEPS,
        .points = points,
        .point_count = count,
        .chance = {{0, overall}, {1, overall}},
        .chance_name = "chance",
    };
    if (result->abstains && weight_of(result->covered) > 0) {
        plot->operating = point_at(result, result->covered);
        plot->operating_name = arena_printf(section->arena, "threshold %s",
                                            numeral_exact(result->covered.threshold).string)
                                   .bytes;
    }
    return plot;
}

void view_add_coverage(SectionBuilder *section) {
    const Ranking *const confidence = section->result->confidence;
    const CurvePoint *steps = confidence ? confidence->steps.items : nullptr;
    size_t count = confidence ? confidence->steps.count : 0;
    if (count && weight_of(*steps) == 0) { /* answering nothing has no accuracy */
        steps++;
        count--;
    }
    const char *const usual = "coverage,accuracy";
    CoverageRows *const rows = arena_allocate(section->arena, 1, sizeof *rows);
    *rows = (CoverageRows){section->result,
                           section->is_default ? section_queries(section, usual)
                                               : section_columns(section, usual),
                           steps};
    Table *const table =
        section_table(section, VIEWS[VIEW_COVERAGE].name, "threshold", &rows->columns);
    table->source = rows;
    table->fill = fill_row;
    table->rows = count;
    if (section_wants_pictures(section))
        table->plot = plot_of(section, steps, count);
    const size_t most = section->options->top            ? section->options->top
                        : section_is_for_people(section) ? ROWS_UNDER_A_PLOT
                                                         : SIZE_MAX;
    if (count > most) {
        CurvePoint *const kept = arena_allocate(section->arena, most, sizeof *kept);
        table->rows = thin_steps(steps, count, most, kept);
        rows->steps = kept;
        if (section_is_for_people(section))
            table->postscript = arena_printf(
                section->arena, "%zu of %zu thresholds; -F tsv has them all", table->rows, count);
    }
    section_add_slack_of_steps(section, table, rows->steps);
}
