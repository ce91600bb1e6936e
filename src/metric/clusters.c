#include "metric/clusters.h"

#include "metric/draws.h"
#include "metric/margins.h"
#include "metric/wholes.h"

/* A partial sample of fewer cases says too little about their variance. */
enum { FEWEST_KEPT = 30 };
enum { MOST_ERRORS_AT_ONCE = 3 };

/* What the entries of the margins stand for. */
typedef enum {
    LAYOUT_CLASSES, /* the result's own */
    LAYOUT_POOLED,  /* entry 0 is one class, or the sum of those that are averaged */
    LAYOUT_RATIO,   /* entry 0 has a ratio's part as tp, and the rest of its whole as fn */
} Layout;

typedef struct {
    Target target;
    Margins margins;
    double width;  /* what a case adds to the records: the classes that are pooled, or 1 */
    size_t offset; /* of its slots among those of both sides */
} Side;

typedef struct {
    uint64_t slot; /* as wide as the amount, since terms are compared by their bytes */
    double amount;
} Term;

typedef struct {
    const Query *query;
    Query proxy; /* the same metric, as one of the margins */
    Layout layout;
    const Result *result; /* whose sample it is */
    double cases;
    Side sides[2];
    size_t side_count, slot_count;
    LIST(Term) terms; /* of the case at hand */
} Clusters;

constexpr size_t NO_SLOT = SIZE_MAX;

static size_t slot_for(const Clusters *c, const Side *side, size_t entry, size_t outcome) {
    const Result *const result = side->target.result;
    if (entry >= result->count)
        return NO_SLOT;
    if (c->layout == LAYOUT_CLASSES)
        return slot_of(entry, outcome);
    const bool is_pooled = c->query->average ? class_is_averaged(&result->entries[entry])
                                             : entry == side->target.entry;
    return is_pooled ? outcome : NO_SLOT;
}

/* The slots that the truth and the prediction of an item add one to. */
static void slots_of_item(const Clusters *c, const Side *side, Pair entries, size_t slots[2]) {
    const bool is_right = entries.first == entries.second;
    slots[0] = slot_for(c, side, entries.first, is_right ? SLOT_TP : SLOT_FN);
    slots[1] = is_right ? NO_SLOT : slot_for(c, side, entries.second, SLOT_FP);
}

static Pair entries_of_item(const Clusters *c, size_t side, size_t item) {
    const Pair classes = c->result->context->items[side][item];
    const Result *const result = c->sides[side].target.result;
    return (Pair){result_place(result, classes.first), result_place(result, classes.second)};
}

static Ratio ratio_of(const Clusters *c, const Result *result) {
    const Ratio ratio = metric_measure(c->query->metric, &(MetricInput){result});
    return (Ratio){ratio.part, c->query->metric->unit == UNIT_COUNT ? ratio.part : ratio.whole};
}

/* The counts are those of all cases, however few of them the sample holds. */
static void observe(const Clusters *c, Side *side) {
    const Result *const result = side->target.result;
    double *const observed = side->margins.observed;
    side->width = 0;
    for (size_t i = 0; c->layout != LAYOUT_RATIO && i < result->count; i++) {
        const size_t tp = slot_for(c, side, i, SLOT_TP);
        if (tp == NO_SLOT)
            continue;
        observed[tp] += result->entries[i].tp;
        observed[slot_for(c, side, i, SLOT_FP)] += result->entries[i].fp;
        observed[slot_for(c, side, i, SLOT_FN)] += result->entries[i].fn;
        side->width += c->layout == LAYOUT_POOLED;
    }
    if (c->layout == LAYOUT_RATIO) {
        const Ratio ratio = ratio_of(c, result);
        observed[SLOT_TP] = ratio.part;
        observed[SLOT_FN] = result_rest(ratio.whole, ratio.part);
    }
    side->width = MAX(side->width, 1);
    observed[SLOT_RECORDS] = c->cases * side->width;
}

static void add_term(Clusters *c, const Side *side, size_t slot, double amount) {
    if (slot != NO_SLOT && amount != 0)
        APPEND(c->terms) = (Term){side->offset + slot, amount};
}

/* Sets `terms` to what a case adds to the slots. */
static void list_terms(Clusters *c, const SampledCase *one) {
    c->terms.count = 0;
    for (size_t s = 0; s < c->side_count; s++) {
        const Side *const side = &c->sides[s];
        add_term(c, side, SLOT_RECORDS, side->width);
        if (c->layout == LAYOUT_RATIO) {
            const Result single = wholes_single(c->result, one, s);
            const Ratio ratio = ratio_of(c, &single);
            add_term(c, side, SLOT_TP, ratio.part);
            add_term(c, side, SLOT_FN, ratio.whole - ratio.part);
            continue;
        }
        for (size_t i = 0; i < one->item_count; i++) {
            size_t slots[2];
            slots_of_item(c, side, entries_of_item(c, s, one->first_item + i), slots);
            add_term(c, side, slots[0], 1);
            add_term(c, side, slots[1], 1);
        }
    }
}

