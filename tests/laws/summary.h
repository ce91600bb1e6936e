/* Tallies of verdicts, by trait and by way in. */
#ifndef CMX_LAWS_SUMMARY_H
#define CMX_LAWS_SUMMARY_H

#include "verdict.h"
#include "ways.h"

void summary_add(const Sample *sample, const Way *way, Verdict verdict);
void summary_print(void);

#endif
