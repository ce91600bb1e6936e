/* Cases: what a tally knows about whole sets and sentences.
 *
 * Their labels and spans are in the tally's `cells`, as if each were a record with a truth, a
 * prediction and a rival's prediction, any of which may be EMPTY_ID. So a missed label is (label,
 * empty), a spurious one is (empty, label), and only spans have cells between two labels. */
#ifndef CMX_COUNT_CASES_H
#define CMX_COUNT_CASES_H

#include "count/alignment.h"
#include "count/case_sample.h"
#include "count/cells.h"

/* The columns of `totals`. Each is weighted. */
typedef enum {
    TOTAL_CASES,
    TOTAL_TOKENS,
    TOTAL_RIGHT_TOKENS,
    TOTAL_WRONG_EDGES,
    TOTAL_RIVAL_RIGHT_TOKENS,
    TOTAL_ONLY_OURS,  /* sets that we had exactly right and a paired rival did not */
    TOTAL_ONLY_RIVAL, /* and the reverse */
    TOTAL_UNANSWERED, /* sets with no prediction, which count as predicted empty */
    TOTAL_RIVAL_UNANSWERED,
    TOTAL_MISSING, /* asides, which are in no other count */
    TOTAL_COUNT
} Total;

typedef struct {
    Cells totals;               /* by group and Total */
    Cells shapes, rival_shapes; /* of sets, by group and the id of a shape */
    Dictionary large_shapes;

    /* Of sets: by the tally's row of a missed label, and the spelling of a spurious one in the same
     * record. They are exact, or if there were too many, all gone. */
    Cells swaps;
    bool lacks_swaps;

    CaseSample sample;
    Alignment alignment; /* room to work in */
} Cases;

enum { MOST_SWAPS = 100000 };

struct Tally;

/* Takes up to CASES_AT_ONCE records or asides. `weights` is null for ones. */
void cases_add(struct Tally *tally, const Batch *batch, const double *weights);

/* The items of up to CASES_AT_ONCE records, which last until the next call. */
CaseRun cases_align(struct Tally *tally, const Batch *batch);

Id cases_shape_id(Cases *cases, SetShape shape);

/* Lets the swaps go if there are too many, or some are gone already. */
void cases_bound_swaps(Cases *cases);

void cases_settle(Cases *cases);
void cases_free(Cases *cases);

/* Shapes whose numbers all fit in SHAPE_BITS are their own ids. */
enum { SHAPE_BITS = 3, SMALL_SHAPES = 1 << 3 * SHAPE_BITS };

static inline SetShape cases_shape(const Cases *cases, Id id) {
    const Id mask = (1 << SHAPE_BITS) - 1;
    SetShape shape = {id & mask, id >> SHAPE_BITS & mask, id >> 2 * SHAPE_BITS};
    if (id >= SMALL_SHAPES)
        memcpy(&shape, cases->large_shapes.texts.items[id - SMALL_SHAPES].bytes, sizeof shape);
    return shape;
}

#endif