static int by_slot(const void *a, const void *b) {
    const uint64_t x = ((const Term *)a)->slot, y = ((const Term *)b)->slot;
    return (x > y) - (x < y);
}

/* Cases that add the same are one kind, and are drawn together. */
typedef struct {
    Dictionary terms;
    LIST(double) weights;
} Kinds;

static void add_kind(Kinds *kinds, Term *terms, size_t count, double weight) {
    qsort(terms, count, sizeof *terms, by_slot);
    size_t kept = 0;
    for (size_t i = 0; i < count; i++)
        if (kept && terms[kept - 1].slot == terms[i].slot)
            terms[kept - 1].amount += terms[i].amount;
        else
            terms[kept++] = terms[i];
    const Id id = dictionary_intern(&kinds->terms, (Text){(char *)terms, kept * sizeof *terms});
    if (id == kinds->weights.count)
        APPEND(kinds->weights) = 0;
    kinds->weights.items[id] += weight;
}

static void draw_kinds(Spread *spread, Clusters *c, const Kinds *kinds) {
    Draws *const draws = allocate(1, sizeof *draws);
    double *const slots = allocate(c->slot_count * REPLICATES, sizeof *slots);
    for (size_t kind = 0; kind < kinds->weights.count; kind++) {
        draws_next(draws, kinds->weights.items[kind]);
        const Text terms = kinds->terms.texts.items[kind];
        for (size_t at = 0; at < terms.size; at += sizeof(Term)) {
            Term term;
            memcpy(&term, terms.bytes + at, sizeof term);
            draws_add(slots + term.slot * REPLICATES, term.amount, draws->counts, REPLICATES);
        }
    }
    double *const values = allocate(REPLICATES, sizeof *values);
    for (size_t s = 0; s < c->side_count; s++)
        margins_add_replicates(&c->sides[s].margins, slots + c->sides[s].offset * REPLICATES,
                               s ? -1 : 1, values);
    spread_take_replicates(spread, values, REPLICATES);
    release(values);
    release(slots);
    release(draws);
}

/* False if there are too many kinds. */
static bool draw_replicates(Spread *spread, Clusters *c) {
    Kinds kinds = {};
    for (size_t i = 0; i < c->result->sample.count && kinds.weights.count <= MOST_DRAWN_KINDS;
         i++) {
        list_terms(c, &c->result->sample.items[i]);
        add_kind(&kinds, c->terms.items, c->terms.count, c->result->sample.items[i].weight);
    }
    const bool are_few = kinds.weights.count <= MOST_DRAWN_KINDS;
    if (are_few)
        draw_kinds(spread, c, &kinds);
    dictionary_free(&kinds.terms);
    release(kinds.weights.items);
    return are_few;
}

static double slope_of(const Clusters *c, size_t slot) {
    const size_t ours = c->sides[0].margins.size;
    return slot < ours ? c->sides[0].margins.slopes[slot]
                       : -c->sides[1].margins.slopes[slot - ours];
}

/* The variance of the metric along its slopes, as the sample has it. */
static double sampled_variance(Clusters *c) {
    double weight = 0, mean = 0, squares = 0;
    for (size_t at = 0; at < c->result->sample.count; at++) {
        const SampledCase *const one = &c->result->sample.items[at];
        list_terms(c, one);
        double influence = 0;
        for (size_t i = 0; i < c->terms.count; i++)
            influence += c->terms.items[i].amount * slope_of(c, (size_t)c->terms.items[i].slot);
        const double gap = influence - mean;
        mean += gap * one->weight / (weight += one->weight);
        squares += one->weight * gap * (influence - mean);
    }
    return squares;
}

/* What an item, by its entries on each side, would add to the variance if it stood alone. */
static double lone_variance(const Clusters *c, const Pair entries[2]) {
    double moves[2] = {};
    for (size_t s = 0; s < c->side_count; s++) {
        size_t slots[2];
        slots_of_item(c, &c->sides[s], entries[s], slots);
        for (size_t i = 0; i < 2; i++)
            moves[i] += slots[i] == NO_SLOT ? 0 : slope_of(c, c->sides[s].offset + slots[i]);
    }
    return moves[0] * moves[0] + moves[1] * moves[1];
}

