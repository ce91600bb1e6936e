/* Pass: takes inputs one after another into a session, each beside its --truth file. A run has one
 * for its own inputs, and one for the file of --against. */
#ifndef CMX_RUN_PASS_H
#define CMX_RUN_PASS_H

#include "run/replay.h"
#include "run/session.h"

typedef struct {
    Session session;
    Input input, truth;
    bool is_assigned;      /* the input is settled, and the workers have it */
    bool names_its_inputs; /* in notes, as there is more than one model */
    int wake;              /* or -1 if it leaves signals to others */
    bool is_over;
} Pass;

/* The pass must not move. */
void pass_init(Pass *pass, const Config *config);
void pass_free(Pass *pass);

static inline Worker *pass_lead(const Pass *pass) {
    return pool_lead(&pass->session.pool);
}

/* A model is all the inputs that share one reading of the truths. Beginning one forgets how the
 * last was read, but not its counts. */
void pass_begin_model(Pass *pass, Replay *truths, ReplaySeat seat);
void pass_end_model(Pass *pass);

void pass_open(Pass *pass, const char *path, int descriptor);
void pass_close(Pass *pass);

/* Reads on towards the schemas of the truths and of the input. Once the input has one, its ids are
 * to be chosen, and it is to be assigned; then the pool can be pumped. */
ReadOutcome pass_settle(Pass *pass, Goal goal, bool hurry);
void pass_choose_ids(Pass *pass);
void pass_assign(Pass *pass);

#endif
