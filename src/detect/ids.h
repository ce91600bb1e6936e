/* Finds the column of ids that a --truth file and its predictions share. */
#ifndef CMX_DETECT_IDS_H
#define CMX_DETECT_IDS_H

#include "detect/schema.h"

/* Whether a column is distinct from row `first` on, and holds no fraction. */
bool ids_fit_column(const Sample *sample, size_t first, ptrdiff_t column);

/* The last step in settling both, which sets their ROLE_ID. Only the first predictions have a say
 * in that of the truth, and in its form. False if it cannot be done; then `why` says so. */
bool ids_choose(Schema *truth, Schema *predictions, const SchemaOptions *options, bool is_first,
                Buffer *why);

/* If that found none, takes columns that are called ids, should both have one. Two models whose
 * ids have nothing in common are then not paired by line. */
void ids_choose_named(Schema *a, Schema *b);

/* Whether --id asks for pairing by position. */
bool ids_are_positions(const SchemaOptions *options);

#endif
