/* The stage that predicts the likeliest class of --probs, and ranks the true one. */
#include "base/wide.h"
#include "record/stage.h"

#include <math.h>

typedef struct {
    Stage stage;
    const StageContext *context;
    LIST(Id) columns; /* by spelling; one past the last for a truth that has none */
    Id truths[MOST_ROWS], preds[MOST_ROWS], ranks[MOST_ROWS];
} LikeliestStage;

/* Of equal scores, the first column's ranks higher. */
ALWAYS_INLINE void rank_by_column(const Batch *batch, const Id *own_columns, Id *restrict preds,
                                  Id *restrict ranks) {
    const size_t count = batch->count;
    double own[MOST_ROWS], highest[MOST_ROWS];
    for (size_t i = 0; i < count; i++) {
        own[i] = own_columns[i] < batch->score_count ? batch_scores(batch, own_columns[i])[i]
                                                     : -INFINITY;
        highest[i] = batch->scores[i];
        preds[i] = batch->classes[0];
        ranks[i] = 0;
    }
    for (Id column = 0; column < batch->score_count; column++) {
        const double *const scores = batch_scores(batch, column);
        const Id class = batch->classes[column];
        for (size_t i = 0; i < count; i++) {
            preds[i] ^= (preds[i] ^ class) & -(Id)(scores[i] > highest[i]);
            highest[i] = MAX(scores[i], highest[i]);
        }
        for (size_t i = 0; i < count; i++)
            ranks[i] +=
                (Id)((scores[i] > own[i]) | ((scores[i] == own[i]) & (column < own_columns[i])));
    }
}

BUILD_TWICE(rank_classes, rank_by_column,
            (const Batch *batch, const Id *own_columns, Id *preds, Id *ranks),
            (batch, own_columns, preds, ranks))

/* A truth takes the spelling of its column, and one that means "missing" and has none is empty. */
static void take(Stage *stage, Batch batch) {
    LikeliestStage *const self = (LikeliestStage *)stage;
    const Schema *const schema = self->context->schema;
    const Texts *const spellings = &self->context->vocabulary->labels.texts;
    if (batch.fate > FATE_ASIDE) {
        stage_pass(stage->next, batch);
        return;
    }
    while (self->columns.count < spellings->count) {
        const Id column = schema_find_class(schema, spellings->items[self->columns.count]);
        APPEND(self->columns) = MIN(column, (Id)schema->classes.count);
    }
    Id own_columns[MOST_ROWS];
    for (size_t i = 0; i < batch.count; i++) {
        const Id truth = batch.ids[IDS_TRUTH][i],
                 column = own_columns[i] = self->columns.items[truth];
        self->truths[i] = column < batch.score_count                     ? batch.classes[column]
                          : label_means_missing(spellings->items[truth]) ? EMPTY_ID
                                                                         : truth;
    }
    batch.ids[IDS_TRUTH] = self->truths;
    if (batch.score_count) {
        rank_classes(&batch, own_columns, self->preds, self->ranks);
        batch.ids[IDS_PRED] = self->preds;
        batch.ids[IDS_RANK] = self->ranks;
    }
    stage_pass(stage->next, batch);
}

static void close_stage(Stage *stage) {
    release(((LikeliestStage *)stage)->columns.items);
}

Stage *likeliest_open(const StageContext *context) {
    if (context->schema->task != TASK_PROBS)
        return nullptr;
    LikeliestStage *const self = allocate(1, sizeof *self);
    self->stage = (Stage){take, close_stage};
    self->context = context;
    return &self->stage;
}
