#include "count/tally.h"

#include "base/label.h"
#include "base/number.h"

#include <math.h>

enum { RUN = MIN(MIN((int)MOST_CONFIDENCES, (int)MOST_RIVALS), (int)CASES_AT_ONCE) };

void tally_init(Tally *tally, TallySetup setup) {
    *tally = (Tally){
        .setup = setup,
        .paired_rows = setup.grouped,
        .paired_columns = setup.versus,
        .scores.setup = {setup.threshold, setup.bins},
        .rivalry.has_tally = setup.rival_has_tally,
        .examples = {.wanted = setup.examples, .threshold = setup.threshold},
    };
    tally->confidences.scores = tally->rivalry.scores = tally->scores;
    tally->rivalry.changes = tally->examples;
    dictionary_intern(&tally->vocabulary.labels, text_of(""));
    dictionary_intern(&tally->vocabulary.groups, text_of(""));
}

void tally_clear(Tally *tally) {
    cells_free(&tally->cells);
    cells_free(&tally->ranks);
    cells_free(&tally->unscored);
    cells_free(&tally->pending);
    cases_free(&tally->cases);
    scores_clear(&tally->scores);
    confidences_clear(&tally->confidences);
    examples_clear(&tally->examples);
    rivalry_clear(&tally->rivalry);
    tally->bad = tally->ignored = 0;
    tally->word_among_scores = EMPTY_ID;
    tally->traits &= ~(unsigned)TRAIT_FRACTIONAL;
}

void tally_free(Tally *tally) {
    tally_clear(tally);
    dictionary_free(&tally->vocabulary.labels);
    dictionary_free(&tally->vocabulary.groups);
    dictionary_free(&tally->score_names);
    dictionary_free(&tally->field_names);
    arena_free(&tally->names);
    pairs_free(&tally->rows);
    pairs_free(&tally->columns);
}

Id tally_row(Tally *tally, Id group, Id truth) {
    return tally->paired_rows ? pairs_intern(&tally->rows, group, truth) : truth;
}

Id tally_column(Tally *tally, Id pred, Id versus) {
    return tally->paired_columns ? pairs_intern(&tally->columns, pred, versus) : pred;
}

size_t tally_row_count(const Tally *tally) {
    return tally->paired_rows ? tally->rows.list.count : tally->vocabulary.labels.texts.count;
}

static void add_scores(Tally *tally, const Batch *batch, const Id *rows, const double *weights) {
    const Id *const truths = batch->ids[IDS_TRUTH], *const groups = batch->ids[IDS_GROUP];
    Id streams[RUN];
    for (size_t column = 0; column < batch->score_count; column++) {
        const Id class = batch->classes ? batch->classes[column] : NO_ID;
        for (size_t i = 0; class == NO_ID && i < batch->count; i++)
            streams[i] = stream_of(rows[i], true);
        for (size_t i = 0; class != NO_ID && i < batch->count; i++)
            streams[i] = stream_of(class, truths[i] == class);
        for (size_t i = 0; class != NO_ID && groups && i < batch->count; i++)
            streams[i] = stream_of(tally_row(tally, groups[i], class), streams[i] % 2);
        scores_add(&tally->scores, streams, batch_scores(batch, column), weights, batch->count);
    }
}

/* null for ones. */
static const double *weigh(Tally *tally, const Batch *batch, double *room) {
    for (size_t i = 0; batch->weights && i < batch->count && !(tally->traits & TRAIT_FRACTIONAL);
         i++)
        if (RARELY(is_fraction(batch->weights[i])))
            tally->traits |= TRAIT_FRACTIONAL;
    for (size_t i = 0; batch->times != 1 && i < batch->count; i++)
        room[i] = batch->times * (batch->weights ? batch->weights[i] : 1);
    return batch->times != 1 ? room : batch->weights;
}

static const Id NONE[RUN] = {EMPTY_ID};

