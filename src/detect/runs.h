/* Runs: fields that take a column for each class. They are found by a pattern such as "true_*", or
 * by what a --truth file shares with its predictions, and are placed in the layout once the order
 * of the classes is known. */
#ifndef CMX_DETECT_RUNS_H
#define CMX_DETECT_RUNS_H

#include "detect/chooser.h"

/* Whether a field has a "*" that matches some of these names, and is not itself one. */
bool runs_match(Text field, const SampleLine *names);

/* Whether this part of a pair is nothing but a column for each class, besides ids and texts. */
bool runs_fill_part(const Sample *sample, const Header *header, const SchemaOptions *options);

/* Finds the runs of either kind. False if one that is needed is not there; then `why` says so. */
bool runs_choose(const Chooser *chooser);

/* Adds the columns of a role to the layout, in the order of `classes`. False if a class is on one
 * side only; then `why` says so. */
bool runs_place(Schema *schema, Role role, const Texts *classes, Buffer *why);

#endif
