#include "metric/result.h"

#include <assert.h>

static int by_class(const void *a, const void *b) {
    const Id x = ((const ClassCounts *)a)->class, y = ((const ClassCounts *)b)->class;
    return (x > y) - (x < y);
}

void result_open(Result *result, const ResultContext *context, const Id *classes, size_t count) {
    const Classes *const all = &context->classes;
    result->context = context;
    result->threshold = result->drift = result->only_first = result->only_second = NAN;
    result->count = count;
    result->entries = allocate(count, sizeof *result->entries);
    for (size_t i = 0; i < count; i++)
        result->entries[i] = (ClassCounts){classes[i], class_is_excluded(all, classes[i]),
                                           context->task->cases == CASE_SET &&
                                               class_label(all, classes[i])->declared};
    qsort(result->entries, count, sizeof *result->entries, by_class);
    result->positive = result_find(result, all->positive);
}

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

Id result_place(const Result *result, Id class) {
    if (class < result->count && result->entries[class].class == class)
        return class;
    return (Id)(class_is_real(class) ? MIN(result_find(result, class), result->count)
                                     : result->count);
}

double result_cases(const Result *result) {
    return result->context->task->cases == CASE_SENTENCE ? result->cases.sentences
                                                         : result->records;
}

/* The entries of two classes say everything, and are right during trials too. */
double result_cell(const Result *result, size_t truth, size_t pred) {
    if (truth == NO_ENTRY || pred == NO_ENTRY)
        return 0;
    if (result->count == 2 && result->unanswered == 0 && pred < 2 &&
        result->context->task->cases == CASE_LABEL)
        return truth == pred ? result->entries[truth].tp : result->entries[truth].fn;
    return matrix_get(result->matrix, truth, pred);
}

double result_rest(double whole, double part) {
    const double rest = whole - part;
    return rest < 0.5 && rest <= 1e-13 * whole ? 0 : rest;
}

Outcomes result_outcomes(const Result *result, size_t entry) {
    if (entry == NO_ENTRY)
        return (Outcomes){.tn = result->records};
    const ClassCounts *const counts = &result->entries[entry];
    return (Outcomes){counts->tp, counts->fp, counts->fn,
                      result_rest(result->records, counts->support + counts->fp)};
}

const Ranking *result_ranking(const Result *result) {
    return result->positive == NO_ENTRY ? nullptr : result->entries[result->positive].ranking;
}

bool result_has_probabilities(const Result *result) {
    for (size_t i = 0; i < result->count; i++)
        if (result->entries[i].ranking && !ranking_has_probabilities(result->entries[i].ranking))
            return false;
    return !result->has_raw_scores;
}

const char *result_why_unranked(const Result *result) {
    const Task *const task = result->context->task;
    if (result->has_foreign_scores)
        return "since the scores include records that are left out";
    if (result->has_raw_scores)
        return "since the rows of --probs are not probabilities; give --logits if they are logits, "
               "or -s to rank them as they are";
    if (task->has_confidence && task->reads_label && result->records > 0 && !result_ranking(result))
        return "unless --top-score is the probability of one of two classes, one of them positive";
    return nullptr;
}

const char *result_why_no_confidence(const Result *result) {
    if (!result->context->task->has_confidence)
        return "without --top-score or --probs";
    if (result->confidence || result->records == 0)
        return nullptr;
    return result_why_unranked(result) ? result_why_unranked(result)
                                       : "since counts of version 1 hold no confidences";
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

void result_split(Result *result, CurvePoint step) {
    assert(result->count == 2 && result->positive != NO_ENTRY);
    ClassCounts *const positive = &result->entries[result->positive],
                       *const negative = &result->entries[1 - result->positive];
    result->threshold = step.threshold;
    result->slack = step.slack;
    positive->tp = step.tp;
    positive->fp = negative->fn = step.fp;
    positive->fn = negative->fp = result_rest(positive->support, step.tp);
    negative->tp = result_rest(negative->support, step.fp);
}

Result result_for_trials(const Result *result, ClassCounts entries[2]) {
    const ClassCounts *const positive = &result->entries[result->positive];
    const Id negative = result->context->classes.negative;
    Result trial = *result;
    trial.entries = entries;
    trial.count = 2;
    trial.unanswered = 0;
    trial.positive = positive->class > negative;

    /* The steps' own totals, so that no rounding is left over when every record is caught. */
    const Ranking *const ranking = positive->ranking;
    const CurvePoint all =
        ranking->steps.count ? ranking->steps.items[ranking->steps.count - 1] : (CurvePoint){};
    trial.records = all.tp + all.fp;
    entries[trial.positive] = *positive;
    entries[trial.positive].support = all.tp;
    entries[1 - trial.positive] = (ClassCounts){
        negative, class_is_excluded(&result->context->classes, negative), .support = all.fp};
    return trial;
}

Result result_covering(const Result *result, CurvePoint step) {
    Result trial = *result;
    trial.abstains = true;
    trial.covered = step;
    return trial;
}

void result_drop_ranking(Ranking **ranking) {
    if (*ranking)
        release((*ranking)->steps.items);
    release(*ranking);
    *ranking = nullptr;
}

void result_drop_rankings(Result *result) {
    for (size_t i = 0; i < result->count; i++)
        result_drop_ranking(&result->entries[i].ranking);
    result_drop_ranking(&result->confidence);
    result_drop_ranking(&result->pooled);
}

void result_free(Result *result) {
    result_drop_rankings(result);
    release(result->entries);
    release(result->examples.items);
    release(result->predicted.items);
    release(result->joint.items);
    release(result->sample.items);
    release(result->fixed.items);
    release(result->broken.items);
    matrix_free(result->matrix);
}

Text result_class_name(const Result *result, size_t entry) {
    return class_name(&result->context->classes,
                      entry < result->count ? result->entries[entry].class : CLASS_NONE);
}
