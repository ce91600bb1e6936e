/* WorkerPool: the threads that count an input, each into a tally of its own. They work only inside
 * pool_pump, so the rest of the program has one thread. */
#ifndef CMX_RUN_POOL_H
#define CMX_RUN_POOL_H

#include "count/repeats.h"
#include "run/input.h"

typedef struct WorkerPool WorkerPool;

typedef struct {
    WorkerPool *pool;
    pthread_t thread;
    Intake intake;
    Repeats repeats;
    ReadOutcome outcome;
} Worker;

/* A pump ends at the first of these, at a signal, or when a worker needs attention. */
typedef struct {
    Patience patience; /* for idle input */
    double deadline;   /* for busy input too */
    uint64_t records;  /* counted in all, or UINT64_MAX */
    uint64_t bytes;    /* read of this input, or UINT64_MAX */
} Goal;

struct WorkerPool {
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

void pool_init(WorkerPool *pool, const Config *config);
void pool_free(WorkerPool *pool);

/* These take over the layouts of settled inputs. The truth comes first. */
void pool_assign_truth(WorkerPool *pool, Input *input);
void pool_assign(WorkerPool *pool, Input *input);

/* READY if the goal or something else stopped it, PAUSED if the input is idle. With --truth, it has
 * ENDED when either file has. */
ReadOutcome pool_pump(WorkerPool *pool, Goal goal);

/* Reads on to the end of the input, or of the truth, and returns how many rows were left. */
uint64_t pool_count_rest(WorkerPool *pool, bool of_truth);

static inline Intake *pool_lead(const WorkerPool *pool) {
    return &pool->workers.items[0]->intake;
}

/* Moves all that was counted to the lead. With `forget`, the others also drop their spellings. */
void pool_gather(WorkerPool *pool, bool forget);

/* Prints the first few bad lines of the run, in order. */
void pool_complain(WorkerPool *pool);

/* The limit that was reached, if any, given the bytes that are held elsewhere. */
Limit pool_limit(WorkerPool *pool, size_t other_bytes);

#endif
