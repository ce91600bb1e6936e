/* What the two halves of a Tail share: tail.c reads the parts, and tail_survey.c finds them. */
#ifndef CMX_RUN_TAIL_STEPS_H
#define CMX_RUN_TAIL_STEPS_H

#include "run/tail.h"

typedef struct {
    char bytes[FINGERPRINT_SIZE];
    size_t size;
} Excerpt;

/* The bytes before an offset. False if the file is too short. */
bool excerpt_read(Excerpt *excerpt, int descriptor, uint64_t offset);
uint32_t excerpt_fingerprint(const Excerpt *excerpt);

/* Whether a file has what stood before the place, which is then in `excerpt`. */
bool place_fits(const LogPlace *place, int descriptor, Excerpt *excerpt);

/* The part that is at the path, or null. */
LogPart *tail_named_part(const Tail *tail);

/* Returns whether any part came, went or moved. They may all be elsewhere in memory afterwards. */
bool tail_survey(Tail *tail);

#endif
