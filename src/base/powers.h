/* Powers of ten, precise enough to convert between decimals and doubles nearly always. */
#ifndef CMX_BASE_POWERS_H
#define CMX_BASE_POWERS_H

#include "base/hash.h"

#include <math.h>

enum { LEAST_POWER = -280, GREATEST_POWER = 280, HEAD_BITS = 26 };

typedef struct {
    double head, tail; /* its first HEAD_BITS bits, and the rest */
    uint64_t mantissa; /* it is this, rounded down, times two to the `exponent` */
    int exponent;
} Power;

/* Returns the table, to be indexed from LEAST_POWER to GREATEST_POWER. */
const Power *powers_of_ten(void);

/* digits * 10^power, correctly rounded; or NaN if that takes more precision. */
ALWAYS_INLINE double decimal_value(const Power *powers, uint64_t digits, int power) {
    if (RARELY(!digits || power < LEAST_POWER || power > GREATEST_POWER))
        return digits ? NAN : 0;
    const unsigned zeros = leading_zeros(digits);
    const uint64_t product = multiply_high(digits << zeros, powers[power].mantissa);
    const unsigned short_by = (unsigned)(~product >> 63);
    const uint64_t top = product << short_by;

    /* The true product is at most four units higher, so only this close to a tie is it in doubt. */
    if (RARELY(((top + 4) & 0x7FF) - 0x400 <= 4))
        return NAN;
    const int exponent = powers[power].exponent + 127 - (int)(zeros + short_by);
    return double_of(((uint64_t)(exponent + 1022) << 52) + (((top >> 10) + 1) >> 1));
}

#endif
