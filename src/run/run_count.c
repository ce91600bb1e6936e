/* The run loop: reads each input in turn, stopping for whatever falls due and for signals. */
#include "base/clock.h"
#include "base/glyph.h"
#include "detect/sample.h"
#include "run/describe.h"
#include "run/run.h"
#include "run/session.h"
#include "run/signals.h"
#include "run/terminal.h"

#include <inttypes.h>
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

/* Takes back a first line that proved to be no record. */
static void retract(Run *run, Input *input) {
    Intake *const lead = pool_lead(&run->session.pool);
    if (input->number || run->config->state_file.size)
        message_fatal(
            "%s: the first line was counted before the others came, but is no record; drop it "
            "with -H or --skip 1",
            input->name);
    session_reset(&run->session);
    lead->tally.task = TASK_OPEN;
    lead->tally.traits = 0;
    lead->bad = 0;
    if (!input->layout->has_header)
        intake_reject(lead, input->name, 1, FAULT_UNLIKE_THE_REST,
                      (Text){input->lone.text.bytes, input->lone.text.size - 1});
}

static void start_reading(Run *run, Input *input) {
    WorkerPool *const pool = &run->session.pool;
    Buffer *const columns_read = &run->session.reporter.columns_read;
    const bool is_first = !pool->layout || input->lone.was_misread;
    if (input->lone.was_misread)
        retract(run, input);
    describe_input(input, &pool_lead(pool)->tally);
    if (is_first && input->layout->advice.size)
        message_note("%s: %s", input->name, input->layout->advice.bytes);
    if (is_first && pool->truth_input)
        add_columns_read(columns_read, run->truth.layout);
    if (is_first)
        add_columns_read(columns_read, input->layout);
    pool_assign(pool, input);
}

static ReadOutcome settle(Run *run, Input *input, Goal goal) {
    const size_t every = run->config->every.records;
    const bool hurry = run->wants || clock_now() >= goal.deadline;
    const ReadOutcome outcome = input_settle(
        input, every ? MIN(every, OPENING_LINES) : OPENING_LINES, goal.patience, hurry);
    if (outcome == READ_READY && !input->is_settled)
        intake_reject(pool_lead(&run->session.pool), input->name, input->opening.line,
                      FAULT_LONG_RECORD, text_of(""));
    /* A report that has just fallen due must not miss the lines that wait here. */
    return outcome == READ_PAUSED && !hurry && clock_now() >= goal.deadline
               ? settle(run, input, goal)
               : outcome;
}

static ReadOutcome advance(Run *run, Input *input, Goal goal) {
    if (run->config->truth_file.size && !run->truth.is_settled) {
        const ReadOutcome outcome = settle(run, &run->truth, goal);
        if (outcome == READ_ENDED)
            message_fatal("%s: has 0 records; --truth takes a file of true labels",
                          run->truth.name);
        if (!run->truth.is_settled)
            return outcome;
        pool_assign_truth(&run->session.pool, &run->truth);
    }
    if (!input->is_settled) {
        input->request.truths = run->truth.layout ? run->truth.layout->truths : (Texts){0};
        const ReadOutcome outcome = settle(run, input, goal);
        if (!input->is_settled)
            return outcome;
        start_reading(run, input);
    }
    if (input->lone.is_waiting) { /* count that line alone, and then look again */
        goal.bytes = 0;
        input->is_settled = false;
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
    run->is_over = run->wants & WANTS_END;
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
           !config->request.fields[ROLE_PROBS].size && config->request.kind != TASK_LABELS;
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

static void preview(Run *run) {
    const Intake *const lead = pool_lead(&run->session.pool);
    if (lead->tally.task >= TASK_SCORES)
        pool_gather(&run->session.pool, false);
    run->previewed = lead->records >= OPENING_LINES || lead->tally.task < TASK_SCORES;
    if (run->previewed && lead->tally.task >= TASK_SCORES)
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

static void read_input(Run *run, Input *input) {
    Session *const session = &run->session;
    for (ReadOutcome outcome = READ_READY; outcome != READ_ENDED && !run->is_over;) {
        const Goal goal = next_goal(run, input);
        outcome = advance(run, input, goal);
        const bool at_quota = pool_lead(&session->pool)->records >= goal.records;
        session_attend(session);
        if (wants_preview(run) && input->is_settled && outcome == READ_READY &&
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
}

static void check_read(Run *run, const Input *input) {
    if (!input->reader.error)
        return;
    message_error("%s: %s", input->name, strerror(input->reader.error));
    run->session.reporter.had_trouble = true;
}

/* `extra` rows of the predictions had no truth. */
static void check_lengths(Run *run, uint64_t extra) {
    WorkerPool *const pool = &run->session.pool;
    const uint64_t paired = pool->truths.rows.given;
    const uint64_t unused = pool_count_rest(pool, true);
    check_read(run, &run->truth);
    const Rows *const ours = &pool_lead(pool)->source.rows, *const theirs = &pool->truths.rows;
    if (ours->layout && theirs->layout &&
        ours->given + ours->gaps == theirs->given + theirs->gaps &&
        ours->gap_digest != theirs->gap_digest &&
        MIN(ours->layout->width, theirs->layout->width) == 1)
        message_fatal(
            "--truth %s has as many lines as the predictions, but empty ones in other places; "
            "if they are missing values, join the files with paste, and else remove them",
            run->truth.name);
    if (extra || unused)
        message_fatal("--truth %s has %" PRIu64 " records, but there are %" PRIu64
                      " predictions; they pair "
                      "up line by line, so check for a header or a lost line",
                      run->truth.name, paired + unused, paired + extra);
}

/* A JSON path that no line had is a slip, not a model that never answers. */
static void check_paths(Run *run) {
    const WorkerPool *const pool = &run->session.pool;
    if (!pool->layout || !pool->layout->unseen_path.size)
        return;
    const Text path = pool->layout->unseen_path;
    for (size_t i = 0; i < pool->workers.count; i++)
        if (json_has_met(&pool->workers.items[i]->intake.source.rows.json, path))
            return;
    message_error("%s: no line has the field \"%s\"; a field is a key, or a path such as a.b",
                  pool->input->name, glyph_shown(path).string);
    run->session.reporter.had_trouble = true;
}

static void read_inputs(Run *run) {
    const Config *const config = run->config;
    const bool has_truth = config->truth_file.size;
    uint64_t extra = 0;
    for (size_t i = 0; i < config->inputs.count && !run->is_over; i++) {
        Input input;
        input_open(&input, config, config->inputs.items[i].bytes,
                   has_truth ? PART_REST : PART_WHOLE);
        input.number = i;
        read_input(run, &input);
        if (input.is_settled && !run->is_over) {
            extra += has_truth ? pool_count_rest(&run->session.pool, false) : 0;
            check_paths(run);
        }
        check_read(run, &input);
        run->bytes_done += (double)input.reader.size;
        input_close(&input);
    }
    if (has_truth && !run->is_over)
        check_lengths(run, extra);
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
    if (config->truth_file.size)
        input_open(&run.truth, config, config->truth_file.bytes, PART_TRUTH);
    read_inputs(&run);
    const Status status = session_finish(&run.session);
    signals_obey();
    if (config->truth_file.size)
        input_close(&run.truth);
    session_free(&run.session);
    return status;
}
