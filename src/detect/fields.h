/* Decides which field plays which role, from the options and the header. */
#ifndef CMX_DETECT_FIELDS_H
#define CMX_DETECT_FIELDS_H

#include "detect/header.h"
#include "detect/names.h"

/* Sets schema->layout.fields and schema->order. False if it cannot be done; then `why` says so. */
bool fields_choose(Schema *schema, const Sample *sample, const Header *header,
                   const SchemaOptions *options, Buffer *why);

bool fields_include(const Schema *schema, const Sample *sample, ptrdiff_t column);

/* The meaning of a field's name; for a JSON path, of its last key. */
Meaning fields_meaning(const Schema *schema, Text name);

#endif
