/* The run loop: reads each input in turn, stopping for whatever falls due and for signals. */
#include "base/clock.h"
#include "detect/fields.h"
#include "run/audit.h"
#include "run/run.h"
#include "run/session.h"
#include "run/signals.h"
#include "run/terminal.h"
#include "run/truth.h"

#include <unistd.h>

static const double FIRST_PROGRESS = 1, PROGRESS_PERIOD = 0.25;

typedef struct {
    const Config *config;
    Session session;
    Input truth;
    int wake;

    /* A signal is answered once the pipe is empty, or all that it can have held has been read. */
    unsigned wants;
    uint64_t drained_at;
    bool is_over;

    bool previewed;
    double started_at, progress_at; /* the latter is infinite if there is no progress line */
    double bytes_done, bytes_in_all;
} Run;

static Worker *lead_of(const Run *run) {
    return pool_lead(&run->session.pool);
}

static ReadOutcome settle(Run *run, Input *input, Goal goal) {
    const size_t every = run->config->every.records;
    const bool hurry = run->wants || clock_now() >= goal.deadline;
    const ReadOutcome outcome = input_settle(
        input, every ? MIN(every, OPENING_LINES) : OPENING_LINES, goal.patience, hurry);
    lead_of(run)->account.read += input->prose_lines;
    worker_ignore(lead_of(run), (size_t)input->prose_lines);
    input->prose_lines = 0;
    if (outcome == READ_READY && !input->schema)
        worker_reject(lead_of(run), input->name, input->opening.line);
    /* A report that has just fallen due must not miss the lines that wait here. */
    return outcome == READ_PAUSED && !hurry && clock_now() >= goal.deadline
               ? settle(run, input, goal)
               : outcome;
}

/* Only a signal ends it early. */
static void read_rest_of_truths(Run *run) {
    for (ReadOutcome outcome = READ_READY; outcome != READ_ENDED && !run->is_over;) {
        outcome =
            worker_take_truths(lead_of(run), &run->truth.reader, (Patience){run->wake, INFINITY});
        if (signals_pending())
            run->is_over = run->session.was_signalled = signals_take() & WANTS_END;
    }
}

/* Predictions that wait were read by the last schema, and cannot outlast it. */
static void start_pairing(Run *run, Input *input) {
    WorkerPool *const pool = &run->session.pool;
    truth_pair_with(pool, &run->truth, input);
    if (pool->schema && !schema_equal(pool->schema, input->schema) &&
        pool->pairing->join.sides[SIDE_PREDICTION].waiting) {
        read_rest_of_truths(run);
        pairing_end_truths(lead_of(run)->stages);
    }
}

static ReadOutcome advance(Run *run, Input *input, Goal goal) {
    if (run->config->truth_file.size && !run->truth.schema) {
        const ReadOutcome outcome = settle(run, &run->truth, goal);
        if (outcome == READ_ENDED)
            message_fatal("%s: has 0 records; --truth takes a file of true labels",
                          run->truth.name);
        if (!run->truth.schema)
            return outcome;
    }
    if (!input->schema) {
        input->options.truth = run->truth.schema;
        input->options.task_so_far = lead_of(run)->counter.tally.task;
        const ReadOutcome outcome = settle(run, input, goal);
        if (!input->schema)
            return outcome;
        if (run->truth.schema)
            start_pairing(run, input);
        session_assign(&run->session, input);
    }
    return pool_pump(&run->session.pool, goal);
}

static void answer_signals(Run *run) {
    if (run->wants & WANTS_REPORT)
        session_report(&run->session, OCCASION_INTERIM);
    else if (run->wants == WANTS_REDRAW)
        session_report(&run->session, OCCASION_REDRAW);
    if (run->wants & WANTS_RESET ||
        (run->wants & WANTS_REPORT && session_writes_increments(&run->session)))
        session_reset(&run->session);
    run->is_over = run->session.was_signalled = run->wants & WANTS_END;
    run->wants = 0;
}

static void take_signals(Run *run, BlockReader *reader) {
    run->wants = signals_take();
    run->drained_at = reader->progress + (reader->is_file ? 0 : LARGEST_PIPE);
    reader->cut_short = run->wants & WANTS_END;
}

/* Scores with no positive class are refused after one block, not after hours. */
static bool wants_preview(const Run *run) {
    const Config *const config = run->config;
    return !run->previewed && !config->settings.positive.size &&
           !config->schema.fields[ROLE_PROBS].size && config->schema.task != TASK_LABELS;
}

static Goal next_goal(const Run *run, const Input *input) {
    Goal goal = session_goal(&run->session, run->wake);
    goal.deadline = fmin(goal.deadline, run->progress_at);
    if (wants_preview(run))
        goal.bytes = 0;
    if (run->wants) {
        goal.patience = (Patience){-1, 0};
        goal.bytes = input->reader.is_file ? 0 : run->drained_at;
    }
    return goal;
}

