/* A matrix too wide for a terminal, as a compact map of shades. */
#ifndef CMX_WRITE_TEXT_MAP_H
#define CMX_WRITE_TEXT_MAP_H

#include "write/format.h"

/* The style must have a width. */
void add_text_map(Buffer *out, const Table *matrix, const Style *style);

#endif
