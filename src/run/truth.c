#include "run/truth.h"

#include "base/message.h"
#include "detect/ids.h"
#include "detect/keys.h"

/* So many predictions wait only where the order is another altogether, and so few truths are not
 * worth the waiting. */
enum { MANY_WAITING = 1 << 14, FEW_TRUTHS = 1 << 16 };

/* Beyond its id, in the log and in the index. */
enum { BYTES_PER_TRUTH = 48 };

/* The truth file has the truth and may have the weight and the group; the others have the rest. */
SchemaOptions truth_options(const Config *config, Part part) {
    SchemaOptions options = config->schema;
    const Texts *const ids = &options.ids;
    options.part = part;
    for (Role role = ROLE_TRUTH; part != PART_WHOLE && role <= ROLE_PROBS; role++)
        if ((role == ROLE_TRUTH) != (part == PART_TRUTH) && role != ROLE_WEIGHT &&
            role != ROLE_GROUP)
            options.fields[role] = (Text){};
    if (ids->count > (ids_are_positions(&options) ? 1 : 2))
        message_fatal("--id takes FIELD, or TRUTHS,PREDICTIONS, or @line alone");
    if (ids->count && !ids_are_positions(&options))
        options.fields[ROLE_ID] = ids->items[part == PART_TRUTH ? 0 : ids->count - 1];
    return options;
}

/* Judging by the opening lines. It is 0 if they may not fit, or the size is unknown. */
static size_t expect_truths(const Input *truth, size_t memory) {
    const Schema *const schema = truth->schema;
    double lines = 0, bytes = 0, needed = 0;
    for (size_t row = schema->first_row; row < schema->sample.line_count; row++) {
        const SampleLine *const line = &schema->sample.lines[row];
        const Text id = sample_field(line, schema_field(schema, ROLE_ID)->index);
        lines++;
        bytes += (double)line->raw.size + 1;
        needed += (double)id.size + BYTES_PER_TRUTH;
    }
    const double scale = lines > 0 ? (double)truth->reader.size / bytes : 0;
    return needed * scale < (double)memory ? (size_t)(lines * scale) : 0;
}

/* A prediction that waits loses its line, which --examples needs, and misses the next report. */
static size_t most_waiting(const Config *config, size_t expected_truths) {
    if (config->worker.setup.examples)
        return 0;
    if (!expected_truths)
        return SIZE_MAX;
    return expected_truths <= FEW_TRUTHS || span_is_set(config->every) ? 0 : MANY_WAITING;
}

void truth_pair_with(WorkerPool *pool, Input *truth, Input *predictions) {
    const Config *const config = pool->config;
    Buffer why = {};
    if (!ids_choose(truth->schema, predictions->schema, &config->schema, !pool->truth, &why))
        message_fatal("%s: %s", predictions->name, buffer_string(&why));
    if (pool->truth)
        return;
    /* The table is gone before the last report, so it may take that one's share too. */
    const size_t memory = config->max_memory - config->max_memory / 8;
    Pairing *const pairing = pool->pairing = pairing_new(truth->name, memory);
    pairing->truths.source.model = predictions->model;
    pairing->is_by_id = schema_field(truth->schema, ROLE_ID)->used;
    const size_t expected = expect_truths(truth, memory);
    pairing->truth_bytes = expected ? truth->reader.size : 0;
    pairing->most_waiting = most_waiting(config, expected);
    pool->truth = truth;
    worker_set_truth(pool_lead(pool), pairing, truth->schema);
}
