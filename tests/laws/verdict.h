/* Judges what a run left in the files "out" and "err". */
#ifndef CMX_LAWS_VERDICT_H
#define CMX_LAWS_VERDICT_H

#include "answer.h"
#include "ways.h"

/* The options that make the report that is judged. */
Text verdict_report(const Sample *sample, const Way *way);

typedef enum {
    RIGHT,
    REFUSED,
    FIRST_FAULT,
    FALSE_ALARM = FIRST_FAULT, /* a clean input was refused */
    LINES_LOST,                /* status 0, and law 1's sum is off */
    WRONG_NUMBER,              /* status 0, and the sum holds */
    BROKE,                     /* a crash, a hang, another status, or status 2 with no message */
    VERDICT_COUNT
} Verdict;

extern const char *const verdict_names[VERDICT_COUNT];

/* For a fault, `reason` says what was seen. */
Verdict verdict_of(const Sample *sample, const Way *way, const Answer *answer, int status,
                   bool may_refuse, Text *reason);

#endif
