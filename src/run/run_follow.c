/* The run of --follow: reads whichever log has grown, and sleeps while none has. */
#include "base/clock.h"
#include "detect/places.h"
#include "run/against.h"
#include "run/log.h"
#include "run/run.h"
#include "run/signals.h"
#include "run/truth.h"

#include <poll.h>

/* In seconds. A nap grows while nothing comes, and each log gets a turn while several are behind.
 */
constexpr double SHORTEST_NAP = (double)0.005;
constexpr double LONGEST_NAP = (double)0.09;
constexpr double TURN = (double)0.1;

/* How long a signal waits for a log that is far behind, and the counts for a save. */
constexpr double LONGEST_DRAIN = 0.25;
constexpr double LONGEST_UNSAVED = 5;

/* So few bytes are not worth a thread. */
enum { TRICKLE = 1 << 20 };

typedef struct {
    const Config *config;
    Session session;
    Log *logs; /* of predictions, and then any of --truth */
    size_t count, prediction_count;
    Log *truths, *current; /* either may be null */
    bool has_met;          /* the truths have a decoder that suits the predictions */
    int wake;
    double save_at;
} Follow;

static Worker *lead_of(const Follow *follow) {
    return pool_lead(&follow->session.pool);
}

static bool is_within_block(const Follow *follow) {
    Worker *const lead = lead_of(follow);
    return decoder_has_rows(&lead->decoder) ||
           (lead->late_truths && decoder_has_rows(lead->late_truths));
}

/* The counts and the bookmarks agree only between blocks. A save can always wait for that. */
static bool mark_logs(void *context) {
    Follow *const follow = context;
    if (is_within_block(follow))
        return false;
    bool is_marked = !sentence_is_open(&lead_of(follow)->sentence);
    message_while(!is_marked, STANDING_ERROR,
                  "the state is saved only between sentences, and no empty line ends this one");
    for (size_t i = 0; is_marked && i < follow->count; i++)
        is_marked = log_mark(&follow->logs[i]);
    return is_marked;
}

static void turn_to(Follow *follow, Log *log) {
    if (follow->current == log && log->is_begun)
        return;
    Worker *const lead = lead_of(follow);
    worker_end_sentence(lead);
    pool_gather(&follow->session.pool, false);
    uint64_t met = lead->decoder.source.rows.met; /* a key is no typing error if any log has it */
    for (size_t i = 0; i < layout_field_count(&log->schema->layout); i++)
        met |= layout_lacks_key(&log->schema->layout, i) ? 0 : rows_field_bit(i);
    log->input.schema = schema_share(log->schema);
    (log->is_begun ? session_resume : session_assign)(&follow->session, &log->input);
    lead->decoder.source.rows.met = met;
    log->is_begun = true;
    follow->current = log;
}

static void meet_truths(Follow *follow, Log *predictions) {
    Log *const truths = follow->truths;
    Buffer why = {};
    if (!places_suit_truth(truths->schema, predictions->schema, !follow->has_met, &why))
        message_fatal("%s: %s", predictions->input.name, buffer_string(&why));
    if (!follow->has_met)
        worker_set_late_truths(lead_of(follow), truths->schema, truths->input.name);
    follow->has_met = true;
}

static void check_id(const Follow *follow, const Log *log) {
    if (follow->config->assumes_id && layout_lacks_key(&log->schema->layout, ROLE_ID))
        message_fatal("%s: has no field \"id\"; name the one that pairs the logs with --id",
                      log->input.name);
}

/* Predictions need not wait for the first truth if they can be read without it. */
static ReadOutcome settle(Follow *follow, Log *log) {
    Input *const input = &log->input;
    const bool has_partner = follow->truths && log != follow->truths;
    input->options.truth = has_partner ? follow->truths->schema : nullptr;
    input->lacks_its_truths = has_partner && !input->options.truth;
    input->options.task_so_far =
        log == follow->truths ? TASK_OPEN : lead_of(follow)->counter.tally.task;
    const ReadOutcome outcome =
        session_settle(&follow->session, input, session_goal(&follow->session, follow->wake), true);
    if (!input->schema)
        return outcome;
    log_adopt_schema(log);
    if (follow->truths)
        check_id(follow, log);
    if (input->options.truth)
        meet_truths(follow, log);
    for (size_t i = 0; log == follow->truths && i < follow->prediction_count; i++)
        follow->logs[i].is_idle = false;
    return READ_READY;
}

