/* Numbers as text. NaN is "nan", and the infinities are "inf" and "-inf". */
#ifndef CMX_BASE_NUMERAL_H
#define CMX_BASE_NUMERAL_H

#include <stdint.h>

typedef struct {
    char string[47];
    unsigned char size;
} Numeral;

enum { MOST_DIGITS = 17 };

Numeral numeral_whole(uint64_t whole);

/* Text that reads back as the same double, with no more digits than that takes. */
Numeral numeral_exact(double number);

/* With `digits` decimals, at most MOST_DIGITS. */
Numeral numeral_fixed(double number, int digits);

/* Like "12.3M". */
Numeral numeral_brief(double number);

#endif
