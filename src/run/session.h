/* Session: what is counted so far and when it is next reported, across all inputs. */
#ifndef CMX_RUN_SESSION_H
#define CMX_RUN_SESSION_H

#include "run/pool.h"
#include "run/state.h"

typedef struct {
    const Config *config;
    WorkerPool pool;
    Window window;
    Reporter reporter;
    State state;
    double report_at, slice_ends_at; /* or infinite */
    uint64_t report_after;           /* records, or UINT64_MAX */
    uint64_t reported;               /* records at the last report of --every, or UINT64_MAX */
    Limit limit;
} Session;

/* The session must not move. */
void session_init(Session *session, const Config *config);
void session_free(Session *session);

/* How far reading may go before session_attend has something to do. */
Goal session_goal(const Session *session, int wake);

/* Does what has fallen due: complaints, limits, the window's slices and the reports of --every. */
void session_attend(Session *session);

void session_report(Session *session, Occasion occasion);
void session_reset(Session *session);

/* Whether reports are counts that follow one another in a stream, where none may repeat another. */
bool session_writes_increments(const Session *session);

/* Makes the last report, and returns the status. */
Status session_finish(Session *session);

#endif
