/* Decides which field plays which role, from the options and the header. */
#ifndef CMX_READ_PICKS_H
#define CMX_READ_PICKS_H

#include "read/header.h"
#include "read/names.h"

/* Sets layout->picks and layout->order. False if it cannot be done; then `why` says so. */
bool picks_choose(Layout *layout, const Sheet *sheet, const Header *header, const Request *request,
                  Buffer *why);

bool column_is_picked(const Layout *layout, const Sheet *sheet, ptrdiff_t column);

/* The meaning of a pick's name; for a JSON path, of its last key. */
Meaning pick_meaning(const Layout *layout, Text name);

#endif
