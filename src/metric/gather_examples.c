/* Gives the examples of a tally to its results. */
#include "metric/gather.h"

static void add_example(const SpellingMap *map, Result *result, const Example *example,
                        CellExample copy) {
    const Classes *const classes = &result->context->classes;
    const Task *const task = result->context->task;
    const Id truth = map->truth_class[tally_group_and_truth(map->tally, example->row).second];
    if (task->needs_threshold) {
        const double score = example->pred == NO_ID
                                 ? example->score
                                 : classes->labels.items[map->label[example->pred]].number;
        const Id positive = (Id)result->positive;
        copy.truth = truth == classes->positive ? positive : 1 - positive;
        copy.pred = score >= result->threshold ? positive : 1 - positive;
        if (isnan(score))
            return;
    } else {
        copy.truth = result_place(result, truth);
        copy.pred = result_place(result, map->pred_class[example->pred]);
    }
    if (class_is_real(truth) || (task->cases != CASE_LABEL && copy.pred < result->count))
        APPEND(result->examples) = copy;
}

void gather_examples(Evaluation *evaluation, const SpellingMap *map) {
    const Examples *const examples = &map->tally->examples;
    for (size_t id = 0; id < examples->buckets.count; id++)
        for (size_t i = 0; i < examples->buckets.items[id].count; i++) {
            const Example *const example = &examples->buckets.items[id].items[i];
            const CellExample copy = {.priority = example->priority,
                                      .line = example->line,
                                      .file = example->file,
                                      .text = arena_copy(&evaluation->context->arena,
                                                         (Text){example->bytes, example->size})};
            const Id group = tally_group_and_truth(map->tally, example->row).first;
            add_example(map, &evaluation->all, example, copy);
            if (evaluation->context->is_grouped)
                add_example(map, &evaluation->groups.items[group], example, copy);
        }
}
