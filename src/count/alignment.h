/* Alignment: lines up the sets of a record, so that each label on any side is one item, as each
 * stretch of a sentence is. A zeroed one is ready. */
#ifndef CMX_COUNT_ALIGNMENT_H
#define CMX_COUNT_ALIGNMENT_H

#include "count/case_sample.h"

typedef struct {
    uint32_t *starts;
    Id *labels, *sides[3]; /* by item: the label, and the same or EMPTY_ID on each side */
    size_t capacity;
    uint32_t *places; /* by label: the item that it last was, which may be stale */
    size_t place_count;
} Alignment;

/* Sets `count`, `starts` and the items. No id of the batch reaches `label_count`. */
CaseRun alignment_of_sets(Alignment *alignment, const Batch *batch, size_t label_count);

void alignment_free(Alignment *alignment);

#endif