static void add_labels(Tally *tally, const Batch *batch, const Id *rows, const double *weights,
                       bool lacks_scores) {
    Id paired_columns[RUN];
    const Id *const preds = lacks_scores ? NONE : batch->ids[IDS_PRED];
    for (size_t i = 0; preds && tally->paired_columns && i < batch->count; i++)
        paired_columns[i] =
            tally_column(tally, preds[i], lacks_scores ? EMPTY_ID : batch_id(batch, IDS_VERSUS, i));
    if (preds)
        cells_add_many(&tally->cells, rows, tally->paired_columns ? paired_columns : preds, weights,
                       batch->count);
}

/* The lines are alike in whether they are records, and in whether they have all their scores. */
static void add_run(Tally *tally, const Batch *batch, bool lacks_scores) {
    Id paired_rows[RUN];
    double room[RUN];
    const double *const weights = weigh(tally, batch, room);
    const Id *const rows = tally->paired_rows ? paired_rows : batch->ids[IDS_TRUTH];
    for (size_t i = 0; tally->paired_rows && i < batch->count; i++)
        paired_rows[i] = tally_row(tally, batch_id(batch, IDS_GROUP, i), batch->ids[IDS_TRUTH][i]);

    const Task *const task = &TASKS[tally->task];
    const bool has_truth = batch->fate == FATE_RECORD && batch->ids[IDS_TRUTH][0] != EMPTY_ID;
    if (batch->fate == FATE_RECORD && !has_truth)
        tally->traits |= TRAIT_TRUTHLESS;
    if (lacks_scores && task->reads_label)
        cells_add_many(&tally->unscored, rows, NONE, weights, batch->count);
    if (!lacks_scores && (!task->has_confidence || (task->scores_each_class && has_truth)))
        add_scores(tally, batch, rows, weights);
    if (has_truth && task->has_confidence)
        confidences_add(tally, batch, rows, weights);
    if (!lacks_scores && tally->setup.versus && (batch->rival_scores || !batch->ids[IDS_PRED]))
        rivalry_add(&tally->rivalry, batch, rows, weights);
    if (has_truth && batch->ids[IDS_RANK])
        cells_add_many(&tally->ranks, rows, batch->ids[IDS_RANK], weights, batch->count);
    add_labels(tally, batch, rows, weights, lacks_scores);
}

/* What was predicted for a line with no truth tells of drift. With a confidence only the label is
 * kept, and that only if no report can take the line for a record. */
static bool is_unscored(const Task *task, const Batch *asides, size_t line) {
    if (task->has_confidence &&
        (asides->ids[IDS_TRUTH][line] != EMPTY_ID || !asides->ids[IDS_PRED]))
        return true;
    return !batch_is_scored(asides, line);
}

static void add_asides(Tally *tally, const Batch *batch) {
    const Task *const task = &TASKS[tally->task];
    for (size_t first = 0, end = 0; first < batch->count; first = end) {
        const bool lacks_scores = is_unscored(task, batch, first);
        while (end < batch->count && is_unscored(task, batch, end) == lacks_scores)
            end++;
        const Batch run = batch_slice(*batch, first, end - first);
        add_run(tally, &run, lacks_scores);
    }
}

void tally_add(Tally *tally, const Batch *batch) {
    assert(fate_is_counted(batch->fate));
    if (batch->fate >= FATE_BAD)
        *(batch->fate == FATE_BAD ? &tally->bad : &tally->ignored) +=
            (double)batch->count * batch->times;
    for (size_t at = 0; batch->fate < FATE_BAD && at < batch->count; at += RUN) {
        const Batch run = batch_slice(*batch, at, MIN(RUN, batch->count - at));
        double room[RUN];
        if (TASKS[tally->task].cases != CASE_LABEL)
            cases_add(tally, &run, weigh(tally, &run, room));
        else if (run.fate == FATE_ASIDE && TASKS[tally->task].has_scores)
            add_asides(tally, &run);
        else
            add_run(tally, &run, false);
    }
}

