/* A matrix too wide for a terminal, as a compact map of shades. */
#ifndef CMX_FORMAT_TEXT_MAP_H
#define CMX_FORMAT_TEXT_MAP_H

#include "format/format.h"

/* The style must have a width. */
void text_map_add(Buffer *out, const Table *matrix, const Style *style);

#endif
