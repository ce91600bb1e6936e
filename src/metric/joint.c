#include "metric/joint.h"

#include "metric/covariance.h"
#include "metric/wholes.h"

enum { OURS, THEIRS, BOTH };

typedef struct {
    Evaluation *evaluation;
    const Tally *tally;
    Id *labels[BOTH]; /* of each model, by our spellings; or NO_ID */
} Joiner;

/* One model's share in a paired result. */
typedef struct {
    const Result *result;
    const Id *labels; /* by our spellings */
} Party;

static Party party_of(const Joiner *joiner, const Result *ours, int side) {
    return (Party){side == OURS ? ours : ours->rival, joiner->labels[side]};
}

/* null if the model has none that is spelt so. */
static const Label *label_for(Party party, Id spelling) {
    const Id label = party.labels[spelling];
    return label == NO_ID ? nullptr : &party.result->context->classes.labels.items[label];
}

static Id entry_of_side(const Result *result, bool is_positive) {
    return result->positive == NO_ENTRY
               ? NO_ID
               : (Id)(is_positive ? result->positive : 1 - result->positive);
}

/* These two give NO_ID for what is no part of a record, or cannot be told. */
static Id truth_entry(Party party, Id truth) {
    const Label *const label = label_for(party, truth);
    const Id class = label && !label->ignored ? label->class : CLASS_NONE;
    const ResultContext *const context = party.result->context;
    if (context->task->cases != CASE_LABEL)
        return result_place(party.result, class);
    if (!class_is_real(class))
        return NO_ID;
    return context->task->needs_threshold
               ? entry_of_side(party.result, class == context->classes.positive)
               : (Id)result_find(party.result, class);
}

static Id pred_entry(Party party, Id answer) {
    const Result *const result = party.result;
    const double threshold = result->threshold;
    if (answer_is_score(answer)) {
        const unsigned needed = threshold == result->context->counted_threshold ? REACHES_COUNTED
                                : threshold == 0.5                              ? REACHES_HALF
                                : threshold == 0                                ? REACHES_ZERO
                                                                                : 0;
        return needed ? entry_of_side(result, answer_reached(answer) & needed) : NO_ID;
    }
    const Label *const label = label_for(party, answer);
    if (result->context->task->cases != CASE_LABEL)
        return result_place(result, label ? label->class : CLASS_NONE);
    if (!label)
        return NO_ID;
    if (result->context->task->needs_threshold)
        return isnan(label->number) || isnan(threshold)
                   ? NO_ID
                   : entry_of_side(result, label->number >= threshold);
    return (Id)(class_is_real(label->class) ? result_find(result, label->class) : result->count);
}

static JointCell cell_for(const Joiner *joiner, const Result *result, Id row, Pair answers) {
    const Id truth = tally_group_and_truth(joiner->tally, row).second;
    const Party ours = party_of(joiner, result, OURS), theirs = party_of(joiner, result, THEIRS);
    return (JointCell){truth_entry(ours, truth), pred_entry(ours, answers.first),
                       truth_entry(theirs, truth), pred_entry(theirs, answers.second)};
}

static bool is_whole(JointCell cell) {
    return MAX(MAX(cell.truth, cell.pred), MAX(cell.rival_truth, cell.rival_pred)) != NO_ID;
}

/* Puts the results that a row is in, and that have a rival, into `results`. Returns how many. */
static size_t results_of(const Joiner *joiner, Id row, Result *results[2]) {
    Evaluation *const evaluation = joiner->evaluation;
    results[0] = &evaluation->all;
    if (!evaluation->context->is_grouped)
        return 1;
    results[1] = &evaluation->groups.items[tally_group_and_truth(joiner->tally, row).first];
    return results[1]->rival ? 2 : 1;
}

static void add_cell(const Joiner *joiner, Id row, Pair answers, double weight) {
    Result *results[2];
    for (size_t i = results_of(joiner, row, results); weight > 0 && i-- > 0;) {
        JointCell cell = cell_for(joiner, results[i], row, answers);
        cell.weight = weight;
        if (is_whole(cell))
            APPEND(results[i]->joint) = cell;
    }
}

/* Beside a rival that has only scores, our own cells have no answer of its, and so add nothing. */
static void add_cells(const Joiner *joiner) {
    const Tally *const tally = joiner->tally;
    const Cell *cell;
    for (CellWalk walk = {}; (cell = cells_next(&tally->cells, &walk));) {
        const Pair answers = tally_pred_and_versus(tally, cell->column);
        add_cell(joiner, cell->row, answers, cell->weight - spellings_unscored(tally, *cell));
    }
    for (CellWalk walk = {}; (cell = cells_next(&tally->rivalry.cells, &walk));)
        add_cell(joiner, cell->row, tally->rivalry.answers.list.items[cell->column], cell->weight);
}

