/* The vector fast path of column_numbers, which reads four decimals at a time. */
#ifndef CMX_SCAN_NUMBERS_AVX2_H
#define CMX_SCAN_NUMBERS_AVX2_H

#include "scan/column.h"

#ifdef __x86_64__
#define HAVE_VECTOR_NUMBERS

/* Only for when wide_is_on. The rows that it cannot be sure of go to `parse_rows`. */
bool numbers_parse_avx2(Column column, size_t count, double *numbers,
                        bool (*parse_rows)(Column column, size_t first, size_t end,
                                           double *numbers));
#endif

#endif
