#include "metric/result.h"

#include "metric/study.h"

size_t result_find(const Result *result, Id class) {
    size_t low = 0, high = result->count;
    while (low < high) {
        const size_t middle = (low + high) / 2;
        if (result->entries[middle].class < class)
            low = middle + 1;
        else
            high = middle;
    }
    return low < result->count && result->entries[low].class == class ? low : NO_ENTRY;
}

/* The entries of two classes say everything, and are right during trials too. */
double result_cell(const Result *result, size_t truth, size_t pred) {
    if (truth == NO_ENTRY || pred == NO_ENTRY)
        return 0;
    if (result->count == 2 && result->unanswered == 0 && pred < 2)
        return truth == pred ? result->entries[truth].tp : result->entries[truth].fn;
    const Id *const spellings = result->spellings;
    if (!spellings)
        return cells_get(&result->cells, (Id)truth, (Id)pred);
    const bool counted = spellings[truth] != NO_ID && spellings[pred] != NO_ID &&
                         is_class(result->study->classes.truth_class[spellings[truth]]);
    return counted ? cells_get(&result->study->tally->cells, spellings[truth], spellings[pred]) : 0;
}

const Cell *result_next_cell(const Result *result, CellWalk *walk) {
    if (!result->spellings)
        return cells_next(&result->cells, walk);
    const Classes *const classes = &result->study->classes;
    while (cells_next(&result->study->tally->cells, walk)) {
        Cell *const cell = &walk->cells[walk->next - 1];
        cell->row = classes->truth_class[cell->row];
        cell->column = MIN(classes->pred_class[cell->column], (Id)result->count);
        if (is_class(cell->row))
            return cell;
    }
    return NULL;
}

/* A difference of sums of fractions may miss zero by a rounding. */
static double rest_of(double whole, double part) {
    const double rest = whole - part;
    return rest < 0.5 && rest <= 1e-13 * whole ? 0 : rest;
}

Outcomes result_outcomes(const Result *result, size_t entry) {
    if (entry == NO_ENTRY)
        return (Outcomes){.tn = result->records};
    const Entry *const counts = &result->entries[entry];
    return (Outcomes){counts->tp, counts->fp, counts->fn,
                      rest_of(result->records, counts->support + counts->fp)};
}

const Ranking *result_ranking(const Result *result) {
    return result->positive == NO_ENTRY ? NULL : result->entries[result->positive].ranking;
}

size_t result_majority(const Result *result) {
    size_t largest = NO_ENTRY;
    for (size_t i = 0; i < result->count; i++)
        if (result->entries[i].support >
            (largest == NO_ENTRY ? 0 : result->entries[largest].support))
            largest = i;
    return largest;
}

bool result_is_classified(const Result *result) {
    return !result->count || !isnan(result->entries[0].tp);
}

void result_split(Result *result, Step step) {
    Entry *const positive = &result->entries[result->positive],
                 *const negative = &result->entries[1 - result->positive];
    result->threshold = step.threshold;
    positive->tp = step.tp;
    positive->fp = negative->fn = step.fp;
    positive->fn = negative->fp = rest_of(positive->support, step.tp);
    negative->tp = rest_of(negative->support, step.fp);
}

Result result_for_trials(const Result *result, Entry entries[2]) {
    const Entry *const positive = &result->entries[result->positive];
    const Id negative = result->study->classes.negative;
    Result trial = *result;
    trial.entries = entries;
    trial.count = 2;
    trial.unanswered = 0;
    trial.positive = positive->class > negative;

    /* The steps' own totals, so that no rounding is left over when every record is caught. */
    const Ranking *const ranking = positive->ranking;
    const Step all =
        ranking->steps.count ? ranking->steps.items[ranking->steps.count - 1] : (Step){0};
    trial.records = all.tp + all.fp;
    entries[trial.positive] = *positive;
    entries[trial.positive].support = all.tp;
    entries[1 - trial.positive] =
        (Entry){negative, class_is_excluded(&result->study->classes, negative), .support = all.fp};
    return trial;
}

void result_free(Result *result) {
    for (size_t i = 0; i < result->count; i++) {
        if (result->entries[i].ranking)
            release(result->entries[i].ranking->steps.items);
        release(result->entries[i].ranking);
    }
    release(result->entries);
    release(result->spellings);
    cells_free(&result->cells);
}
