/* A plot drawn with characters: braille dots where Unicode is allowed, else ASCII. */
#ifndef CMX_FORMAT_TEXT_PLOT_H
#define CMX_FORMAT_TEXT_PLOT_H

#include "format/format.h"

void text_plot_add(Buffer *out, const Plot *plot, const Style *style);

#endif
