/* What the values of the opening lines show, once the fields are chosen. */
#ifndef CMX_DETECT_VALUES_H
#define CMX_DETECT_VALUES_H

#include "detect/schema.h"

/* Whether a line of the sample is a record, as far as its shape tells. */
bool values_are_in(const Schema *schema, size_t row);

/* Learns the opening's labels and its task if that is open.
 * False if its lines could all be banners or headers. */
bool values_read(Schema *schema, const SchemaOptions *options);

#endif
