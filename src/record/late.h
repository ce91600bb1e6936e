/* Late truths: pairs each prediction with a truth that comes on another line, before or after it,
 * for as long as a service runs.
 *
 * Each half waits in one table for the other with its id. Unlike the join of two files, this never
 * ends: an id is free again once it is paired, and the oldest halves give up when their time or the
 * memory runs out. They hold the ids of their labels, so there is one worker, whose vocabulary must
 * keep those ids. The functions that take a stage take the one of late_open. */
#ifndef CMX_RECORD_LATE_H
#define CMX_RECORD_LATE_H

#include "record/join.h"

/* What stands before a partial record in its entry. */
typedef struct {
    uint64_t came_at; /* in Unix milliseconds */
    Side side;
    uint8_t listed; /* as partial_lists says */
    uint8_t lacked; /* as rows_lacked_filters says */
} HalfFacts;

typedef struct {
    HalfFacts facts;
    Partial partial; /* one that --where drops has no fields, and only keeps its partner out */
    size_t size;
    Text id;
} Half;

/* It starts zeroed, but for its table's limit and its patience. */
struct Late {
    WaitingTable table;
    WaitingWalk oldest;
    size_t waiting[SIDE_COUNT], unwanted;
    LIST(size_t) pending; /* the waiting predictions, by group */
    Dictionary classes;   /* that waiting scores are about, if there is one for each */
    size_t spellings;     /* of labels and groups, after the last translation */

    uint64_t patience; /* in milliseconds, or 0 for no end */
    bool is_current; /* no line that has come is still unread, so time alone makes halves give up */

    uint64_t pairs, given_up[SIDE_COUNT];
    bool has_had_halves, was_full;
};

void late_free(Late *late);

static inline size_t late_count(const Late *late) {
    return late->waiting[SIDE_TRUTH] + late->waiting[SIDE_PREDICTION] + late->unwanted;
}

/* The halves that wait, oldest first. False after the last. A walk starts zeroed. */
bool late_next(const Late *late, WaitingWalk *walk, Half *half);

/* Adds one that waited in an earlier run. False if there is no room, or its id waits already. */
bool late_restore(Late *late, const Half *half);

/* Moves them to a vocabulary that starts afresh. False if it is quicker to keep all of the old one,
 * which has grown little since the last move. */
bool late_translate(Late *late, const Vocabulary *from, Vocabulary *to);

/* Passes on those that have waited too long: predictions as missing, and truths as ignored. */
void late_expire(Stage *stage);

#endif
