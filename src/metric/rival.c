#include "metric/rival.h"

#include "metric/drift.h"
#include "metric/joint.h"
#include "metric/keys.h"
#include "metric/wholes.h"

/* A column that is empty throughout is of our own kind. */
static TaskId task_of_rival(const Tally *tally) {
    const Rivalry *const rivalry = &tally->rivalry;
    if (TASKS[tally->task].cases != CASE_LABEL)
        return tally->task == TASK_SET_SCORES ? TASK_SETS : tally->task;
    bool has_labels = !TASKS[tally->task].needs_threshold;
    for (size_t i = 0; i < rivalry->answers.list.count; i++) {
        const Id answer = rivalry->answers.list.items[i].second;
        if (answer_is_score(answer))
            return TASK_SCORES;
        has_labels = has_labels || answer != EMPTY_ID;
    }
    return !has_labels ? TASK_SCORES : rivalry->scores.streams.count ? TASK_BOTH : TASK_LABELS;
}

Tally rival_tally(const Tally *tally) {
    const Rivalry *const rivalry = &tally->rivalry;
    Tally rival = {
        .setup = tally->setup,
        .task = task_of_rival(tally),
        .has_task = true,
        .traits = (tally->traits | TRAIT_VOUCHED) & ~(unsigned)TRAIT_SCORE_BY_NAME,
        .vocabulary = tally->vocabulary,
        .rows = tally->rows,
        .paired_rows = tally->paired_rows,
        .paired_columns = true, /* so that no matrix goes on reading its cells */
        .scores = rivalry->scores,
        .bad = tally->bad,
        .ignored = tally->ignored,
    };
    rival.setup.versus = false;
    if (TASKS[tally->task].cases != CASE_LABEL) {
        rival.cases = wholes_of_rival(&tally->cases);
        rival.score_names = tally->score_names;
    }

    /* A line that lacks our score is no record of the rival's either. */
    const Cell *cell;
    for (CellWalk walk = {}; (cell = cells_next(&tally->cells, &walk));) {
        const Id label = tally_pred_and_versus(tally, cell->column).second;
        const double unscored = spellings_unscored(tally, *cell);
        if (rival.task != TASK_SCORES && cell->weight > unscored)
            cells_add(&rival.cells, (Cell){cell->row, tally_column(&rival, label, EMPTY_ID),
                                           cell->weight - unscored});
    }
    for (CellWalk walk = {}; (cell = cells_next(&rivalry->cells, &walk));) {
        const Id answer = rivalry->answers.list.items[cell->column].second;
        if (!answer_is_score(answer))
            cells_add(&rival.cells,
                      (Cell){cell->row, tally_column(&rival, answer, EMPTY_ID), cell->weight});
    }
    return rival;
}

void rival_tally_free(Tally *rival) {
    cells_free(&rival->cells);
    pairs_free(&rival->columns);
    wholes_free_rival(&rival->cases);
}

/* A column of scores that is named after a class is about that class, whichever is ours. */
static bool names_its_positive(const Tally *rival, const MetricOptions *options) {
    if (!task_scores_positive(&TASKS[rival->task]) || !rival->score_names.texts.count)
        return false;
    Classes classes;
    SpellingMap map = spellings_resolve(&classes, rival, options);
    const bool has_positive = classes.has_positive;
    spellings_free(&map);
    classes_free(&classes);
    return has_positive;
}

const MetricOptions *rival_options(ResultContext *context, const Tally *rival) {
    const Classes *const classes = &context->classes;
    MetricOptions *const options = arena_allocate(&context->arena, 1, sizeof *options);
    *options = *context->options;
    options->rival = nullptr;

    /* A line that is stray for us is no record of the rival's either. */
    Texts ignored = {};
    for (size_t i = 0; i < options->ignored.count; i++)
        APPEND(ignored) = options->ignored.items[i];
    for (size_t i = 0; i < classes->labels.count; i++)
        if (classes->labels.items[i].class == CLASS_STRAY)
            APPEND(ignored) = classes->labels.items[i].text;
    options->ignored =
        (Texts){arena_allocate(&context->arena, ignored.count + 1, sizeof(Text)), ignored.count};
    for (size_t i = 0; i < ignored.count; i++)
        options->ignored.items[i] = ignored.items[i];
    release(ignored.items);

    if (!options->positive.size && classes->positive != NO_ID &&
        !names_its_positive(rival, options))
        options->positive = class_label(classes, classes->positive)->text;
    return options;
}

void rival_compare(const Model *ours, const Model *rival) {
    ours->evaluation->all.rival = &rival->evaluation->all;
    drift_count_labels(rival);
    keys_match_groups(ours->evaluation, rival->evaluation);
    drift_measure(ours, rival);
    if (ours->evaluation->context->has_versus)
        joint_gather(ours, rival);
}