static bool is_same_weight(double a, double b) {
    return fabs(a - b) <= MIN(1e-9 * a, 0.5);
}

static bool covers(const Result *result) {
    Sum weight = {};
    for (size_t i = 0; i < result->joint.count; i++)
        sum_add(&weight, result->joint.items[i].weight);
    return is_same_weight(sum_value(weight), result->records) &&
           is_same_weight(sum_value(weight), result->rival->records);
}

static int by_entries(const void *a, const void *b) {
    const JointCell *const x = a, *const y = b;
    const Id xs[] = {x->truth, x->pred, x->rival_truth, x->rival_pred},
             ys[] = {y->truth, y->pred, y->rival_truth, y->rival_pred};
    for (size_t i = 0; i < COUNT_OF(xs); i++)
        if (xs[i] != ys[i])
            return xs[i] < ys[i] ? -1 : 1;
    return 0;
}

static void settle_cells(Result *result) {
    JointCell *const cells = result->joint.items;
    const size_t count = result->joint.count;
    if (count)
        qsort(cells, count, sizeof *cells, by_entries);
    result->joint.count = 0;
    for (size_t i = 0; i < count; i++) {
        const JointCell cell = cells[i];
        if (i && by_entries(&cell, &cells[result->joint.count - 1]) == 0)
            cells[result->joint.count - 1].weight += cell.weight;
        else
            cells[result->joint.count++] = cell;
    }
}

static void count_changes(Result *result) {
    result->only_first = result->only_second = 0;
    for (size_t i = 0; i < result->joint.count; i++) {
        const JointCell cell = result->joint.items[i];
        const bool first = cell.truth == cell.pred, second = cell.rival_truth == cell.rival_pred;
        if (first != second)
            *(first ? &result->only_first : &result->only_second) += cell.weight;
    }
}

/* A threshold that was searched for is known only to the pairs themselves. */
static void split_pairs(Result *result, const PairedRows *rows) {
    const Result *const rival = result->rival;
    if (isnan(result->threshold) || isnan(rival->threshold))
        return;
    for (const PairedRow *row = rows->items; row < rows->items + rows->count; row++)
        for (size_t i = 0; i < row->pairs->slot_count && !row->pairs->thinning; i++) {
            const ScorePair pair = row->pairs->slots[i];
            if (pair.weight > 0)
                APPEND(result->joint) = (JointCell){
                    entry_of_side(result, row->is_positive[OURS]),
                    entry_of_side(result, pair.scores[OURS] >= result->threshold),
                    entry_of_side(rival, row->is_positive[THEIRS]),
                    entry_of_side(rival, pair.scores[THEIRS] >= rival->threshold), pair.weight};
        }
}

/* Returns whether anything about the result is paired. */
static bool close_result(Result *result, const PairedRows *rows) {
    if (!result->rival)
        return false;
    if (rows->count && !covers(result)) {
        result->joint.count = 0;
        split_pairs(result, rows);
    }
    const bool has_cells = covers(result);
    if (has_cells) {
        settle_cells(result);
        count_changes(result);
    } else {
        result->joint.count = 0;
    }
    const bool has_scores = rows->count && result_ranking(result) &&
                            result_ranking(result->rival) &&
                            is_same_weight(result->records, result->rival->records);
    if (has_scores)
        result->auc_covariance =
            covariance_of_aucs(rows, result_ranking(result), result_ranking(result->rival));
    return result->records > 0 && (has_cells || has_scores);
}

/* The cells of sets and spans do not add up to their records, so the totals say if they are paired.
 */
static bool close_cases(Result *result, const Cells *totals, size_t first_group, size_t groups) {
    if (!result->rival || !is_same_weight(result->records, result->rival->records)) {
        result->joint.count = 0;
        return false;
    }
    settle_cells(result);
    if (result->context->task->cases == CASE_SENTENCE) {
        count_changes(result);
        return result->records > 0;
    }
    result->only_first = result->only_second = 0;
    for (Id at = (Id)first_group; at < first_group + groups; at++) {
        result->only_first += cells_get(totals, at, TOTAL_ONLY_OURS);
        result->only_second += cells_get(totals, at, TOTAL_ONLY_RIVAL);
    }
    return result->records > 0;
}

