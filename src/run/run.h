/* The ways to run: counting lines, with reports as they fall due; doing so for logs that grow; and
 * merging saved counts. */
#ifndef CMX_RUN_RUN_H
#define CMX_RUN_RUN_H

#include "base/message.h"
#include "run/config.h"

Status run_count(const Config *given);
Status run_follow(const Config *given);
Status run_merge(const Config *given);

#endif
