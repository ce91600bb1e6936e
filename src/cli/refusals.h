/* The table of options that a task cannot honour. The task may be known only from the input, so
 * each task's refusal is worded beforehand and left in the SchemaOptions. */
#ifndef CMX_CLI_REFUSALS_H
#define CMX_CLI_REFUSALS_H

#include "run/config.h"

/* Takes note of a long option that was given. */
void refusals_add(Config *config, const char *name);

#endif
