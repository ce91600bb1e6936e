/* Join: pairs truths and predictions by id, where they do not come side by side.
 *
 * While it is open, one thread lets records of either side arrive, and each finds its partner in
 * the table or waits there. Once the truths have ended it is sealed: only truths wait, nothing is
 * added, and any number of threads look their predictions up. Waiting records hold the ids of
 * their labels, so every thread's vocabulary must start with all of those. */
#ifndef CMX_RECORD_JOIN_H
#define CMX_RECORD_JOIN_H

#include "record/partial.h"
#include "record/waiting.h"

typedef enum { SIDE_TRUTH, SIDE_PREDICTION, SIDE_COUNT } Side;

typedef struct {
    uint8_t kind; /* of its records, for those that never come */
    atomic_size_t waiting;
    atomic_uint_least64_t unpaired; /* records that were counted with no partner */
    Buffer example;                 /* the least of their ids, whichever thread met it */
} JoinSide;

typedef struct {
    WaitingTable table;
    JoinSide sides[SIDE_COUNT];
    const char *truth_name;
    bool is_sealed;
    atomic_uint_least64_t pairs;
    pthread_mutex_t lock; /* for the examples */
} Join;

/* One thread's means of using a join. It starts zeroed, but for the head of its assembly. */
typedef struct {
    Assembly assembly;
    WaitingIds ids;
    Buffer scratch[SIDE_COUNT], unescaped, packed;
} Joiner;

void join_init(Join *join, const char *truth_name, size_t memory_limit);
void join_free(Join *join);
void joiner_free(Joiner *joiner);

/* How many of the leading lines have the same id in both. */
size_t joiner_count_in_step(Joiner *joiner, const Batch *truths, const Batch *predictions);

/* Those of any batch that is paired by id, also in `ids` of the joiner until the next call. */
const Text *joiner_read_ids(Joiner *joiner, const Batch *batch);

/* These three exit at an id that comes twice, or when the memory is used up. */
void join_reserve(Join *join, size_t records);
void join_arrive(Join *join, Joiner *joiner, Side side, const Batch *batch);
void join_look_up(Join *join, Joiner *joiner, const Batch *predictions);

/* Passes on the records of a side that still wait, each without its partner. */
void join_give_up(Join *join, Joiner *joiner, Side side);

#endif
