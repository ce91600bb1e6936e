/* Alignment: lines up the sets of a record, so that each label on any side is one item, as each
 * stretch of a sentence is. The truths come first, then our spurious labels, then the rival's. A
 * zeroed one is ready. */
#ifndef CMX_COUNT_ALIGNMENT_H
#define CMX_COUNT_ALIGNMENT_H

#include "count/case_sample.h"

/* How a predicted set meets the true one. */
typedef struct {
    uint32_t hits, missed, spurious;
} SetShape;

typedef struct {
    SetShape *shapes, *rival_shapes; /* of the lines last aligned */
    uint32_t *starts;
    Id *truths, *preds, *versus; /* by item */
    size_t capacity;
    uint64_t *places; /* by label: the last item that it was, among all that there have been */
    size_t place_count;
    uint64_t passed; /* items of earlier batches */
} Alignment;

/* Sets `count`, `starts` and the items. No id of the batch reaches `label_count`. */
CaseRun alignment_of_sets(Alignment *alignment, const Batch *batch, size_t label_count);

void alignment_free(Alignment *alignment);

#endif
