/* What the two halves of a Tail share: tail.c reads the parts, and tail_survey.c finds them. */
#ifndef CMX_RUN_TAIL_STEPS_H
#define CMX_RUN_TAIL_STEPS_H

#include "run/fingerprint.h"
#include "run/tail.h"

/* The part that is at the path, or null. */
LogPart *tail_named_part(const Tail *tail);

/* Returns whether any part came, went or moved. They may all be elsewhere in memory afterwards. */
bool tail_survey(Tail *tail);

#endif
