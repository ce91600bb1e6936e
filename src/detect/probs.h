/* Decides which class each column of --probs is about. */
#ifndef CMX_DETECT_PROBS_H
#define CMX_DETECT_PROBS_H

#include "detect/schema.h"

/* Sets the schema's classes, given some true labels. False if it cannot; then `why` says so. */
bool probs_name_classes(Schema *schema, const SchemaOptions *options, const Texts *truths,
                        Buffer *why);

/* Likewise for the places of a list, which have no names. */
bool probs_name_places(Schema *schema, const SchemaOptions *options, Buffer *why);

#endif
