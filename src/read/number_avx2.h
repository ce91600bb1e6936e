/* The vector fast path of number_parse_column, which reads four decimals at a time. */
#ifndef CMX_READ_NUMBER_AVX2_H
#define CMX_READ_NUMBER_AVX2_H

#include "read/column.h"

#if defined(__GNUC__) && defined(__x86_64__)
#define HAVE_VECTOR_NUMBERS

/* Sets each number to its correctly rounded value, or else to NaN, and returns whether none is NaN.
 * Only for when wide_is_on. */
bool numbers_parse_avx2(Column column, size_t count, double *numbers);
#endif

#endif