static ReadOutcome pump(Follow *follow, Log *log, Goal goal) {
    BlockReader *const reader = &log->input.reader;
    if (log == follow->truths)
        return worker_count_late_truths(lead_of(follow), reader, goal.records);
    if (log->is_idle)
        goal.bytes = reader->progress + TRICKLE;
    return pool_pump(&follow->session.pool, goal);
}

static ReadOutcome count_lines(Follow *follow, Log *log) {
    Session *const session = &follow->session;
    const double turn_ends_at = clock_now() + TURN;
    if (log != follow->truths)
        turn_to(follow, log);
    ReadOutcome outcome;
    do {
        Goal goal = session_goal(session, follow->wake);
        goal.deadline = fmin(goal.deadline, turn_ends_at);
        session->is_changed = true;
        outcome = pump(follow, log, goal);
        log->is_idle = outcome == READ_PAUSED;
        session_attend(session);
    } while (!session->limit &&
             (is_within_block(follow) ||
              (outcome == READ_READY && log == follow->truths && clock_now() < turn_ends_at)));
    return outcome;
}

/* A new header starts a new input. Predictions are settled again beside truths that are new. */
static void reopen(Follow *follow, Log *log, bool is_new) {
    if (log == follow->truths) {
        worker_set_late_truths(lead_of(follow), nullptr, nullptr);
        follow->has_met = false;
        for (size_t i = 0; i < follow->prediction_count; i++)
            follow->logs[i].input.options.truth = nullptr;
    }
    follow->session.comment_lines += log->input.comment_lines;
    log_reopen(log, is_new);
}

static bool was_settled_alone(const Follow *follow, const Log *log) {
    return log->schema && follow->truths && log != follow->truths && follow->truths->schema &&
           !log->input.options.truth && !log->input.reader.pending.size;
}

/* Returns whether the log may have more right now. */
static bool serve(Follow *follow, Log *log, bool *had_news) {
    if (was_settled_alone(follow, log))
        reopen(follow, log, false);
    const bool has_news = tail_has_news(&log->tail);
    follow->session.is_changed |= log->tail.has_moved;
    log->tail.has_moved = false;
    if (log->is_idle && !has_news)
        return false;
    const uint64_t progress = log->input.reader.progress;
    ReadOutcome outcome = log->schema ? READ_READY : settle(follow, log);
    if (log->schema && log == follow->truths && !(follow->has_met && follow->current))
        return log->is_idle = false; /* they wait for a schema of the predictions */
    if (log->schema)
        outcome = count_lines(follow, log);
    log->is_idle = outcome == READ_PAUSED && !log->tail.has_paused;
    log_note_open_quote(log);
    *had_news |= log->input.reader.progress != progress;
    const char *const failure = reader_failure(&log->input.reader);
    if (failure) {
        session_cut_short(&follow->session, log->input.name, failure);
        follow->session.was_signalled = true;
    } else if (outcome == READ_ENDED) {
        reopen(follow, log, true);
    }
    return !log->is_idle;
}

/* The truths are looked at first, since they may show how the predictions are to be read. */
static bool serve_all(Follow *follow, bool *had_news) {
    Log *const truths = follow->truths;
    bool is_behind = truths && !truths->schema && serve(follow, truths, had_news);
    for (size_t i = 0; i < follow->count && !session_is_over(&follow->session); i++)
        is_behind |= serve(follow, &follow->logs[i], had_news);
    return is_behind;
}

/* With no state to go on from, lines that wait for a sequel are counted as they stand. */
static void take_last_lines(Follow *follow) {
    for (size_t i = 0; i < follow->count; i++) {
        BlockReader *const reader = &follow->logs[i].input.reader;
        reader->cut_short = reader->lacks_paragraphs = true;
        reader->unsearched = reader->pending.size;
        follow->logs[i].is_idle = false;
    }
    serve_all(follow, &(bool){false});
    worker_end_sentence(lead_of(follow));
}

