#include "run/pass.h"

#include "run/audit.h"
#include "run/signals.h"
#include "run/truth.h"

void pass_init(Pass *pass, const Config *config) {
    *pass = (Pass){.wake = -1, .names_its_inputs = config_has_models(config)};
    session_init(&pass->session, config);
}

void pass_free(Pass *pass) {
    session_free(&pass->session);
    schema_free(pass->truth.schema);
}

static bool has_truth(const Pass *pass) {
    return pass->session.config->truth_file.size;
}

void pass_begin_model(Pass *pass, Replay *truths, ReplaySeat seat) {
    const Config *const config = pass->session.config;
    session_forget_reading(&pass->session);
    schema_free(pass->truth.schema);
    if (has_truth(pass))
        input_open(&pass->truth, config, truths->path, replay_open(truths, seat),
                   truth_options(config, PART_TRUTH));
}

void pass_open(Pass *pass, const char *path, int descriptor) {
    const Config *const config = pass->session.config;
    SchemaOptions options = truth_options(config, has_truth(pass) ? PART_REST : PART_WHOLE);
    if (config->worker.stages.is_rival && !has_truth(pass)) /* it takes the truths' place in --id */
        options.fields[ROLE_ID] = truth_options(config, PART_TRUTH).fields[ROLE_ID];
    input_open(&pass->input, config, path, descriptor, options);
    pass->is_assigned = false;
}

ReadOutcome pass_settle(Pass *pass, Goal goal, bool hurry) {
    if (has_truth(pass) && !pass->truth.schema) {
        const ReadOutcome outcome = session_settle(&pass->session, &pass->truth, goal, hurry);
        if (outcome == READ_ENDED)
            message_fatal("%s: has 0 records; --truth takes a file of true labels",
                          pass->truth.name);
        if (!pass->truth.schema)
            return outcome;
    }
    pass->input.options.truth = pass->truth.schema;
    pass->input.options.task_so_far = pass_lead(pass)->counter.tally.task;
    return session_settle(&pass->session, &pass->input, goal, hurry);
}

/* Only a signal ends it early. */
static void read_rest_of_truths(Pass *pass) {
    for (ReadOutcome outcome = READ_READY; outcome != READ_ENDED && !pass->is_over;) {
        outcome = worker_take_truths(pass_lead(pass), &pass->truth.reader,
                                     (Patience){pass->wake, INFINITY});
        if (pass->wake >= 0 && signals_pending())
            pass->is_over = pass->session.was_signalled = signals_take() & WANTS_END;
    }
}

void pass_choose_ids(Pass *pass) {
    if (has_truth(pass))
        truth_pair_with(&pass->session.pool, &pass->truth, &pass->input);
}

/* Predictions that wait were read by the last schema, and cannot outlast it. */
void pass_assign(Pass *pass) {
    WorkerPool *const pool = &pass->session.pool;
    if (pool->pairing && pool->schema && !schema_equal(pool->schema, pass->input.schema) &&
        pool->pairing->join.sides[SIDE_PREDICTION].waiting) {
        read_rest_of_truths(pass);
        pairing_end_truths(pass_lead(pass)->stages);
    }
    session_assign(&pass->session, &pass->input);
    pass->is_assigned = true;
}

static void close_input(Session *session, Input *input) {
    const char *const failure = reader_failure(&input->reader);
    if (failure)
        session_cut_short(session, input->name, failure);
    session->comment_lines += input->comment_lines;
    input_close(input);
}

void pass_close(Pass *pass) {
    worker_end_sentence(pass_lead(pass));
    close_input(&pass->session, &pass->input);
}

void pass_end_model(Pass *pass) {
    WorkerPool *const pool = &pass->session.pool;
    const char *const name = pass->names_its_inputs ? pass->input.name : nullptr;
    if (!has_truth(pass))
        return;
    if (!pool->schema && !pass->is_over)
        message_fatal("%s%s--truth %s has records, but there are 0 predictions", name ? name : "",
                      name ? ": " : "", pass->truth.name);
    if (pool->schema) {
        pool_gather(pool, true);
        pool->pairing->lacks_predictions = true;
        read_rest_of_truths(pass);
        if (!pass->is_over)
            pairing_finish(pass_lead(pass)->stages);
        /* Records with no partner may all be missing, which alone would bring no last report. */
        const JoinSide *const sides = pool->pairing->join.sides;
        if (sides[SIDE_TRUTH].unpaired || sides[SIDE_PREDICTION].unpaired)
            pass->session.reported = UINT64_MAX;
        waiting_free(&pool->pairing->join.table);
    }
    close_input(&pass->session, &pass->truth);
    if (pool->schema)
        audit_pairing(pool->pairing, pool->schema, !pass->is_over, name);
}
