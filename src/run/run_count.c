/* The run loop: reads each input in turn, stopping for whatever falls due and for signals. */
#include "base/clock.h"
#include "detect/fields.h"
#include "run/against.h"
#include "run/run.h"
#include "run/signals.h"
#include "run/terminal.h"
#include "run/truth.h"

#include <unistd.h>

constexpr double FIRST_PROGRESS = 1;
constexpr double PROGRESS_PERIOD = 0.25;

typedef struct {
    const Config *config;
    Pass pass;
    Against against;
    Replay truths;

    /* A signal is answered once the pipe is empty, or all that it can have held has been read. */
    unsigned wants;
    uint64_t drained_at;

    bool previewed;
    double started_at, progress_at; /* the latter is infinite if there is no progress line */
    double bytes_done, bytes_in_all;
} Run;

static Worker *lead_of(const Run *run) {
    return pass_lead(&run->pass);
}

static ReadOutcome advance(Run *run, Goal goal) {
    Pass *const pass = &run->pass;
    if (!pass->is_assigned) {
        const ReadOutcome outcome = pass_settle(pass, goal, run->wants);
        if (!pass->input.schema)
            return outcome;
        pass_choose_ids(pass);
        against_meet(&run->against, pass);
        pass_assign(pass);
    }
    return pool_pump(&pass->session.pool, goal);
}

/* Until both have ended, there is no telling whether a rival's records are the same as ours. */
static void set_unpaired(Run *run, bool is_unpaired) {
    unsigned *const traits = &lead_of(run)->counter.tally.traits;
    if (is_unpaired)
        against_rest(&run->against);
    if (run->against.is_pairing)
        *traits = is_unpaired ? *traits | TRAIT_UNPAIRED : *traits & ~(unsigned)TRAIT_UNPAIRED;
}

static void answer_signals(Run *run) {
    if (run->wants & WANTS_RESET)
        meeting_give_up(&run->against.meeting, OBSTACLE_SIGNAL);
    set_unpaired(run, run->wants & WANTS_REPORT);
    session_answer(&run->pass.session, run->wants);
    set_unpaired(run, false);
    run->pass.is_over = run->pass.session.was_signalled;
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
    Goal goal = session_goal(&run->pass.session, run->pass.wake);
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
    const Schema *const schema = run->pass.session.pool.schema;
    const Text name = schema_field(schema, TASKS[schema->task].score_role)->name;
    const bool is_telling =
        task_scores_positive(&TASKS[schema->task]) && (!name.size || fields_meaning(schema, name));
    if (is_telling)
        pool_gather(&run->pass.session.pool, false);
    run->previewed = total->records >= OPENING_LINES || !is_telling;
    if (!run->previewed || !is_telling)
        return;
    set_unpaired(run, true);
    session_report(&run->pass.session, OCCASION_PREVIEW);
    set_unpaired(run, false);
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
    Session *const session = &run->pass.session;
    ReadOutcome outcome = READ_READY;
    while (outcome != READ_ENDED && !run->pass.is_over) {
        const Goal goal = next_goal(run, input);
        outcome = advance(run, goal);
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
        run->pass.is_over |= session->limit;
    }
    return outcome == READ_ENDED;
}

static void note_arrival_time(const Config *config) {
    if ((config->every.seconds > 0 && !config->watch) || config->window.seconds > 0)
        message_note("--%s goes by the time at which lines arrive, and these are all there; to go "
                     "by a time in the records, group by it, as with -g ts/1d",
                     config->window.seconds > 0 ? "window" : "every");
}

/* Reads the inputs from `first` up to `end` as one model. */
static void read_model(Run *run, size_t first, size_t end) {
    const Texts *const paths = &run->config->inputs;
    Pass *const pass = &run->pass;
    pass_begin_model(pass, &run->truths, SEAT_OURS);
    for (size_t i = first; i < end && !pass->is_over; i++) {
        Input *const input = &pass->input;
        pass_open(pass, paths->items[i].bytes, file_open(paths->items[i].bytes));
        input->number = i;
        const bool is_whole = read_input(run, input) || !input->reader.is_file;
        if (pass->session.was_signalled && (!is_whole || i + 1 < paths->count))
            session_cut_short(&pass->session, input->name, "a signal ended the reading");
        run->bytes_done += (double)input->reader.size;
        pass_close(pass);
    }
    pass_end_model(pass);
    against_end_model(&run->against, pass);
}

static void read_inputs(Run *run) {
    const size_t count = run->config->inputs.count;
    const size_t each = config_has_models(run->config) ? 1 : count;
    for (size_t i = 0; i < count && !run->pass.is_over; i += each)
        read_model(run, i, i + each);
    lead_of(run)->counter.tally.traits |= against_finish(&run->against);
    run->pass.session.had_trouble |= run->against.had_trouble;
}

/* This also finds a missing file before any is read. */
static void measure_inputs(Run *run) {
    const Config *const config = run->config;
    bool all_files = true;
    for (size_t i = 0; i < config->inputs.count; i++) {
        const struct stat status = file_status(config->inputs.items[i].bytes);
        if (file_is_standard(config->inputs.items[i]) && file_is_standard(config->truth_file))
            message_fatal("--truth and the predictions cannot both be standard input");
        if (file_is_standard(config->rival_file) &&
            (file_is_standard(config->inputs.items[i]) || file_is_standard(config->truth_file)))
            message_fatal("--against and another input cannot both be standard input");
        all_files &= S_ISREG(status.st_mode);
        run->bytes_in_all += (double)status.st_size;
    }
    if (all_files)
        note_arrival_time(config);
    run->started_at = clock_now();
    run->progress_at =
        all_files && !config->quiet && !config->watch && terminal_can_redraw(STDERR_FILENO)
            ? run->started_at + FIRST_PROGRESS
            : INFINITY;
}

Status run_count(const Config *given) {
    Config config = *given;
    Run run = {.config = &config,
               .truths = {config.truth_file.size ? config.truth_file.bytes : nullptr}};
    signals_defer();
    measure_inputs(&run);
    if (config_has_models(&config) && config.inputs.count > 1)
        replay_keep(&run.truths);
    against_open(&run.against, &config, &run.truths);
    pass_init(&run.pass, &config);
    run.pass.wake = signals_catch(run.pass.session.reporter.is_watching);
    read_inputs(&run);
    const Status status = session_finish(&run.pass.session);
    signals_obey();
    pass_free(&run.pass);
    against_free(&run.against);
    replay_free(&run.truths);
    return status;
}
