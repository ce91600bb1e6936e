/* What the two halves of a Session share: session.c keeps the schedule, and session_state.c the
 * state. */
#ifndef CMX_RUN_SESSION_STEPS_H
#define CMX_RUN_SESSION_STEPS_H

#include "run/session.h"

static inline Counter *session_total(const Session *session) {
    return &pool_lead(&session->pool)->counter;
}

/* Takes up the counts and the halves of --state, if there is one, or exits. */
void session_load(Session *session);

/* Whether it is saved at each report. */
bool session_is_live(const Session *session);

/* These two give a tally what only the session knows, before it is reported or saved. */
void session_date_records(Session *session);
void session_note_pending(const Session *session, Tally *tally);

/* Like session_save, but it waits for the file to be written. */
void session_save_last(Session *session);

#endif
