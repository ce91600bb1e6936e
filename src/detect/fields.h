/* Decides which field plays which role, from the options and the header. */
#ifndef CMX_DETECT_FIELDS_H
#define CMX_DETECT_FIELDS_H

#include "detect/header.h"
#include "detect/names.h"

/* Sets layout->picks and layout->order. False if it cannot be done; then `why` says so. */
bool picks_choose(Layout *layout, const Sample *sample, const Header *header,
                  const SchemaOptions *request, Buffer *why);

bool column_is_picked(const Layout *layout, const Sample *sample, ptrdiff_t column);

/* The meaning of a pick's name; for a JSON path, of its last key. */
Meaning pick_meaning(const Layout *layout, Text name);

#endif