/* A score may be named after a class that is yet to come. */
static void preview(Run *run) {
    const Counter *const total = &lead_of(run)->counter;
    const Schema *const schema = run->session.pool.schema;
    const Text name = schema_field(schema, TASKS[schema->task].score_role)->name;
    const bool is_telling =
        task_scores_positive(&TASKS[schema->task]) && (!name.size || fields_meaning(schema, name));
    if (is_telling)
        pool_gather(&run->session.pool, false);
    run->previewed = total->records >= OPENING_LINES || !is_telling;
    if (run->previewed && is_telling)
        session_report(&run->session, OCCASION_PREVIEW);
}

static void show_progress(Run *run, const BlockReader *reader) {
    const double now = clock_now();
    if (now < run->progress_at)
        return;
    progress_show(run->bytes_done + (double)reader->progress, run->bytes_in_all,
                  now - run->started_at);
    run->progress_at = now + PROGRESS_PERIOD;
}

/* Returns whether it reached the end. */
static bool read_input(Run *run, Input *input) {
    Session *const session = &run->session;
    ReadOutcome outcome = READ_READY;
    while (outcome != READ_ENDED && !run->is_over) {
        const Goal goal = next_goal(run, input);
        outcome = advance(run, input, goal);
        const bool at_quota = lead_of(run)->counter.records >= goal.records;
        session_attend(session);
        if (wants_preview(run) && input->schema && outcome == READ_READY &&
            !input->reader.exhausted)
            preview(run);
        show_progress(run, &input->reader);

        const bool was_draining = run->wants;
        if (!was_draining && (outcome == READ_PAUSED || signals_pending()))
            take_signals(run, &input->reader);
        if (outcome == READ_ENDED ||
            (was_draining && !at_quota &&
             (outcome == READ_PAUSED || input->reader.progress >= run->drained_at)))
            answer_signals(run);
        run->is_over |= session->limit;
    }
    return outcome == READ_ENDED;
}

static void close_input(Run *run, Input *input) {
    const char *const failure = reader_failure(&input->reader);
    if (failure)
        session_cut_short(&run->session, input->name, failure);
    run->session.comment_lines += input->comment_lines;
    run->bytes_done += (double)input->reader.size;
    input_close(input);
}

static void finish_pairing(Run *run) {
    WorkerPool *const pool = &run->session.pool;
    if (!pool->schema && !run->is_over)
        message_fatal("--truth %s has records, but there are 0 predictions", run->truth.name);
    if (pool->schema) {
        pool_gather(pool, true);
        pool->pairing->lacks_predictions = true;
        read_rest_of_truths(run);
        if (!run->is_over)
            pairing_finish(lead_of(run)->stages);
        /* Records with no partner may all be missing, which alone would bring no last report. */
        const JoinSide *const sides = pool->pairing->join.sides;
        if (sides[SIDE_TRUTH].unpaired || sides[SIDE_PREDICTION].unpaired)
            run->session.reported = UINT64_MAX;
        waiting_free(&pool->pairing->join.table);
    }
    close_input(run, &run->truth);
    if (pool->schema)
        audit_pairing(pool->pairing, pool->schema, !run->is_over);
}

static void read_inputs(Run *run) {
    const Config *const config = run->config;
    const bool has_truth = config->truth_file.size;
    if (has_truth)
        input_open(&run->truth, config, config->truth_file.bytes,
                   truth_options(config, PART_TRUTH));
    for (size_t i = 0; i < config->inputs.count && !run->is_over; i++) {
        Input input;
        input_open(&input, config, config->inputs.items[i].bytes,
                   truth_options(config, has_truth ? PART_REST : PART_WHOLE));
        input.number = i;
        const bool is_whole = read_input(run, &input) || !input.reader.is_file;
        if (run->session.was_signalled && (!is_whole || i + 1 < config->inputs.count))
            session_cut_short(&run->session, input.name, "a signal ended the reading");
        close_input(run, &input);
    }
    if (has_truth)
        finish_pairing(run);
}

/* This also finds a missing file before any is read. */
static void measure_inputs(Run *run) {
    const Config *const config = run->config;
    bool all_files = true;
    for (size_t i = 0; i < config->inputs.count; i++) {
        const struct stat status = file_status(config->inputs.items[i].bytes);
        if (text_is(config->inputs.items[i], "-") && text_is(config->truth_file, "-"))
            message_fatal("--truth and the predictions cannot both be standard input");
        all_files &= S_ISREG(status.st_mode);
        run->bytes_in_all += (double)status.st_size;
    }
    run->started_at = clock_now();
    run->progress_at =
        all_files && !config->quiet && !config->watch && terminal_can_redraw(STDERR_FILENO)
            ? run->started_at + FIRST_PROGRESS
            : INFINITY;
}

Status run_count(const Config *config) {
    Run run = {.config = config};
    signals_defer();
    measure_inputs(&run);
    session_init(&run.session, config);
    run.wake = signals_catch(run.session.reporter.is_watching);
    read_inputs(&run);
    const Status status = session_finish(&run.session);
    signals_obey();
    session_free(&run.session);
    schema_free(run.truth.schema);
    return status;
}
