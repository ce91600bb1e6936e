/* Passes on how an input is read: to the tally, whose report and merges depend on it, and to the
 * report's title. */
#ifndef CMX_RUN_DESCRIBE_H
#define CMX_RUN_DESCRIBE_H

#include "run/input.h"

/* Exits if the input's kind is at odds with the tally's. */
void describe_input(const Input *input, Tally *tally);

/* The names of the columns that cmx chose, or nothing. */
void add_columns_read(Buffer *out, const Layout *layout);

#endif
