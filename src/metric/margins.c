#include "metric/margins.h"

#include "metric/draws.h"
#include "metric/formulas.h"

/* An empty slot is probed with about as many records as a sample could miss. */
constexpr double UNSEEN = 4;
enum { MOST_CLASSES_TRIED_IN_PAIRS = 100 };

Margins margins_new(const Query *query, const Result *result) {
    Margins margins = {query, *result, metric_is_per_class(query->metric) && !query->average};
    Result *const trial = &margins.trial;
    trial->count = margins.is_of_one ? 2 : result->count;
    trial->entries = allocate(trial->count, sizeof *trial->entries);
    for (size_t i = 0; i < trial->count && !margins.is_of_one; i++)
        trial->entries[i] = result->entries[i];
    margins.size = slot_of(trial->count, SLOT_TP);
    margins.observed = allocate(margins.size, sizeof(double));
    margins.slopes = allocate(margins.size, sizeof(double));
    return margins;
}

void margins_free(Margins *margins) {
    release(margins->trial.entries);
    release(margins->observed);
    release(margins->slopes);
}

static void add_effect(Effect *effect, size_t slot, double amount) {
    effect->slots[effect->count] = slot;
    effect->amounts[effect->count++] = amount;
}

Effect margins_effect(const Margins *margins, size_t truth, size_t pred) {
    Effect effect = {};
    add_effect(&effect, SLOT_RECORDS, 1);
    add_effect(&effect, slot_of(truth, truth == pred ? SLOT_TP : SLOT_FN), 1);
    if (truth != pred)
        add_effect(&effect, pred < margins->trial.count ? slot_of(pred, SLOT_FP) : SLOT_UNANSWERED,
                   1);
    if (margins->query->metric->penalty)
        add_effect(&effect, SLOT_PENALTY,
                   margins->query->metric->penalty(&margins->trial, truth, pred));
    return effect;
}

/* On slots that are `stride` apart, each multiplied by `scale`. */
static double margins_measure(Margins *margins, const double *counts, size_t stride, double scale) {
    Result *const trial = &margins->trial;
    trial->records = scale * counts[stride * SLOT_RECORDS];
    trial->unanswered = scale * counts[stride * SLOT_UNANSWERED];
    for (size_t i = 0; i < trial->count; i++) {
        ClassCounts *const entry = &trial->entries[i];
        entry->tp = scale * counts[stride * slot_of(i, SLOT_TP)];
        entry->fp = scale * counts[stride * slot_of(i, SLOT_FP)];
        entry->fn = scale * counts[stride * slot_of(i, SLOT_FN)];
        entry->support = entry->tp + entry->fn;
    }
    if (!margins->query->metric->penalty)
        return measure_value(margins->query, (Target){trial, margins->is_of_one ? 0 : NO_ENTRY});
    const double penalty = scale * counts[stride * SLOT_PENALTY];
    const MetricInput input = {trial, .penalty = &penalty};
    return ratio_value(metric_measure(margins->query->metric, &input));
}

void margins_add_replicates(Margins *margins, const double *slots, double sign, double *values) {
    for (size_t i = 0; i < REPLICATES; i++) {
        const double scale = margins->observed[SLOT_RECORDS] / slots[i];
        values[i] +=
            slots[i] > 0 ? sign * margins_measure(margins, slots + i, REPLICATES, scale) : NAN;
    }
}

/* A class's count takes the records with it, or its true negatives could fall below zero. */
static double measure_moved(Margins *margins, size_t slot, double by) {
    double *const counts = margins->observed;
    const double count = counts[slot], records = counts[SLOT_RECORDS];
    counts[SLOT_RECORDS] += slot >= SLOT_TP ? by : 0;
    counts[slot] += by;
    const double value = margins_measure(margins, counts, 1, 1);
    counts[slot] = count;
    counts[SLOT_RECORDS] = records;
    return value;
}

static bool entry_occurs(const Margins *margins, size_t entry) {
    const double *const counts = &margins->observed[slot_of(entry, 0)];
    return margins->is_of_one || counts[SLOT_TP] + counts[SLOT_FP] + counts[SLOT_FN] > 0;
}

static void probe_each_slot(Margins *margins) {
    const double value = margins_measure(margins, margins->observed, 1, 1);
    for (size_t slot = 0; slot < margins->size; slot++) {
        const double count = margins->observed[slot];
        if (slot >= SLOT_TP && !entry_occurs(margins, (slot - SLOT_TP) / 3))
            continue;
        const double step = count != 0 ? sqrt(fabs(count)) / 10 : UNSEEN;
        const double rise = measure_moved(margins, slot, step) - value;
        const bool both_ways = count != 0 && slot != SLOT_RECORDS;
        const double fall = both_ways ? value - measure_moved(margins, slot, -step) : rise;
        if (isnan(rise + fall))
            continue;
        margins->slopes[slot] =
            (rise + fall) / (2 * step) - (slot >= SLOT_TP ? margins->slopes[SLOT_RECORDS] : 0);
        margins->centre += count * margins->slopes[slot] / margins->observed[SLOT_RECORDS];
        margins->bias += slot >= SLOT_TP ? count * (rise - fall) / (2 * step * step) : 0;
    }
}

