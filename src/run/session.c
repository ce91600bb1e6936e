#include "run/session.h"

#include "base/clock.h"
#include "base/glyph.h"
#include "run/audit.h"
#include "run/describe.h"
#include "run/session_steps.h"
#include "run/signals.h"

#include <inttypes.h>

/* In seconds, between looks at a save that is under way. */
constexpr double SAVER_PERIOD = (double)0.05;

static double after(double now, double seconds) {
    return seconds > 0 ? now + seconds : INFINITY;
}

static void schedule_by_records(Session *session) {
    const size_t every = session->config->every.records;
    session->report_after = every ? session_total(session)->records + every : UINT64_MAX;
}

void session_init(Session *session, const Config *config) {
    const double now = clock_now();
    *session = (Session){
        .config = config,
        .window.span = config->window,
        .report_at = after(now, config->every.seconds),
        .reported = UINT64_MAX,
    };
    session->slice_ends_at = after(now, window_slice(&session->window).seconds);
    pool_init(&session->pool, config);
    schedule_by_records(session);
    reporter_init(&session->reporter, config);
    session_load(session);
}

void session_free(Session *session) {
    pool_free(&session->pool);
    window_clear(&session->window);
    state_close(&session->state);
    reporter_free(&session->reporter);
    dictionary_free(&session->saved_fields);
}

ReadOutcome session_settle(Session *session, Input *input, Goal goal, bool hurry) {
    Worker *const lead = pool_lead(&session->pool);
    const size_t every = session->config->every.records;
    hurry |= clock_now() >= goal.deadline;
    const ReadOutcome outcome = input_settle(
        input, every ? MIN(every, OPENING_LINES) : OPENING_LINES, goal.patience, hurry);
    lead->account.read += input->prose_lines;
    worker_ignore(lead, (size_t)input->prose_lines);
    input->prose_lines = 0;
    if (outcome == READ_READY && !input->schema)
        worker_reject(lead, input->name, input->opening.line);
    /* A report that has just fallen due must not miss the lines that wait here. */
    return outcome == READ_PAUSED && !hurry && clock_now() >= goal.deadline
               ? session_settle(session, input, goal, true)
               : outcome;
}

static void leave_schema(Session *session) {
    Worker *const lead = pool_lead(&session->pool);
    pool_gather(&session->pool, true);
    session->lacked_keys |= !audit_keys(lead, true);
    session->had_trouble |= session->lacked_keys | !audit_skipped_lines(lead);
    session->had_trouble |= !audit_scheme(lead);
    dictionary_free(&lead->account.comments);
}

void session_forget_reading(Session *session) {
    if (!session->pool.schema)
        return;
    leave_schema(session);
    pool_show_bad_lines(&session->pool);
    pool_forget_reading(&session->pool);
    session_total(session)->tally.traits &= ~(unsigned)(TRAIT_ORDER_ASSUMED | TRAIT_ORDER_OTHER);
}

void session_assign(Session *session, Input *input) {
    WorkerPool *const pool = &session->pool;
    const Schema *const schema = input->schema;
    const bool is_new = !pool->schema || !schema_equal(pool->schema, schema);
    if (is_new && session->config->follows) /* a log is never left for good */
        pool_gather(pool, true);
    else if (is_new && pool->schema)
        leave_schema(session);
    if (is_new && schema->advice.size)
        message_note("%s: %s", input->name, schema->advice.bytes);
    if (!session->has_begun && pool->truth)
        describe_columns(&session->reporter.columns_read, pool->truth->schema);
    if (!session->has_begun)
        describe_columns(&session->reporter.columns_read, schema);
    if (!session->has_begun && (pool->truth || session->config->schema.has_late_truths))
        describe_pairing(&session->reporter.columns_read,
                         pool->truth ? pool->truth->schema : schema);
    session->had_trouble |= !describe_input(input, pool->schema, &session->saved_fields,
                                            &session_total(session)->tally);
    pool_assign(pool, input);
    session->has_begun = true;
}

void session_resume(Session *session, Input *input) {
    pool_gather(&session->pool, !schema_equal(session->pool.schema, input->schema));
    pool_assign(&session->pool, input);
}