static double lone_variance_of_all(const Clusters *c) {
    const Margins *const margins = &c->sides[0].margins;
    double total = 0;
    for (size_t slot = SLOT_TP; c->side_count == 1 && slot < margins->size; slot++)
        total += margins->observed[slot] * margins->slopes[slot] * margins->slopes[slot];
    for (size_t i = 0; c->side_count == 2 && i < c->result->joint.count; i++) {
        const JointCell cell = c->result->joint.items[i];
        total += cell.weight * lone_variance(c, (Pair[]){{cell.truth, cell.pred},
                                                         {cell.rival_truth, cell.rival_pred}});
    }
    return total;
}

static double lone_variance_of_sample(const Clusters *c) {
    double total = 0;
    for (size_t at = 0; at < c->result->sample.count; at++) {
        const SampledCase *const one = &c->result->sample.items[at];
        double own = 0;
        for (size_t i = 0; i < one->item_count; i++) {
            Pair entries[2] = {{}};
            for (size_t s = 0; s < c->side_count; s++)
                entries[s] = entries_of_item(c, s, one->first_item + i);
            own += lone_variance(c, entries);
        }
        total += one->weight * own;
    }
    return total;
}

/* A partial sample may miss a rare class, or give it far too much weight. So the exact counts give
 * the variance that independent items would have, and the sample only how much cases change that.
 */
static void follow_slopes(Spread *spread, Clusters *c) {
    double variance = sampled_variance(c);
    if (c->result->is_sample_partial && c->layout != LAYOUT_RATIO) {
        const double sampled = lone_variance_of_sample(c);
        variance = lone_variance_of_all(c) * (sampled > 0 ? variance / sampled : 1);
    }
    spread->deviation = sqrt(variance);
    spread->stretch += fmin((double)c->sides[0].margins.trial.count / c->cases, 0.1);
    spread->bias = c->sides[0].margins.bias - c->sides[1].margins.bias;
}

/* Errors come in bunches, so a case that the sample missed may hold as many as the usual case has
 * items, up to a few. Each spoils about two tokens. A difference and a plain mean over classes are
 * cautious enough without that. */
static double errors_in_a_case(const Clusters *c) {
    const Result *const result = c->result;
    const Metric *const metric = c->query->metric;
    const bool of_whole_sets =
        c->layout == LAYOUT_RATIO && metric->only == FOR_SETS && metric->better == BETTER_HIGHER;
    if (c->side_count == 2 || c->query->average == AVERAGE_MACRO || of_whole_sets)
        return 1;
    double items = 0;
    for (size_t i = 0; i < result->count; i++)
        if (c->layout != LAYOUT_POOLED || slot_for(c, c->sides, i, SLOT_TP) != NO_SLOT)
            items += result->entries[i].support;
    const bool of_tokens = c->layout == LAYOUT_RATIO && metric->unit == UNIT_SHARE;
    return fmin(fmax(items / c->cases, 1), MOST_ERRORS_AT_ONCE) * (of_tokens ? 2 : 1);
}

static void open_side(Spread *spread, Clusters *c, size_t s, Target target) {
    Side *const side = &c->sides[s];
    *side = (Side){target, margins_new(&c->proxy, target.result), .offset = c->slot_count};
    c->slot_count += side->margins.size;
    observe(c, side);
    margins_probe(&side->margins);
    const ValueRange extremes = margins_extremes(&side->margins);
    spread->step[s ? UP : DOWN] -= extremes.low * errors_in_a_case(c);
    spread->step[s ? DOWN : UP] += extremes.high * errors_in_a_case(c);
}

void clusters_shape(Spread *spread, const Query *query, const Target *targets, size_t count) {
    const Result *const result = targets->result;
    if (result->is_sample_partial && result->sample.count < FEWEST_KEPT) {
        *spread = spread_undefined("in a group of which too few records could be kept to resample");
        return;
    }
    Clusters c = {query, *query, LAYOUT_CLASSES, result, result_cases(result), .side_count = count};
    if (!metric_is_per_class(query->metric)) {
        c.layout = LAYOUT_RATIO;
        c.proxy = query_named(query->metric->unit == UNIT_COUNT ? "tp" : "recall");
    } else if (!query->average || query->average == AVERAGE_MICRO) {
        c.layout = LAYOUT_POOLED;
        c.proxy.average = AVERAGE_NONE;
    }
    for (size_t s = 0; s < count; s++)
        open_side(spread, &c, s, targets[s]);
    const size_t classes = MAX(c.sides[0].margins.trial.count, c.sides[1].margins.trial.count);
    if (result->is_sample_partial || classes > MOST_DRAWN_CLASSES || !draw_replicates(spread, &c))
        follow_slopes(spread, &c);
    for (size_t s = 0; s < count; s++)
        margins_free(&c.sides[s].margins);
    release(c.terms.items);
}