/* What was written before the signal is counted first. */
static void answer_signals(Follow *follow) {
    const unsigned wants = signals_take();
    const double deadline = clock_now() + LONGEST_DRAIN;
    for (size_t i = 0; i < follow->count; i++)
        follow->logs[i].tail.looked_at = -INFINITY;
    while (serve_all(follow, &(bool){false}) && clock_now() < deadline &&
           !session_is_over(&follow->session))
        continue;
    if (wants & WANTS_END && !follow->config->state_file.size && !session_is_over(&follow->session))
        take_last_lines(follow);
    session_answer(&follow->session, wants);
}

static void save_if_due(Follow *follow) {
    const double now = clock_now();
    if (!follow->session.owes_save && now < follow->save_at)
        return;
    session_save(&follow->session);
    follow->save_at = now + LONGEST_UNSAVED;
}

static void nap(const Follow *follow, double seconds) {
    const double left = session_goal(&follow->session, follow->wake).deadline - clock_now();
    poll(&(struct pollfd){follow->wake, POLLIN, 0}, 1,
         (int)ceil(1000 * fmax(fmin(seconds, left), 0)));
}

static void follow_logs(Follow *follow) {
    Session *const session = &follow->session;
    double seconds = SHORTEST_NAP;
    while (!session_is_over(session)) {
        bool had_news = false;
        const bool is_behind = serve_all(follow, &had_news);
        if (!is_behind)
            session_expire(session);
        session_attend(session);
        save_if_due(follow);
        seconds = had_news ? SHORTEST_NAP : fmin(2 * seconds, LONGEST_NAP);
        if (signals_pending())
            answer_signals(follow);
        else if (!is_behind)
            nap(follow, seconds);
    }
}

static void open_logs(Follow *follow, const Texts *paths) {
    const Config *const config = follow->config;
    Bookmarks *const bookmarks = &follow->session.state.resumption.bookmarks;
    size_t *const numbers = allocate(paths->count, sizeof *numbers);
    logs_find_bookmarks(paths, bookmarks, numbers);
    follow->count = paths->count;
    follow->prediction_count = config->inputs.count;
    follow->logs = allocate(paths->count, sizeof *follow->logs);
    follow->truths = config->truth_file.size ? &follow->logs[paths->count - 1] : nullptr;
    for (size_t i = 0; i < paths->count; i++) {
        Log *const log = &follow->logs[i];
        log_open(log, config, paths->items[i].bytes, &bookmarks->items[numbers[i]],
                 !follow->truths         ? PART_WHOLE
                 : log == follow->truths ? PART_TRUTH
                                         : PART_REST);
        log->input.number = i;
    }
    release(numbers);
}

Status run_follow(const Config *given) {
    Config config = *given;
    Texts paths = {};
    for (size_t i = 0; i < config.inputs.count; i++)
        APPEND(paths) = config.inputs.items[i];
    if (config.truth_file.size)
        APPEND(paths) = config.truth_file;
    signals_defer();
    logs_check_paths(&paths, &config);
    Against against;
    Replay truths = {config.truth_file.size ? config.truth_file.bytes : nullptr};
    against_open(&against, &config, &truths);

    Follow follow = {&config};
    Session *const session = &follow.session;
    session_init(session, &config);
    session->had_trouble = against.had_trouble;
    session->marker = (Marker){mark_logs, &follow};
    session->is_changed = true;
    follow.wake = signals_catch(session->reporter.is_watching);
    open_logs(&follow, &paths);
    save_if_due(&follow); /* so that a file is known even if it is rotated before the next start */
    follow_logs(&follow);
    for (size_t i = 0; i < follow.count; i++) {
        log_note_unfinished(&follow.logs[i]);
        session->comment_lines += follow.logs[i].input.comment_lines;
    }
    const Status status = session_finish(session);
    signals_obey();

    session_free(session);
    for (size_t i = 0; i < follow.count; i++)
        log_close(&follow.logs[i]);
    release(follow.logs);
    release(paths.items);
    against_free(&against);
    replay_free(&truths);
    return status;
}
