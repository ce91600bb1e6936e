/* Decides how each field of labels is written, and with that whether the task is one of sets, spans
 * or ranked labels. In these, false means that it cannot be done; then `why` says so. */
#ifndef CMX_DETECT_FORMS_H
#define CMX_DETECT_FORMS_H

#include "detect/schema.h"

/* Leaves the task open if single labels or scores are to decide it. */
bool forms_choose(Schema *schema, const SchemaOptions *options, Buffer *why);

/* Once the task is known: names the classes that have places, and puts the runs in the layout. */
bool forms_place(Schema *schema, const SchemaOptions *options, Buffer *why);

/* How a --truth file is read depends on its first predictions, and the others must agree. */
bool forms_suit_truth(Schema *truth, const Schema *predictions, bool is_first, Buffer *why);

#endif
