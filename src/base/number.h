/* Text to numbers, bit for bit as strtod rounds them. A decimal comma is a point. */
#ifndef CMX_BASE_NUMBER_H
#define CMX_BASE_NUMBER_H

#include "base/text.h"

#include <math.h>
#include <stdint.h>

/* NaN unless all of `text` is a number. */
double number_parse(Text text);

static inline bool is_fraction(double number) {
    return fabs(number) < 0x1p53 && (double)(int64_t)number != number;
}

#endif
