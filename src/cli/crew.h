/* Crew: the threads that count an input, each into a tally of its own. They work only inside
 * crew_pump, so the rest of the program has one thread. */
#ifndef CMX_CLI_CREW_H
#define CMX_CLI_CREW_H

#include "cli/input.h"
#include "count/repeats.h"

typedef struct Crew Crew;

typedef struct {
    Crew *crew;
    pthread_t thread;
    Intake intake;
    Repeats repeats;
    FeedOutcome outcome;
} Worker;

/* A pump ends at the first of these, at a signal, or when a worker needs attention. */
typedef struct {
    Patience patience; /* for idle input */
    double deadline;   /* for busy input too */
    uint64_t records;  /* counted in all, or UINT64_MAX */
    uint64_t bytes;    /* read of this input, or UINT64_MAX */
} Goal;

struct Crew {
    const Config *config;
    LIST(Worker *) workers; /* the first is the main thread, and its tally is the total */
    size_t most_workers;
    Layout *layout;
    Input *input;
    Input *truth_input; /* or NULL */
    Source truths;
    size_t complaints_made;

    Goal goal;
    size_t working;
    atomic_bool stopping;
};

void crew_init(Crew *crew, const Config *config);
void crew_free(Crew *crew);

/* These take over the layouts of settled inputs. The truth comes first. */
void crew_assign_truth(Crew *crew, Input *input);
void crew_assign(Crew *crew, Input *input);

/* READY if the goal or something else stopped it, PAUSED if the input is idle. With --truth, it has
 * ENDED when either file has. */
FeedOutcome crew_pump(Crew *crew, Goal goal);

/* Reads on to the end of the input, or of the truth, and returns how many rows were left. */
uint64_t crew_count_rest(Crew *crew, bool of_truth);

static inline Intake *crew_lead(const Crew *crew) {
    return &crew->workers.items[0]->intake;
}

/* Moves all that was counted to the lead. With `forget`, the others also drop their spellings. */
void crew_gather(Crew *crew, bool forget);

/* Prints the first few bad lines of the run, in order. */
void crew_complain(Crew *crew);

/* The limit that was reached, if any, given the bytes that are held elsewhere. */
Limit crew_limit(Crew *crew, size_t other_bytes);

#endif