bool tally_admit(Tally *tally, TaskId task) {
    const TaskId joined = tally->has_task ? task_join(tally->task, task) : task;
    if (joined == TASK_COUNT)
        return false;
    tally->task = joined;
    tally->has_task = true;
    return true;
}

static Text spelling_of(const Tally *tally, Id id) {
    return label_trim(tally->vocabulary.labels.texts.items[id]);
}

/* The rival's whole numbers turn with ours. */
static void turn_rival(Tally *tally, Cell cell, double score) {
    const Id truth = tally_group_and_truth(tally, cell.row).second,
             versus = tally_pred_and_versus(tally, cell.column).second;
    const double rival_score = number_parse(spelling_of(tally, versus));
    const Batch line = {FATE_RECORD,
                        1,
                        1,
                        .ids[IDS_TRUTH] = &truth,
                        .scores = &score,
                        .score_count = 1,
                        .rival_scores = &rival_score};
    rivalry_add(&tally->rivalry, &line, &cell.row, &cell.weight);
}

/* What stays in the cells is the lines that have no score. */
static void turn_labels_to_scores(Tally *tally) {
    const bool turns_rival =
        tally->setup.versus && !rivalry_has_scores_beside_labels(&tally->rivalry);
    Cells labels = tally->cells;
    tally->cells = (Cells){};
    const Cell *cell;
    for (CellWalk walk = {}; (cell = cells_next(&labels, &walk));) {
        const Id pred = tally_pred_and_versus(tally, cell->column).first;
        const Text text = spelling_of(tally, pred);
        const double score = number_parse(text);
        const Id stream = stream_of(cell->row, true);
        if (isnan(score) && !label_means_missing(text)) {
            tally->bad += ceil(cell->weight);
            tally->word_among_scores = pred;
        } else if (isnan(score)) {
            cells_add(&tally->cells,
                      (Cell){cell->row, tally_column(tally, EMPTY_ID, EMPTY_ID), cell->weight});
        } else {
            scores_add(&tally->scores, &stream, &score, &cell->weight, 1);
            if (turns_rival)
                turn_rival(tally, *cell, score);
        }
    }
    cells_free(&labels);
}

void tally_settle(Tally *tally) {
    if (TASKS[tally->task].needs_threshold)
        turn_labels_to_scores(tally);
    scores_settle(&tally->scores);
    scores_settle(&tally->rivalry.scores);
    confidences_settle(&tally->confidences);
    cases_settle(&tally->cases);
}

bool tally_shrink(Tally *tally) {
    bool has_shrunk = rivalry_shrink(&tally->rivalry);
    has_shrunk |= scores_shrink(&tally->scores);
    return scores_shrink(&tally->confidences.scores) || has_shrunk;
}

/* Sets of many labels fill all their bounded tables, which is some 15 MiB. */
size_t tally_most_copies(const Tally *tally) {
    enum { MANY_LABELS = 4096, FEW_COPIES = 2 };
    return TASKS[tally->task].cases == CASE_SET &&
                   tally->vocabulary.labels.texts.count > MANY_LABELS
               ? FEW_COPIES
               : SIZE_MAX;
}

/* The empty spelling and the empty group are not the user's. */
Limit tally_limit(const Tally *tally) {
    if (tally->vocabulary.labels.texts.count - 1 > MOST_SPELLINGS)
        return LIMIT_SPELLINGS;
    return tally->vocabulary.groups.texts.count - 1 > MOST_GROUPS ? LIMIT_GROUPS : LIMIT_NONE;
}

const char *limit_message(Limit limit) {
    static const char *const MESSAGES[] = {
        [LIMIT_NONE] = "no limit was reached",
        [LIMIT_SPELLINGS] = "more distinct labels than the limit of 200000, as if ids or free text "
                            "were taken for labels; choose the fields with -f",
        [LIMIT_GROUPS] = "more groups than the limit of 10000, as if ids were taken for groups; "
                         "choose another field with -g",
        [LIMIT_MEMORY] = "the counts need more than their half of --max-memory; raise it, or check "
                         "the fields with -f",
    };
    return MESSAGES[limit];
}
