/* Passes on how an input is read: to the tally, whose report and merges depend on it, and to the
 * report's title. */
#ifndef CMX_RUN_DESCRIBE_H
#define CMX_RUN_DESCRIBE_H

#include "run/input.h"

/* Exits if the input is at odds with the tally, or with the fields that `saved` names. Returns
 * false after a complaint if it may be at odds with the `previous` input, which may be null. */
bool describe_input(const Input *input, const Schema *previous, const Dictionary *saved,
                    Tally *tally);

/* The names of the columns that cmx chose, or nothing. */
void describe_columns(Buffer *out, const Schema *schema);

/* Adds how a --truth file is paired with its predictions. */
void describe_pairing(Buffer *out, const Schema *truth);

#endif
