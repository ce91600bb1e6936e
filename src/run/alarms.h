/* Alarms: the failures of --require from report to report, so that a series says when each starts
 * and when it ends, and nothing in between. Zeroed ones are ready. */
#ifndef CMX_RUN_ALARMS_H
#define CMX_RUN_ALARMS_H

#include "report/gate.h"

typedef struct {
    const Condition *condition; /* null for records with no score */
    bool is_in_group;
    Text group;        /* for people */
    bool is_undefined; /* a figure that turns out to be too low is news again */
    bool is_new;       /* in the last report */
} Alarm;

typedef struct {
    Dictionary keys;  /* of the condition and the group */
    LIST(Alarm) list; /* by the id of the key */
    Arena arena;
} Alarms;

void alarms_free(Alarms *alarms);

/* Whether the condition failed anywhere in the last report. */
bool alarms_include(const Alarms *alarms, const Condition *condition);

/* Which of the failures that still stand are said again. */
typedef enum {
    REPEAT_NONE,
    REPEAT_OLDER, /* all but those that the last report brought */
    REPEAT_ALL,
} Repeat;

/* Says on standard error what is not as in the last report. */
void alarms_say(const Alarms *alarms, const Gate *gate, Repeat repeat, int digits);

/* Makes this report the last. */
void alarms_update(Alarms *alarms, const Gate *gate);

#endif
