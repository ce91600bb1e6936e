#include "cli/refusals.h"

enum {
    PROBS = 1 << TASK_PROBS,
    RANKED = 1 << TASK_RANKED,
    SETS = 1 << TASK_SETS,
    SET_SCORES = 1 << TASK_SET_SCORES,
    SPANS = 1 << TASK_SPANS | 1 << TASK_STRICT_SPANS,
    ALL = (1 << TASK_COUNT) - 1,
};

static const struct {
    const char *options;
    unsigned tasks;
    const char *reason;
} REFUSALS[] = {
    {"threshold best scores logits bins", RANKED | SETS | SPANS, "there are no scores"},
    {"threshold", PROBS, "the likeliest class of --probs is the prediction"},
    {"best", SET_SCORES, "choose one threshold with -t, or take one class with -f TRUE,SCORE"},
    {"probs", SPANS, "give the predicted tags with -f TRUE,PRED"},
    {"top-score", PROBS | RANKED | SETS | SET_SCORES | SPANS, "it needs one predicted label"},
    {"extract answers", SETS | SET_SCORES | SPANS, "it finds one label in a reply"},
    {"cost cost-file", SETS | SET_SCORES | SPANS, "it needs one label on each side"},
    {"top-k", ALL & ~(PROBS | RANKED), "it needs --probs, or lists of ranked labels"},
};

void refusals_add(Config *config, const char *name) {
    for (size_t i = 0; i < COUNT_OF(REFUSALS); i++)
        for (TaskId task = TASK_OPEN; task < TASK_COUNT; task++)
            if (REFUSALS[i].tasks >> task & 1 && text_among(text_of(name), REFUSALS[i].options) &&
                !config->schema.refusals[task].size)
                config->schema.refusals[task] =
                    arena_printf(&config->arena, "--%s cannot be used with %s: %s", name,
                                 TASKS[task].description, REFUSALS[i].reason);
}
