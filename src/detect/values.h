/* What the values of the opening lines show, once the fields are chosen. */
#ifndef CMX_DETECT_VALUES_H
#define CMX_DETECT_VALUES_H

#include "detect/schema.h"

/* Learns the opening's labels and its task. False if its lines could all be banners or headers. */
bool values_read(Schema *schema, const SchemaOptions *options);

#endif
