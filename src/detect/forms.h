/* Decides how each field of labels is written, and with that whether the task is one of sets, spans
 * or ranked labels. */
#ifndef CMX_DETECT_FORMS_H
#define CMX_DETECT_FORMS_H

#include "detect/schema.h"

/* Leaves the task open if single labels or scores are to decide it. False if the fields do not go
 * together; then `why` says so. */
bool forms_choose(Schema *schema, const SchemaOptions *options, Buffer *why);

#endif
