/* WorkerPool: the threads that count an input, each with a worker of its own.
 *
 * They exist only inside pool_pump, so the rest of the program has one thread. There each takes
 * blocks from the one reader and counts them, until one of them finds a reason to stop them all;
 * the others finish their blocks. The first worker, the lead, is the main thread's, and
 * gathering moves what the others have counted into its tally. */
#ifndef CMX_RUN_POOL_H
#define CMX_RUN_POOL_H

#include "run/input.h"

/* A pump ends at the first of these, at a signal, or when a worker needs attention. */
typedef struct {
    Patience patience; /* for idle input */
    double deadline;   /* for busy input too */
    uint64_t records;  /* counted in all, or UINT64_MAX */
    uint64_t bytes;    /* read of this input, or UINT64_MAX */
} Goal;

typedef struct {
    const Config *config;
    LIST(Worker *) workers;
    size_t most_workers;
    Schema *schema;
    Input *input;
    Input *truth; /* these two are null without --truth */
    Pairing *pairing;
    size_t bad_lines_shown;

    Goal goal;
    unsigned needs; /* of the stages when the pump began; it ends if they change */
} WorkerPool;

void pool_init(WorkerPool *pool, const Config *config);
void pool_free(WorkerPool *pool);

static inline Worker *pool_lead(const WorkerPool *pool) {
    return pool->workers.items[0];
}

/* Takes over the schema of a settled input. One that is new needs a pool that has only its lead. */
void pool_assign(WorkerPool *pool, Input *input);

/* Drops the schema and the pairing, and keeps the counts. Only the lead may be left. */
void pool_forget_reading(WorkerPool *pool);

/* READY if the goal or something else stopped it, and PAUSED if the input is idle. */
ReadOutcome pool_pump(WorkerPool *pool, Goal goal);

/* Moves all that was counted to the lead. With `dismiss`, the others are then gone. */
void pool_gather(WorkerPool *pool, bool dismiss);

/* Prints the first few bad lines of the run, in order, and exits at one that is fatal. */
void pool_show_bad_lines(WorkerPool *pool);

/* The limit that was reached, if any. */
Limit pool_limit(WorkerPool *pool);

#endif
