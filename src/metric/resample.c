#include "metric/resample.h"

#include "metric/clusters.h"
#include "metric/draws.h"
#include "metric/formulas.h"
#include "metric/margins.h"

#include <assert.h>

enum { MOST_CLASSES = 5000 };

typedef struct {
    Id truth[2], pred[2]; /* ours, and the rival's */
    double weight;
} Kind;

typedef struct {
    size_t sides;
    Margins margins[2];
    LIST(Kind) kinds; /* of record, in an order that the input's does not change */
} Sample;

static void add_kind(Sample *sample, Kind kind) {
    if (kind.weight > 0)
        APPEND(sample->kinds) = kind;
}

static void take_outcomes(Sample *sample, Target target) {
    const Outcomes o = result_outcomes(target.result, target.entry);
    const double weights[] = {o.tp, o.fn, o.fp, o.tn};
    for (Id i = 0; i < COUNT_OF(weights); i++)
        add_kind(sample, (Kind){{i / 2}, {i % 2}, weights[i]});
}

static void take_matrix(Sample *sample, const Result *result) {
    if (result->count == 2) { /* where the matrix may be that of another threshold */
        for (Id i = 0; i < (result->unanswered > 0 ? 6 : 4); i++)
            add_kind(sample, (Kind){{i % 2}, {i / 2}, result_cell(result, i % 2, i / 2)});
        return;
    }
    LIST(Keyed) cells = {};
    const Cell *cell;
    for (CellWalk walk = {}; (cell = matrix_next(result->matrix, &walk));)
        APPEND(cells) = (Keyed){(uint64_t)cell->row << 32 | cell->column, cell->weight};
    sort_keyed(cells.items, cells.count);
    for (size_t i = 0; i < cells.count; i++)
        add_kind(sample, (Kind){{(Id)(cells.items[i].key >> 32)},
                                {(Id)cells.items[i].key},
                                cells.items[i].value});
    release(cells.items);
}

static void take_joint(Sample *sample, const Target targets[2]) {
    const Result *const result = targets[0].result;
    const size_t ours = targets[0].entry, rival = targets[1].entry;
    double outcomes[16] = {};
    for (size_t i = 0; i < result->joint.count; i++) {
        const JointCell c = result->joint.items[i];
        if (sample->margins->is_of_one)
            outcomes[(c.truth != ours) * 8 + (c.rival_truth != rival) * 4 + (c.pred != ours) * 2 +
                     (c.rival_pred != rival)] += c.weight;
        else
            add_kind(sample, (Kind){{c.truth, c.rival_truth}, {c.pred, c.rival_pred}, c.weight});
    }
    if (result->context->task->cases == CASE_SET) { /* where true negatives are in no cell */
        double others = 0;
        for (size_t i = 0; i < 15; i++)
            others += outcomes[i];
        outcomes[15] = result_rest(result->records, others);
    }
    for (Id i = 0; i < COUNT_OF(outcomes); i++)
        add_kind(sample, (Kind){{i / 8, i / 4 % 2}, {i / 2 % 2, i % 2}, outcomes[i]});
}

/* Adds `count` weights of one kind to slots that each have room for as many. */
static void add_to_slots(double *restrict slots, Effect effect, const double *restrict weights,
                         size_t count) {
    for (size_t i = 0; i < effect.count; i++)
        draws_add(slots + effect.slots[i] * count, effect.amounts[i], weights, count);
}

static Effect effect_of(const Sample *sample, size_t kind, size_t side) {
    const Kind *const of = &sample->kinds.items[kind];
    return margins_effect(&sample->margins[side], of->truth[side], of->pred[side]);
}

static Sample sample_of(const Query *query, const Target *targets, size_t sides) {
    Sample sample = {sides};
    for (size_t side = 0; side < sides; side++)
        sample.margins[side] = margins_new(query, targets[side].result);
    if (sides == 2)
        take_joint(&sample, targets);
    else if (sample.margins->is_of_one)
        take_outcomes(&sample, *targets);
    else
        take_matrix(&sample, targets->result);
    return sample;
}

