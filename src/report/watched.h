/* The figures that head a live screen: those that the user asked about, else those that tell most
 * about the task. */
#ifndef CMX_REPORT_WATCHED_H
#define CMX_REPORT_WATCHED_H

#include "report/gate.h"

enum { MOST_WATCHED = 4 };

typedef struct {
    Query query;                /* about the worst group, if its condition is judged in each */
    const Condition *condition; /* or null */
    bool holds;
} Watched;

typedef struct {
    Watched items[MOST_WATCHED];
    size_t count; /* at least 1 */
} WatchedFigures;

/* In the order of --get, --require, the rival, the positive class and the predictions that wait.
 * With no records to go by, those of the report `before` stay; zeroed ones are none. */
WatchedFigures watched_choose(const Evaluation *evaluation, const Queries *get, const Gate *gate,
                              const WatchedFigures *before);

#endif
