/* Breaks: where the sentences of a file of tags end, kept so that two files can be compared. A
 * zeroed one has met no line. */
#ifndef CMX_RECORD_BREAKS_H
#define CMX_RECORD_BREAKS_H

#include "record/partial.h"

typedef struct {
    uint64_t tokens;
    uint64_t digest; /* 0 while there is one sentence */
    bool is_pending; /* a break, which counts once a token follows it */
} Breaks;

static inline void breaks_note(Breaks *breaks, const Batch *batch) {
    if (!fate_has_partner(batch->fate)) {
        breaks->is_pending |= batch->fate == FATE_BLANK && breaks->tokens;
        return;
    }
    breaks->digest += breaks->is_pending ? hash_word(breaks->tokens) : 0;
    breaks->is_pending = false;
    breaks->tokens += batch->count;
}

#endif
