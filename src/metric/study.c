#include "metric/study.h"

#include "base/number.h"
#include "metric/gather.h"
#include "metric/statistics.h"
#include "metric/threshold.h"

/* Of two lines about one cell, the later counts. */
static void resolve_costs(Study *study, const Costs *costs) {
    Pairs seen = {0};
    for (size_t i = costs->list.count; i-- > 0;) {
        const Cost cost = costs->list.items[i];
        const Id truth = classes_find(&study->classes, cost.truth);
        const Id pred = text_is(cost.pred, "(none)") || !cost.pred.size
                            ? CLASS_NONE
                            : classes_find(&study->classes, cost.pred);
        if (truth != NO_ID && pred != NO_ID &&
            pairs_intern(&seen, truth, pred) == study->surcharges.count)
            APPEND(study->surcharges) = (Surcharge){truth, pred, cost.cost - (truth != pred)};
    }
    pairs_free(&seen);
}

static int by_group(const void *a, const void *b) {
    const Text x = ((const Result *)a)->group, y = ((const Result *)b)->group;
    return compare_labels(x, number_parse(x), y, number_parse(y));
}

static void order_groups(Study *study) {
    size_t kept = 0;
    for (size_t i = 0; i < study->groups.count; i++)
        if (study->groups.items[i].records > 0)
            study->groups.items[kept++] = study->groups.items[i];
        else
            result_free(&study->groups.items[i]);
    study->groups.count = kept;
    if (kept)
        qsort(study->groups.items, kept, sizeof(Result), by_group);
}

static void classify(Result *result, double threshold) {
    const Ranking *const ranking = result_ranking(result);
    if (!ranking || isnan(threshold))
        return;
    result_split(result, ranking_at(ranking, threshold, result->study->tally->setup.threshold));
    for (Id cell = 0; cell < 4; cell++)
        cells_add(&result->cells,
                  (Cell){cell / 2, cell % 2, result_cell(result, cell / 2, cell % 2)});
}

void study_init(Study *study, const Tally *tally, const MetricOptions *settings) {
    *study = (Study){.tally = tally, .settings = settings};
    study->z = tally->traits & TRAIT_FRACTIONAL ? NAN : normal_quantile(settings->confidence);
    classes_init(&study->classes, tally, settings);
    if (settings->costs)
        resolve_costs(study, settings->costs);
    gather_results(study);
    order_groups(study);
    if (tally->task != TASK_SCORES || !result_ranking(&study->all))
        return;
    const double threshold = choose_threshold(study, &study->reason);
    classify(&study->all, threshold);
    for (size_t i = 0; i < study->groups.count; i++)
        classify(&study->groups.items[i], threshold);
}

void study_free(Study *study) {
    for (size_t i = 0; i < study->groups.count; i++)
        result_free(&study->groups.items[i]);
    result_free(&study->all);
    release(study->groups.items);
    release(study->surcharges.items);
    classes_free(&study->classes);
}
