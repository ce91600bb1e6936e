/* The stage that turns logits into probabilities. It comes after the likeliest class is chosen,
 * since probabilities that round to 0 have lost their order. */
#include "record/stage.h"

#include <math.h>

typedef struct {
    Stage stage;
    bool has_one_truth; /* so the classes share one probability between them */
    LIST(double) probabilities;
    double rivals[MOST_ROWS];
} LogitsStage;

/* The smaller of the two chances is the one that can be worked out to full precision. */
static double logistic(double logit) {
    const double odds = exp(-fabs(logit)), smaller = odds / (1 + odds);
    return logit > 0 ? 1 - smaller : smaller;
}

static void logistics(const Batch *batch, double *out) {
    for (size_t column = 0; column < batch->score_count; column++)
        for (size_t i = 0; i < batch->count; i++)
            *out++ = logistic(batch_scores(batch, column)[i]);
}

/* Logits that tie for the highest share alike, even if they are infinite. */
static void softmax(const Batch *batch, double *out) {
    const size_t count = batch->count;
    double highest[MOST_ROWS], totals[MOST_ROWS];
    batch_highest_scores(batch, highest);
    memset(totals, 0, count * sizeof *totals);
    for (size_t column = 0; column < batch->score_count; column++) {
        const double *const logits = batch_scores(batch, column);
        for (size_t i = 0; i < count; i++)
            totals[i] += out[column * count + i] =
                logits[i] == highest[i] ? 1 : exp(logits[i] - highest[i]);
    }
    for (size_t column = 0; column < batch->score_count; column++)
        for (size_t i = 0; i < count; i++)
            out[column * count + i] /= totals[i];
}

static void take(Stage *stage, Batch batch) {
    LogitsStage *const self = (LogitsStage *)stage;
    if (batch.fate <= FATE_ASIDE && batch.count && batch.scores) {
        assert(batch.count <= MOST_ROWS);
        double *const out = self->probabilities.items =
            reserve(self->probabilities.items, &self->probabilities.capacity,
                    batch.count * batch.score_count, sizeof *out);
        if (batch.classes && self->has_one_truth)
            softmax(&batch, out);
        else
            logistics(&batch, out);
        for (size_t i = 0; batch.rival_scores && i < batch.count; i++)
            self->rivals[i] = logistic(batch.rival_scores[i]);
        batch.rival_scores = batch.rival_scores ? self->rivals : nullptr;
        batch.scores = out;
        batch.score_stride = batch.count;
    }
    stage_pass(stage->next, batch);
}

static void close_stage(Stage *stage) {
    release(((LogitsStage *)stage)->probabilities.items);
}

Stage *logits_open(const StageContext *context) {
    if (!context->schema->has_logits)
        return nullptr;
    LogitsStage *const self = allocate(1, sizeof *self);
    self->stage = (Stage){take, close_stage};
    self->has_one_truth = TASKS[context->schema->task].cases == CASE_LABEL;
    return &self->stage;
}
