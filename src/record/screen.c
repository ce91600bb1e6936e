/* The stage that sets lines aside by their truth, where that cannot wait for the report: when
 * records are counted off as they come, and for --probs, whose scores cannot be taken out again. It
 * keeps their labels, so the report still decides what they mean. */
#include "record/stage.h"

typedef struct {
    Stage stage;
    const StageContext *context;
    LIST(bool) is_aside; /* by spelling */
    bool has_asides;
} ScreenStage;

static bool sets_aside(const StageContext *context, Text truth) {
    const Schema *const schema = context->schema;
    if (TASKS[schema->task].cases != CASE_LABEL) /* these ignore a label, and keep its record */
        return false;
    if (label_among(truth, &context->options->ignored, schema->folding))
        return true;
    if (!truth.size || !label_means_missing(truth))
        return false;
    return schema->task == TASK_PROBS ? schema_find_class(schema, truth) == NO_ID
                                      : schema->truths_are_numeric && !schema->folding.literal;
}

static void take(Stage *stage, Batch batch) {
    ScreenStage *const self = (ScreenStage *)stage;
    const Texts *const spellings = &self->context->vocabulary->labels.texts;
    while (self->is_aside.count < spellings->count) {
        const bool is_aside = sets_aside(self->context, spellings->items[self->is_aside.count]);
        self->has_asides |= APPEND(self->is_aside) = is_aside;
    }
    if (batch.fate != FATE_RECORD || !self->has_asides) {
        stage_pass(stage->next, batch);
        return;
    }
    const Id *const truths = batch.ids[IDS_TRUTH];
    for (size_t first = 0, end = 0; first < batch.count; first = end) {
        const bool is_aside = self->is_aside.items[truths[first]];
        while (end < batch.count && self->is_aside.items[truths[end]] == is_aside)
            end++;
        batch.fate = is_aside ? FATE_ASIDE : FATE_RECORD;
        stage_pass(stage->next, batch_slice(batch, first, end - first));
    }
}

static void close_stage(Stage *stage) {
    release(((ScreenStage *)stage)->is_aside.items);
}

Stage *screen_open(const StageContext *context) {
    const bool is_paced = context->options->is_paced;
    if (!is_paced && context->schema->task != TASK_PROBS)
        return nullptr;
    ScreenStage *const self = allocate(1, sizeof *self);
    *self = (ScreenStage){{take, close_stage, is_paced ? NEEDS_ORDER : 0}, context};
    return &self->stage;
}
