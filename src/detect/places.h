/* Places: where scores, lists of 0 and 1 or runs of columns have one for each class, this decides
 * which class has which. False means that it cannot be done; then `why` says so. */
#ifndef CMX_DETECT_PLACES_H
#define CMX_DETECT_PLACES_H

#include "detect/schema.h"

/* Once the task is known: names the classes, and adds the runs to the layout in their order. */
bool places_lay_out(Schema *schema, const SchemaOptions *options, Buffer *why);

/* How a --truth file is read depends on its first predictions, and the others must agree. */
bool places_suit_truth(Schema *truth, const Schema *predictions, bool is_first, Buffer *why);

#endif
