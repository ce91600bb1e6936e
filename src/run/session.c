#include "run/session.h"

#include "base/clock.h"

#include <inttypes.h>

static double after(double now, double seconds) {
    return seconds > 0 ? now + seconds : INFINITY;
}

static void load_state(Session *session) {
    const Config *const config = session->config;
    const char *const path = config->state_file.bytes;
    Loader loader;
    loader_init(&loader);
    state_load(&session->state, config, &loader);
    const char *const conflict =
        loader.ledger.has_setup ? setup_conflict(loader.tally.setup, config->rules.setup) : NULL;
    if (conflict)
        message_fatal("--state %s: %s; use the options that made it, or another file", path,
                      conflict);
    tally_merge(&pool_lead(&session->pool)->tally, &loader.tally);
    loader_free(&loader);
}

static void schedule_by_records(Session *session) {
    const size_t every = session->config->every.records;
    session->report_after = every ? pool_lead(&session->pool)->records + every : UINT64_MAX;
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
    if (config->state_file.size)
        load_state(session);
}

void session_free(Session *session) {
    pool_free(&session->pool);
    window_clear(&session->window);
    state_close(&session->state);
    reporter_free(&session->reporter);
}

Goal session_goal(const Session *session, int wake) {
    const Intake *const lead = pool_lead(&session->pool);
    const size_t slice = window_slice(&session->window).records;
    const uint64_t slice_end = slice ? lead->records + (slice - lead->journal.count) : UINT64_MAX;
    const double deadline = fmin(session->report_at, session->slice_ends_at);
    return (Goal){{wake, deadline}, deadline, MIN(session->report_after, slice_end), UINT64_MAX};
}

static Slice detach(Session *session) {
    Slice slice = {.closed = clock_now()};
    pool_gather(&session->pool, true);
    intake_detach(pool_lead(&session->pool), &slice.tally, &slice.journal);
    return slice;
}

bool session_writes_increments(const Session *session) {
    const Config *const config = session->config;
    return config->format->audience == FOR_MERGING && session->reporter.output.stream &&
           !span_is_set(config->window) && (config->reset || !config->state_file.size);
}

void session_reset(Session *session) {
    Slice slice = detach(session);
    tally_free(&slice.tally);
    journal_free(&slice.journal);
    window_clear(&session->window);
    schedule_by_records(session);
    if (!state_save(&session->state, &pool_lead(&session->pool)->tally))
        session->reporter.had_trouble = true;
}

void session_report(Session *session, Occasion occasion) {
    Intake *const lead = pool_lead(&session->pool);
    pool_gather(&session->pool, false);
    if (!span_is_set(session->window.span)) {
        state_report(&session->state, &session->reporter, &lead->tally, occasion, lead->records);
        return;
    }
    Tally total;
    tally_init(&total, session->config->rules.setup);
    window_gather(&session->window, &lead->tally, &lead->journal, clock_now(), &total);
    state_report(&session->state, &session->reporter, &total, occasion, lead->records);
    tally_free(&total);
}

static void check_lines(Session *session) {
    WorkerPool *const pool = &session->pool;
    pool_complain(pool);
    if (session->config->rules.strict && pool->complaints_made) {
        if (session->state.path)
            message_error("--strict stops here, and the state stays as it was last saved");
        exit(STATUS_TROUBLE);
    }
    if (!session->limit && (session->limit = pool_limit(pool, window_bytes(&session->window)))) {
        pool_lead(pool)->tally.traits |= TRAIT_PARTIAL;
        message_error("%s", limit_message(session->limit));
        message_error("the report is partial%s",
                      session->state.path ? ", and the state is not saved" : "");
        session->reporter.had_trouble = true;
    }
}

/* A report that comes late does not shift the later ones, and missed ones are not made up for. */
static double next_tick(double tick, double period) {
    return tick + period * (floor((clock_now() - tick) / period) + 1);
}

void session_attend(Session *session) {
    const Config *const config = session->config;
    const Intake *const lead = pool_lead(&session->pool);
    const Span slice = window_slice(&session->window);
    check_lines(session);
    if (session->limit)
        return;
    const double now = clock_now();
    if (now >= session->slice_ends_at || (slice.records && lead->journal.count >= slice.records)) {
        window_push(&session->window, detach(session));
        session->slice_ends_at = after(now, slice.seconds);
    }
    if (now < session->report_at && lead->records < session->report_after)
        return;
    session_report(session, OCCASION_INTERIM);
    session->reported = lead->records;
    if (config->reset)
        session_reset(session);
    schedule_by_records(session);
    if (!config->every.records)
        session->report_at = next_tick(session->report_at, config->every.seconds);
}

Status session_finish(Session *session) {
    const Config *const config = session->config;
    const Intake *const lead = pool_lead(&session->pool);
    pool_gather(&session->pool, true);
    check_lines(session);
    if (lead->repeated_headers)
        message_note("skipped %" PRIu64 " repeat%s of the header", lead->repeated_headers,
                     lead->repeated_headers == 1 ? "" : "s");
    if (lead->records != session->reported || session->limit)
        session_report(session, OCCASION_FINAL);
    else if (!config->reset)
        session_report(session, OCCASION_CLOSING);
    if (config->state_file.size && !session->limit && session_writes_increments(session))
        session_reset(session);
    if (lead->bad)
        (config->skip_bad ? message_note : message_error)(
            "%" PRIu64 " bad line%s left out%s", lead->bad, lead->bad == 1 ? " was" : "s were",
            config->skip_bad ? "" : "; --skip-bad accepts that");
    return lead->bad && !config->skip_bad ? STATUS_TROUBLE : reporter_status(&session->reporter);
}
