/* What the names of files say of whether rotation made them from a log, and in which order. */
#ifndef CMX_RUN_LOG_NAMES_H
#define CMX_RUN_LOG_NAMES_H

#include "base/text.h"

/* Each of these may be compressed too. */
typedef enum {
    KIN_NONE,
    KIN_NUMBERED, /* like app.log.1.old, which only its place in a series shows to be the log's */
    KIN_SIMILAR,  /* like app.log.old or app.1.log, which its bytes can show too */
    KIN_ROTATED,  /* like app.log.1 or app-20270106.log */
} Kinship;

Kinship name_kinship(Text name, Text log_name);

/* Without .gz or the like. */
Text name_uncompressed(Text name);

/* Whether the two differ only in a number, or only in a date. */
bool names_are_a_series(Text a, Text b, Text log_name);

/* How far the number of `next` is above that of `last` in their series. A later date is 1 above,
 * and an earlier one, which rotation cannot have made since, is NaN. */
double name_step(Text next, Text last, Text log_name);

/* Whether its number is 0 or 1, which the newest file has where rotation renumbers them. */
bool name_is_first(Text name, Text log_name);

#endif
