/* Finds the separator of delimited text. An `opening` is whole lines, followed by PADDING. */
#ifndef CMX_DETECT_SEPARATOR_H
#define CMX_DETECT_SEPARATOR_H

#include "scan/dialect.h"

/* What joins the labels of sets, if anything, parts fields only where quotes or brackets tell the
 * two apart. */
Dialect separator_guess(Text opening, Text set_separator);

/* The one that a line such as Excel's "sep=;" names, or 0. */
char separator_declared(Text line);

/* The size of `opening` without a last record that it cuts off inside quotes. If there is such a
 * record, `*records` is how many come before it; else SIZE_MAX. `separator` may be 0. */
size_t separator_whole_opening(Text opening, char separator, size_t *records);

#endif
