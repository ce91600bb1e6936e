/* Loads a session from its state, and saves it there. */
#include "run/audit.h"
#include "run/fingerprint.h"
#include "run/session_steps.h"

static void load_state(Session *session) {
    const Config *const config = session->config;
    Loader loader;
    loader_init(&loader);
    state_open(&session->state, config, &loader);
    const char *const conflict = loader.ledger.has_setup
                                     ? setup_conflict(loader.tally.setup, config->worker.setup)
                                     : nullptr;
    if (conflict)
        message_fatal("--state %s: %s; use the options that made it, or another file",
                      config->state_file.bytes, conflict);
    release(dictionary_map(&session->saved_fields, &loader.tally.field_names));
    /* The halves that wait go by the loader's ids. */
    worker_adopt(pool_lead(&session->pool), &loader.tally.vocabulary);
    tally_merge(&session_total(session)->tally, &loader.tally);
    loader_free(&loader);
}

static void refuse_followed_inputs(const Session *session) {
    const Config *const config = session->config;
    const Bookmarks *const bookmarks = &session->state.resumption.bookmarks;
    for (size_t i = 0; session->state.inputs_are_files && i < config->inputs.count; i++) {
        const Text path = config->inputs.items[i];
        for (size_t j = 0; j < bookmarks->count; j++)
            if (bookmark_fits(&bookmarks->items[j],
                              file_is_standard(path) ? "/dev/stdin" : path.bytes))
                message_fatal("--state %s has counted lines of %s already; give --follow to go on, "
                              "or report with --merge",
                              config->state_file.bytes, file_name(path.bytes));
    }
}

void session_load(Session *session) {
    const Config *const config = session->config;
    state_init(&session->state, config);
    if (config->state_file.size)
        load_state(session);
    refuse_followed_inputs(session);
    Late *const late = &session->state.resumption.late;
    if (config->schema.has_late_truths) {
        session_total(session)->tally.traits |= TRAIT_LATE;
        pool_lead(&session->pool)->late = late;
    }
    late->is_current = !config->follows && !late_count(late);
    if (late_count(late) && !config->schema.has_late_truths)
        message_fatal("--state %s: predictions or truths wait in it; use the --id that made it, or "
                      "another file",
                      config->state_file.bytes);
}

/* What comes from a live stream cannot be read again, so it is saved as it comes. Anything else is
 * saved only once the run has succeeded, so that a retry counts nothing twice. */
bool session_is_live(const Session *session) {
    return !session->state.inputs_are_files &&
           (session->reporter.in_series || session->was_signalled);
}

/* A single report stays the same from run to run. */
void session_date_records(Session *session) {
    Worker *const lead = pool_lead(&session->pool);
    if (!(session->reporter.in_series || session->config->follows) || !lead->read_at ||
        lead->counter.records == session->dated)
        return;
    lead->counter.tally.last_record_at = (double)lead->read_at / 1000;
    session->dated = lead->counter.records;
}

void session_note_pending(const Session *session, Tally *tally) {
    const Late *const late = &session->state.resumption.late;
    const Texts *const groups = &session_total(session)->tally.vocabulary.groups.texts;
    cells_free(&tally->pending);
    for (Id id = 0; id < late->pending.count; id++)
        if (late->pending.items[id])
            cells_add(&tally->pending,
                      (Cell){dictionary_intern(&tally->vocabulary.groups, groups->items[id]), 0,
                             (double)late->pending.items[id]});
}

/* Counts that lack a chosen key are of the wrong fields. */
static void save(Session *session, bool is_last) {
    const Marker marker = session->marker;
    if (!session->state.path || (marker.mark && !session->is_changed))
        return;
    session->owes_save = (!is_last && state_is_busy(&session->state)) ||
                         (marker.mark && !marker.mark(marker.context));
    if (session->owes_save)
        return;
    pool_gather(&session->pool, false);
    if (session->lacked_keys || !audit_keys(pool_lead(&session->pool), false))
        return;
    session_date_records(session);
    session_note_pending(session, &session_total(session)->tally);
    session->is_changed = !(is_last ? state_save : state_begin_saving)(
        &session->state, &session_total(session)->tally);
    session->had_trouble |= session->is_changed;
}

void session_save(Session *session) {
    save(session, false);
}

void session_save_last(Session *session) {
    save(session, true);
}
