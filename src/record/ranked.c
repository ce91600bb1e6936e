/* The stage that predicts the first of a ranked list, and finds the truth's place in it. */
#include "record/folds.h"
#include "record/stage.h"

/* The place of a truth that is not in the list, which is longer than any list can be. */
enum { UNRANKED = LONGEST_RECORD };

typedef struct {
    Stage stage;
    const StageContext *context;
    Folds folds;
    Id firsts[IDS_RANK][MOST_ROWS], ranks[MOST_ROWS];
} RankedStage;

static Id place_of(const Id *folded, Id truth, const Id *list, size_t count) {
    Id place = UNRANKED;
    while (count--)
        place = folded[list[count]] == folded[truth] ? (Id)count : place;
    return place;
}

static void take(Stage *stage, Batch batch) {
    RankedStage *const self = (RankedStage *)stage;
    const Lists preds = batch.lists[IDS_PRED];
    if (batch.fate <= FATE_ASIDE && preds.starts) {
        folds_update(&self->folds, &self->context->vocabulary->labels,
                     self->context->schema->folding);
        for (size_t i = 0; i < batch.count; i++)
            self->ranks[i] = place_of(self->folds.firsts.items, batch_id(&batch, IDS_TRUTH, i),
                                      lists_at(preds, i), lists_length(preds, i));
        batch.ids[IDS_RANK] = self->ranks;
    }
    for (IdField field = IDS_TRUTH; field < IDS_RANK; field++) {
        const Lists lists = batch.lists[field];
        if (!lists.starts)
            continue;
        for (size_t i = 0; batch.fate <= FATE_ASIDE && i < batch.count; i++)
            self->firsts[field][i] = lists_length(lists, i) ? *lists_at(lists, i) : EMPTY_ID;
        batch.ids[field] = self->firsts[field];
        batch.lists[field] = (Lists){};
    }
    stage_pass(stage->next, batch);
}

static void close_stage(Stage *stage) {
    folds_free(&((RankedStage *)stage)->folds);
}

Stage *ranked_open(const StageContext *context) {
    if (context->schema->task != TASK_RANKED)
        return nullptr;
    RankedStage *const self = allocate(1, sizeof *self);
    self->stage = (Stage){take, close_stage};
    self->context = context;
    return &self->stage;
}
