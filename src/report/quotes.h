/* Finds the sampled input lines that belong to cells of a result. */
#ifndef CMX_REPORT_QUOTES_H
#define CMX_REPORT_QUOTES_H

#include "report/view.h"

/* One list for each of `cells`, in the order of the input, or null without --examples. */
const Quotes *quotes_for(SectionBuilder *section, const Cell *cells, size_t count);

/* A fair choice of these examples, in the order of the input. */
Quotes quotes_among(SectionBuilder *section, const CellExample *examples, size_t count);

#endif
