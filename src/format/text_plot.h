/* A table's plot or trend, drawn with characters. */
#ifndef CMX_FORMAT_TEXT_PLOT_H
#define CMX_FORMAT_TEXT_PLOT_H

#include "format/format.h"

void text_plot_add(Buffer *out, const Table *table, const Style *style);

#endif
