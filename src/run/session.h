/* Session: what is counted so far, and when it is next reported and saved, across all inputs. */
#ifndef CMX_RUN_SESSION_H
#define CMX_RUN_SESSION_H

#include "run/pool.h"
#include "run/reporter.h"
#include "run/state.h"

/* Brings the bookmarks up to the counts before a save. False if that must wait. */
typedef struct {
    bool (*mark)(void *context); /* or null */
    void *context;
} Marker;

typedef struct {
    const Config *config;
    WorkerPool pool;
    Window window;
    Reporter reporter;
    State state;
    Marker marker;
    bool is_changed; /* since the last save; it is kept up only with a marker */
    bool owes_save;
    Dictionary saved_fields;         /* that the state's counts were read from */
    double report_at, slice_ends_at; /* or infinite */
    uint64_t report_after;           /* records, or UINT64_MAX */
    uint64_t reported;               /* events at the last report of --every, or UINT64_MAX */
    uint64_t dated;                  /* records when the last one's time was noted */
    uint64_t comment_lines;          /* above the records */
    Limit limit;
    bool has_begun; /* on some input */
    bool was_signalled, said_keys, said_word, said_full;
    bool had_trouble, lacked_keys;
} Session;

/* The session must not move. */
void session_init(Session *session, const Config *config);
void session_free(Session *session);

/* Reads on towards the schema of an input, and accounts for the lines that this passes. */
ReadOutcome session_settle(Session *session, Input *input, Goal goal, bool hurry);

/* Starts on a settled input, or goes back to one, and takes over its schema. */
void session_assign(Session *session, Input *input);
void session_resume(Session *session, Input *input);

/* Makes the next input a start, which need not be read as the last was. The counts stay. */
void session_forget_reading(Session *session);

/* How far reading may go before session_attend has something to do. */
Goal session_goal(const Session *session, int wake);

/* Does what has fallen due: complaints, limits, the window's slices and the reports of --every. */
void session_attend(Session *session);

/* Complains that the reading ended early, and marks the counts partial. */
void session_cut_short(Session *session, const char *name, const char *cause);

void session_report(Session *session, Occasion occasion);

/* Does what the Wants of signals ask. */
void session_answer(Session *session, unsigned wants);

static inline bool session_is_over(const Session *session) {
    return session->limit || session->was_signalled;
}

/* Gives up on late truths that are overdue, once all the lines that came have been read. */
void session_expire(Session *session);

/* Saves the state while the run goes on, or else comes to owe that. */
void session_save(Session *session);

/* Ends a session that makes no report. False if there was trouble. */
bool session_close(Session *session);

/* Makes the last report, and returns the status. */
Status session_finish(Session *session);

#endif