/* Adds the steps of one side. Heavy penalties count once a record has shown that they happen. */
static void probe_side(Spread *spread, Sample *sample, size_t side) {
    Margins *const margins = &sample->margins[side];
    for (size_t i = 0; i < sample->kinds.count; i++)
        add_to_slots(margins->observed, effect_of(sample, i, side), &sample->kinds.items[i].weight,
                     1);
    margins_probe(margins);
    ValueRange extremes = margins_extremes(margins);
    for (size_t i = 0; margins->query->metric->penalty && i < sample->kinds.count; i++) {
        const Kind kind = sample->kinds.items[i];
        extremes.low =
            fmin(extremes.low, margins_influence(margins, kind.truth[side], kind.pred[side]));
    }
    spread->step[side ? UP : DOWN] -= extremes.low;
    spread->step[side ? DOWN : UP] += extremes.high;
}

static void draw_replicates(Spread *spread, Sample *sample) {
    Draws *const draws = allocate(1, sizeof *draws);
    double *const values = allocate(REPLICATES, sizeof *values);
    double *slots[2] = {};
    for (size_t side = 0; side < sample->sides; side++)
        slots[side] = allocate(sample->margins[side].size * REPLICATES, sizeof(double));
    for (size_t i = 0; i < sample->kinds.count; i++) {
        draws_next(draws, sample->kinds.items[i].weight);
        for (size_t side = 0; side < sample->sides; side++)
            add_to_slots(slots[side], effect_of(sample, i, side), draws->counts, REPLICATES);
    }
    for (size_t side = 0; side < sample->sides; side++) {
        margins_add_replicates(&sample->margins[side], slots[side], side ? -1 : 1, values);
        release(slots[side]);
    }
    spread_take_replicates(spread, values, REPLICATES);
    release(values);
    release(draws);
}

static void follow_slopes(Spread *spread, const Sample *sample) {
    double variance = 0;
    for (size_t i = 0; i < sample->kinds.count; i++) {
        const Kind kind = sample->kinds.items[i];
        double influence = margins_influence(&sample->margins[0], kind.truth[0], kind.pred[0]);
        if (sample->sides == 2)
            influence -= margins_influence(&sample->margins[1], kind.truth[1], kind.pred[1]);
        variance += kind.weight * influence * influence;
    }
    spread->deviation = sqrt(variance);
    /* Each class's variance is measured about its own mean, which costs it a record. */
    spread->stretch +=
        fmin((double)sample->margins->trial.count / sample->margins->observed[SLOT_RECORDS], 0.1);
    spread->bias = sample->margins[0].bias - sample->margins[1].bias;
}

/* In a plain mean over classes, one of a few records can be far off with no sign of it in the
 * replicates, and hints at others that the sample missed. Each may be off by a half if it has one
 * record, and by half as much for each further one. NaN if most classes are like that. */
static double rare_allowance(const Query *query, const Result *result) {
    if (query->average != AVERAGE_MACRO && query->metric->measure != formula_balanced_accuracy)
        return 0;
    double classes = 0, rare = 0, total = 0;
    for (const ClassCounts *entry = result->entries; entry < result->entries + result->count;
         entry++) {
        if (!class_is_averaged(entry))
            continue;
        const double records = entry->support > 0 ? entry->support : entry->fp;
        classes++;
        rare += records < 3;
        total += records < 20 ? ldexp(1, -(int)records) : 0;
    }
    return rare > classes / 2 ? NAN : total / classes;
}

static bool has_gains(const ResultContext *context) {
    bool found = context->options->fp_cost < 0 || context->options->fn_cost < 0;
    for (size_t i = 0; i < context->extra_costs.count; i++) {
        const ExtraCost cost = context->extra_costs.items[i];
        found |= cost.extra + (cost.truth != cost.pred) < 0;
    }
    return found;
}

static void set_limits(Spread *spread, const Metric *metric, const Result *result, size_t sides) {
    const bool is_cost = metric->penalty == formula_cell_cost;
    const double least = is_cost && has_gains(result->context) ? -INFINITY : metric->least;
    const double most = metric->unit == UNIT_SHARE               ? 1
                        : metric->unit == UNIT_COUNT && !is_cost ? result->records
                                                                 : metric->most;
    spread->most = sides == 2 ? most - least : most;
    spread->least = sides == 2 ? least - most : least;
}

static void shape(Spread *spread, Sample *sample) {
    for (size_t side = 0; side < sample->sides; side++)
        probe_side(spread, sample, side);
    const size_t classes = MAX(sample->margins[0].trial.count, sample->margins[1].trial.count);
    if (sample->kinds.count <= MOST_DRAWN_KINDS && classes <= MOST_DRAWN_CLASSES)
        draw_replicates(spread, sample);
    else
        follow_slopes(spread, sample);
}

