/* How many records each case of a sample stands for. Heavy cases stand for themselves, and the
 * light ones of a stratum share what those leave of it. */
#ifndef CMX_COUNT_CASE_WEIGHTS_H
#define CMX_COUNT_CASE_WEIGHTS_H

#include "count/case_sample.h"

/* Sets `stands_for` and `kept`, in a sample that was just pruned. */
void case_weights_set(CaseSample *sample);

#endif
