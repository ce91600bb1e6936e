/* Pairing: gives each prediction its truth from a --truth file, by position or by id.
 *
 * One worker reads both files, a line of each at a time. By id, lines that agree pass straight on,
 * and the others go to the join, so files that are nearly in step need little memory. Once enough
 * predictions wait there, the truths are read ahead to their end. That seals the join, and the
 * stage no longer needs order. The functions that take a stage take the one of pairing_open. */
#ifndef CMX_RECORD_PAIRING_H
#define CMX_RECORD_PAIRING_H

#include "record/breaks.h"
#include "record/join.h"

/* How far a file has come, by position. */
typedef struct {
    uint64_t lines;        /* of data */
    uint64_t gaps, digest; /* blank lines and repeated headers: how many, and where */
    Breaks breaks;
} PairingSide;

struct Pairing {
    Decoder truths;
    bool has_ended;         /* the truths have */
    bool lacks_predictions; /* no more will come */
    PairingSide truth_side, prediction_side;

    bool is_by_id;
    Join join;
    size_t most_waiting;  /* predictions, before the truths are read ahead; or SIZE_MAX */
    uint64_t truth_bytes; /* of a file whose records should all fit, or 0 */
    bool reads_ahead;
};

/* `memory_limit` is for the records that wait. */
Pairing *pairing_new(const char *truth_name, size_t memory_limit);
void pairing_free(Pairing *pairing);

static inline bool pairing_has_waiting(const Pairing *pairing) {
    return pairing->join.sides[SIDE_TRUTH].waiting || pairing->join.sides[SIDE_PREDICTION].waiting;
}

/* How many of these predictions can be passed to the stage now, to make about `records` at most.
 * If none, the truths need another block. */
size_t pairing_prepare(Stage *stage, const Batch *predictions, uint64_t records);

/* Takes the truths that are left in their block, with no predictions beside them. */
void pairing_use_up_truths(Stage *stage);
void pairing_end_truths(Stage *stage);

/* Once both have ended, passes on the truths that had no prediction. */
void pairing_finish(Stage *stage);

#endif