Goal session_goal(const Session *session, int wake) {
    const Counter *const total = session_total(session);
    const size_t slice = window_slice(&session->window).records;
    const uint64_t slice_end = slice ? total->records + (slice - total->journal.count) : UINT64_MAX;
    const bool awaits_saver =
        session->state.saver || (session->owes_save && state_is_busy(&session->state));
    const double deadline = fmin(fmin(session->report_at, session->slice_ends_at),
                                 awaits_saver ? clock_now() + SAVER_PERIOD : INFINITY);
    return (Goal){{wake, deadline}, deadline, MIN(session->report_after, slice_end), UINT64_MAX};
}

static Slice detach(Session *session) {
    Slice slice = {.closed = clock_now()};
    pool_gather(&session->pool, true);
    worker_detach(pool_lead(&session->pool), &slice.tally, &slice.journal);
    return slice;
}

/* Whether reports are counts that follow one another in a stream, where none may repeat another. */
static bool writes_increments(const Session *session) {
    const Config *const config = session->config;
    return config->format->audience == FOR_MERGING && session->reporter.output.stream &&
           !span_is_set(config->window) && (config->reset || !config->state_file.size);
}

void session_expire(Session *session) {
    Worker *const lead = pool_lead(&session->pool);
    if (!lead->late || !session->pool.schema)
        return;
    const size_t before = late_count(lead->late);
    lead->late->is_current = true;
    late_expire(lead->stages);
    lead->late->is_current = !session->config->follows;
    session->is_changed |= late_count(lead->late) != before;
}

static void reset(Session *session) {
    Slice slice = detach(session);
    tally_free(&slice.tally);
    journal_free(&slice.journal);
    window_clear(&session->window);
    session->reporter.has_forgotten = true;
    session->is_changed = true;
    schedule_by_records(session);
    if (session_is_live(session))
        session_save(session);
}

static void report(Session *session, Tally *tally, Occasion occasion) {
    const Worker *const lead = pool_lead(&session->pool);
    tally_settle(tally);
    if (tally->word_among_scores && !session->said_word) {
        session->said_word = true;
        session->had_trouble |= !audit_scores(tally, session->config);
    }
    if (occasion == OCCASION_INTERIM && !session->said_keys)
        session->said_keys = !audit_keys(lead, true);
    session_note_pending(session, tally);
    reporter_evaluate(&session->reporter, tally, occasion);
    if (session_is_live(session) && (occasion == OCCASION_INTERIM || occasion >= OCCASION_CLOSING))
        (occasion == OCCASION_INTERIM ? session_save : session_save_last)(session);
    if (writes_increments(session) && (occasion == OCCASION_INTERIM || session->state.path))
        cells_free(&tally->pending); /* a later increment will have those predictions again */
    reporter_publish(&session->reporter, lead->counter.records);
}

void session_report(Session *session, Occasion occasion) {
    Counter *const total = session_total(session);
    session->reporter.in_series |= occasion == OCCASION_INTERIM;
    if (!session->config->follows && occasion != OCCASION_PREVIEW)
        session_expire(session);
    pool_gather(&session->pool, false);
    session_date_records(session);
    if (!span_is_set(session->window.span)) {
        report(session, &total->tally, occasion);
        return;
    }
    Tally latest;
    tally_init(&latest, session->config->worker.setup);
    window_gather(&session->window, &total->tally, &total->journal, clock_now(), &latest);
    const size_t most = session->window.span.records;
    session->reporter.has_forgotten |=
        session->window.has_dropped || (most && total->records > most);
    report(session, &latest, occasion);
    tally_free(&latest);
}

void session_answer(Session *session, unsigned wants) {
    if (wants & WANTS_REPORT)
        session_report(session, OCCASION_INTERIM);
    else if (wants == WANTS_REDRAW)
        session_report(session, OCCASION_REDRAW);
    if (wants & WANTS_RESET || (wants & WANTS_REPORT && writes_increments(session)))
        reset(session);
    session->was_signalled |= wants & WANTS_END;
}

void session_cut_short(Session *session, const char *name, const char *cause) {
    session_total(session)->tally.traits |= TRAIT_PARTIAL;
    message_error("%s%s%s", name, *name ? ": " : "", cause);
    message_error("the report is partial%s",
                  session->state.path ? ", and the state is not saved" : "");
    session->had_trouble = true;
}