static uint64_t mixed(uint64_t hash, uint64_t word) {
    return hash_pair(hash_word(word), hash_word(hash + GOLDEN));
}

static uint64_t fingerprint(const Spread *spread, const Sample *sample) {
    const Query *const query = sample->margins->query;
    uint64_t hash = mixed((uint64_t)(query->metric - METRICS), query->average);
    hash = mixed(mixed(mixed(hash, sample->sides), bits_of(spread->value)), bits_of(spread->z));
    for (const Margins *side = sample->margins; side < sample->margins + sample->sides; side++)
        for (size_t i = 0; i < side->trial.count; i++)
            hash = mixed(hash, side->trial.entries[i].class);
    for (size_t i = 0; i < sample->kinds.count; i++) {
        const Kind kind = sample->kinds.items[i];
        hash = mixed(hash, (uint64_t)kind.truth[0] << 32 | kind.pred[0]);
        hash =
            mixed(mixed(hash, (uint64_t)kind.truth[1] << 32 | kind.pred[1]), bits_of(kind.weight));
    }
    return hash;
}

/* Both ends and the p are asked for one after another. Results are copied and changed for trials,
 * so the last spread is known by its cells rather than kept in one. */
static void shape_or_recall(Spread *spread, Sample *sample) {
    static thread_local struct {
        uint64_t fingerprint;
        Spread spread;
        Keyed replicates[REPLICATES];
    } last;
    const uint64_t wanted = fingerprint(spread, sample);
    if (wanted == last.fingerprint) {
        *spread = last.spread;
        if (spread->replicate_count)
            spread->replicates = memcpy(allocate(REPLICATES, sizeof(Keyed)), last.replicates,
                                        sizeof last.replicates);
        return;
    }
    shape(spread, sample);
    last.fingerprint = wanted;
    last.spread = *spread;
    if (spread->replicate_count)
        memcpy(last.replicates, spread->replicates, spread->replicate_count * sizeof(Keyed));
}

Spread resample_spread(const Query *query, const Target *targets, size_t count) {
    assert(count == 1 || count == 2);
    Spread spread = {.z = targets->result->context->z};
    const bool is_of_one = metric_is_per_class(query->metric) && !query->average;
    const CaseKind cases = targets->result->context->task->cases;
    const bool is_quick = is_of_one || cases != CASE_LABEL || query_is_mean(query);
    for (size_t side = 0; side < count; side++) {
        const Result *const result = targets[side].result;
        const double value = measure_value(query, targets[side]),
                     allowance = rare_allowance(query, result);
        if (isnan(value) || result->records == 0)
            return spread_undefined(nullptr);
        if (isnan(allowance))
            return spread_undefined("where most classes have fewer than three records");
        if (!is_quick && result->count > MOST_CLASSES)
            return spread_undefined("with more than 5000 classes");
        spread.value += side ? -value : value;
        spread.allowance = fmax(spread.allowance, allowance);
    }
    set_limits(&spread, query->metric, targets->result, count);
    spread.stretch = 3 / result_cases(targets->result);
    /* A set has each class once at most, so the exact cells of one class are its whole sample. */
    if (cases == CASE_SENTENCE || (cases == CASE_SET && !is_of_one)) {
        clusters_shape(&spread, query, targets, count);
        return spread;
    }
    Sample sample = sample_of(query, targets, count);
    shape_or_recall(&spread, &sample);
    for (size_t side = 0; side < count; side++)
        margins_free(&sample.margins[side]);
    release(sample.kinds.items);
    return spread;
}

/* Drawing a cell takes about as long as reading a record, and measuring a class as reading three.
 */
double resample_cost(const Query *query, const Result *result) {
    const bool is_of_one = metric_is_per_class(query->metric) && !query->average;
    const double classes = is_of_one ? 2 : (double)result->count,
                 cells = fmin(classes * classes, result->records);
    const double probing = 6 * classes * 3 * classes + 10 * cells;
    return probing + (classes > MOST_DRAWN_CLASSES
                          ? 0
                          : REPLICATES * (fmin(cells, MOST_DRAWN_KINDS) + 3 * classes + 8));
}
