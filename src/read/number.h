/* Text to numbers, bit for bit as strtod rounds them. A decimal comma is a point. */
#ifndef CMX_READ_NUMBER_H
#define CMX_READ_NUMBER_H

#include "base/text.h"
#include "read/column.h"

#include <math.h>

/* NaN unless all of `text` is a number. */
double number_parse(Text text);

/* The same for `count` fields, which may have blanks or quotes around them. Returns whether all
 * were numbers. */
bool number_parse_column(Column column, size_t count, double *numbers);

static inline bool is_fraction(double number) {
    return fabs(number) < 0x1p53 && (double)(int64_t)number != number;
}

#endif