static void check_lines(Session *session) {
    WorkerPool *const pool = &session->pool;
    pool_show_bad_lines(pool);
    if (session->config->worker.stops_at_bad_line && pool->bad_lines_shown) {
        if (session->state.path)
            message_error("--strict stops here, and the state stays as it was last saved");
        exit(STATUS_TROUBLE);
    }
    if (!session->limit && (session->limit = pool_limit(pool)))
        session_cut_short(session, "", limit_message(session->limit));
    if (session->state.resumption.late.was_full && !session->said_full)
        message_note("the predictions that wait fill their share of --max-memory, so the oldest "
                     "now count as missing");
    session->said_full = session->state.resumption.late.was_full;
}

/* It grows whenever a report is to be made again at the end. A series goes by its records, but a
 * file, counts to merge, and what is pending must be right about the other lines too. */
static uint64_t count_events(const Session *session) {
    const Worker *const lead = pool_lead(&session->pool);
    if (!lead->late && session->reporter.output.stream &&
        session->config->format->audience != FOR_MERGING)
        return lead->counter.records;
    uint64_t count = lead->late ? lead->late->given_up[SIDE_PREDICTION] : 0;
    for (Fate fate = FATE_RECORD; fate_is_counted(fate); fate++)
        count += lead->account.by_fate[fate];
    return count;
}

/* A report that comes late does not shift the later ones, and missed ones are not made up for. */
static double next_tick(double tick, double period) {
    return tick + period * (floor((clock_now() - tick) / period) + 1);
}

void session_attend(Session *session) {
    const Config *const config = session->config;
    const Counter *const total = session_total(session);
    const Span slice = window_slice(&session->window);
    check_lines(session);
    if (session->limit)
        return;
    if (!state_attend(&session->state))
        session->had_trouble = session->is_changed = true;
    if (session->owes_save)
        session_save(session);
    const double now = clock_now();
    if (now >= session->slice_ends_at || (slice.records && total->journal.count >= slice.records)) {
        window_push(&session->window, detach(session));
        session->slice_ends_at = after(now, slice.seconds);
    }
    if (now < session->report_at && total->records < session->report_after)
        return;
    session_report(session, OCCASION_INTERIM);
    session->reported = count_events(session);
    if (config->reset)
        reset(session);
    schedule_by_records(session);
    if (!config->every.records)
        session->report_at = next_tick(session->report_at, config->every.seconds);
}

static void note_skipped(uint64_t count, const char *what, const char *of) {
    if (count)
        message_note("skipped %" PRIu64 " %s%s%s", count, what, count == 1 ? "" : "s", of);
}

static void end_reading(Session *session) {
    const LineAccount *const account = &pool_lead(&session->pool)->account;
    leave_schema(session);
    check_lines(session);
    assert(session->limit || session->was_signalled || account_balances(account));
    note_skipped(account->by_fate[FATE_HEADER], "repeat", " of the header");
    note_skipped(account->by_fate[FATE_COMMENT] + session->comment_lines, "comment line", "");
}

static void sum_up_bad_lines(Session *session) {
    const uint64_t bad = session_total(session)->bad;
    const bool is_accepted = session->config->skip_bad;
    if (bad)
        (is_accepted ? message_note : message_error)(
            "%" PRIu64 " bad line%s left out%s%s", bad, bad == 1 ? " was" : "s were",
            session->config->worker.stages.is_rival ? " of --against" : "",
            is_accepted ? "" : "; --skip-bad accepts that");
    session->had_trouble |= bad && !is_accepted;
}

bool session_close(Session *session) {
    end_reading(session);
    sum_up_bad_lines(session);
    return !session->had_trouble;
}

Status session_finish(Session *session) {
    const Config *const config = session->config;
    const Counter *const total = session_total(session);
    end_reading(session);
    if (!config->follows)
        session_expire(session);
    if (config->schema.has_late_truths)
        session->had_trouble |= !audit_late(&session->state.resumption.late,
                                            session->state.path || session->was_signalled);
    if (count_events(session) != session->reported || total->tally.traits & TRAIT_PARTIAL)
        session_report(session, OCCASION_FINAL);
    else if (!config->reset)
        session_report(session, OCCASION_CLOSING);
    if (config->state_file.size && !session->limit && (config->reset || writes_increments(session)))
        reset(session);
    sum_up_bad_lines(session);
    if (session_is_live(session)
            ? session->marker.mark || session->owes_save
            : state_may_save_last(&session->state, &session->reporter, session->had_trouble))
        session_save_last(session);
    session->had_trouble |= !state_await(&session->state);
    return session->had_trouble ? STATUS_TROUBLE : reporter_status(&session->reporter);
}