/* Adds what one class does to a mean of total weight `total`, given the probed margins of it alone.
 */
static void add_to_mean(Margins *mean, size_t entry, Margins *one, double value, double total) {
    const bool by_support = mean->query->average == AVERAGE_WEIGHTED;
    const double weight = by_support ? one->observed[SLOT_TP] + one->observed[SLOT_FN] : 1;
    double own = margins_measure(one, one->observed, 1, 1);
    own = isnan(own) ? mean->trial.context->options->zero_division : own;
    if (isnan(own))
        return;
    mean->slopes[SLOT_RECORDS] += weight * one->slopes[SLOT_RECORDS] / total;
    mean->bias += weight * one->bias / total;
    for (size_t outcome = SLOT_TP; outcome <= SLOT_FN; outcome++) {
        const bool adds_weight = by_support && outcome != SLOT_FP;
        mean->slopes[slot_of(entry, outcome)] =
            (weight * one->slopes[outcome] + (adds_weight ? own - value : 0)) / total;
        mean->bias += adds_weight ? one->observed[outcome] * one->slopes[outcome] / total : 0;
    }
}

/* A slot moves only its own class, so a mean over many need not be measured again for each. */
static void probe_each_class(Margins *margins) {
    const double value = margins_measure(margins, margins->observed, 1, 1);
    const Result *const trial = &margins->trial;
    double total = 0;
    for (size_t i = 0; i < trial->count; i++)
        if (class_is_averaged(&trial->entries[i]))
            total += margins->query->average == AVERAGE_WEIGHTED ? trial->entries[i].support : 1;
    Query plain = *margins->query;
    plain.average = AVERAGE_NONE;
    for (size_t i = 0; i < trial->count; i++) {
        if (!class_is_averaged(&trial->entries[i]) || !entry_occurs(margins, i))
            continue;
        Margins one = margins_new(&plain, trial);
        one.observed[SLOT_RECORDS] = margins->observed[SLOT_RECORDS];
        memcpy(&one.observed[SLOT_TP], &margins->observed[slot_of(i, SLOT_TP)], 3 * sizeof(double));
        probe_each_slot(&one);
        add_to_mean(margins, i, &one, value, total);
        margins_free(&one);
    }
    for (size_t slot = 0; slot < margins->size; slot++)
        margins->centre += margins->observed[slot] * margins->slopes[slot] / trial->records;
}

void margins_probe(Margins *margins) {
    if (query_is_mean(margins->query) && margins->trial.count > MOST_DRAWN_CLASSES)
        probe_each_class(margins);
    else
        probe_each_slot(margins);
}

double margins_influence(const Margins *margins, size_t truth, size_t pred) {
    const Effect effect = margins_effect(margins, truth, pred);
    double influence = -margins->centre;
    for (size_t i = 0; i < effect.count; i++)
        influence += effect.amounts[i] * margins->slopes[effect.slots[i]];
    return influence;
}

static ValueRange including(ValueRange range, double value) {
    return (ValueRange){fmin(range.low, value), fmax(range.high, value)};
}

/* Among many classes, an error is tried only as the prediction that would weigh most. A distance is
 * tried only between neighbours, since far errors are as rare as they are heavy. */
ValueRange margins_extremes(const Margins *margins) {
    const size_t count = margins->trial.count;
    const Metric *const metric = margins->query->metric;
    const bool by_distance = metric->penalty && metric->penalty != formula_cell_cost;
    size_t heaviest = 0;
    for (size_t i = 0; i < count; i++)
        if (fabs(margins->slopes[slot_of(i, SLOT_FP)]) >
            fabs(margins->slopes[slot_of(heaviest, SLOT_FP)]))
            heaviest = i;
    ValueRange range = {0, 0};
    for (size_t truth = 0; truth < count; truth++) {
        if (!entry_occurs(margins, truth))
            continue;
        size_t first = 0, last = count - 1;
        if (by_distance) {
            first = truth - (truth > 0);
            last = MIN(truth + 1, last);
        } else if (count > MOST_CLASSES_TRIED_IN_PAIRS) {
            first = last = heaviest;
        }
        range = including(range, margins_influence(margins, truth, truth));
        for (size_t pred = first; pred <= last; pred++)
            range = including(range, margins_influence(margins, truth, pred));
    }
    return range;
}
