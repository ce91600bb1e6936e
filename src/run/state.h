/* State: the file of --state, which is locked while in use and replaced whole at each save. */
#ifndef CMX_RUN_STATE_H
#define CMX_RUN_STATE_H

#include "run/file.h"
#include "run/reporter.h"

typedef struct {
    const char *path;      /* null without --state */
    FILE *locked;          /* the file that is there now */
    bool inputs_are_files; /* that are finished */
    Resumption resumption;

    pid_t saver; /* a child that is writing `replacement`, or 0 */
    Replacement replacement;
    double busy_since, rests_until;
} State;

/* The state must not move. */
void state_init(State *state, const Config *config);

/* Makes the file if need be, locks it and loads it, or exits. */
void state_open(State *state, const Config *config, Loader *loader);

/* Partial counts are never saved. False after a complaint; the file then still holds the last save.
 */
bool state_save(State *state, Tally *tally);

/* The same, but where very many halves wait, a child writes them while the reading goes on. The
 * state is then busy for a while, and state_attend is to be called until the child has ended, or
 * state_await once. */
bool state_begin_saving(State *state, Tally *tally);
bool state_is_busy(const State *state);
bool state_attend(State *state);
bool state_await(State *state);

/* Whether a run that has made its last report, and saved nothing yet, should save. */
bool state_may_save_last(const State *state, const Reporter *reporter, bool had_trouble);
void state_close(State *state);

#endif