static void pair_sample(const Joiner *joiner) {
    const Party theirs = party_of(joiner, &joiner->evaluation->all, THEIRS);
    const size_t count = joiner->tally->vocabulary.labels.texts.count;
    Id *const classes = allocate(count, sizeof *classes);
    for (Id spelling = 0; spelling < count; spelling++) {
        const Label *const label = label_for(theirs, spelling);
        classes[spelling] = label ? label->class : CLASS_NONE;
    }
    wholes_pair(joiner->evaluation->context, joiner->tally, classes);
    release(classes);
}

/* By result: all, and then each group. */
static PairedRows *gather_rows(const Joiner *joiner) {
    const Evaluation *const evaluation = joiner->evaluation;
    const Rivalry *const rivalry = &joiner->tally->rivalry;
    PairedRows *const rows = allocate(1 + evaluation->groups.count, sizeof *rows);
    for (Id row = 0; row < rivalry->pairs.count; row++) {
        const Pair pair = tally_group_and_truth(joiner->tally, row);
        Result *results[2];
        for (size_t i = results_of(joiner, row, results);
             rivalry->pairs.items[row].count && i-- > 0;) {
            const Id ours = truth_entry(party_of(joiner, results[i], OURS), pair.second),
                     theirs = truth_entry(party_of(joiner, results[i], THEIRS), pair.second);
            if (ours != NO_ID && theirs != NO_ID)
                APPEND(rows[i ? 1 + pair.first : 0]) = (PairedRow){
                    &rivalry->pairs.items[row],
                    {ours == results[i]->positive, theirs == results[i]->rival->positive}};
        }
    }
    return rows;
}

static void add_change(const Joiner *joiner, Result *result, const Example *example) {
    const JointCell cell = cell_for(joiner, result, example->row,
                                    joiner->tally->rivalry.answers.list.items[example->pred]);
    const bool is_right = cell.truth == cell.pred;
    if (!result->joint.count || !is_whole(cell) ||
        is_right == (cell.rival_truth == cell.rival_pred))
        return;
    Arena *const arena = &joiner->evaluation->context->arena;
    const CellExample copy = {
        cell.truth,     cell.pred,     example->priority,
        example->line,  example->file, arena_copy(arena, (Text){example->bytes, example->size}),
        cell.rival_pred};
    if (is_right)
        APPEND(result->fixed) = copy;
    else
        APPEND(result->broken) = copy;
}

static void add_changes(const Joiner *joiner) {
    const Examples *const changes = &joiner->tally->rivalry.changes;
    for (size_t id = 0; id < changes->buckets.count; id++)
        for (size_t i = 0; i < changes->buckets.items[id].count; i++) {
            const Example *const example = &changes->buckets.items[id].items[i];
            Result *results[2];
            for (size_t left = results_of(joiner, example->row, results); left-- > 0;)
                add_change(joiner, results[left], example);
        }
}

void joint_gather(const Model *ours, const Model *rival) {
    Evaluation *const evaluation = ours->evaluation;
    const Tally *const tally = ours->map.tally;
    const Texts *const spellings = &tally->vocabulary.labels.texts;
    const Joiner joiner = {
        evaluation, tally, {ours->map.label, allocate(spellings->count, sizeof(Id))}};
    const Classes *const classes = &rival->evaluation->context->classes;
    for (size_t id = 0; id < spellings->count; id++) {
        const Label *const label = classes_find_label(classes, spellings->items[id]);
        joiner.labels[THEIRS][id] = label ? (Id)(label - classes->labels.items) : NO_ID;
    }

    add_cells(&joiner);
    PairedRows *const rows = gather_rows(&joiner);
    bool is_paired = evaluation->all.records == 0;
    for (size_t i = 0; i <= evaluation->groups.count; i++) {
        Result *const result = i ? &evaluation->groups.items[i - 1] : &evaluation->all;
        is_paired |= evaluation->context->task->cases == CASE_LABEL
                         ? close_result(result, &rows[i])
                         : close_cases(result, &tally->cases.totals, i ? i - 1 : 0,
                                       i ? 1 : MAX(evaluation->groups.count, 1));
        release(rows[i].items);
    }
    if (evaluation->context->task->cases != CASE_LABEL)
        pair_sample(&joiner);
    add_changes(&joiner);
    if (is_paired)
        evaluation->context->pairing = !evaluation->context->options->rival ? RIVAL_IN_COLUMN
                                       : tally->traits & TRAIT_PAIRED_BY_ID ? RIVAL_BY_ID
                                                                            : RIVAL_BY_LINE;
    release(rows);
    release(joiner.labels[THEIRS]);
}
