#include "base/powers.h"

#include <pthread.h>

static Power powers[GREATEST_POWER - LEAST_POWER + 1];

/* A 128-bit mantissa in 32-bit limbs, highest first, after a limb for overflow. */
enum { LIMBS = 5 };

static void multiply_limbs(uint64_t *limbs, uint64_t factor) {
    for (uint64_t i = LIMBS, carry = 0; i-- > 0; limbs[i] &= UINT32_MAX)
        carry = (limbs[i] = limbs[i] * factor + carry) >> 32;
}

ALWAYS_INLINE void divide_limbs(uint64_t *limbs, uint64_t divisor) {
    for (uint64_t i = 0, rest = 0; i < LIMBS; i++) {
        const uint64_t dividend = rest << 32 | limbs[i];
        limbs[i] = dividend / divisor;
        rest = dividend % divisor;
    }
}

static Power power_from(const uint64_t *limbs, int exponent) {
    const uint64_t mantissa = limbs[1] << 32 | limbs[2], rest = mantissa & UINT64_MAX >> HEAD_BITS;
    const double unit = double_of((uint64_t)(exponent + 1023) << 52);
    return (Power){(double)(mantissa - rest) * unit,
                   ((double)rest + (double)(limbs[3] << 32 | limbs[4]) * 0x1p-64) * unit, mantissa,
                   exponent};
}

static void make_powers(void) {
    for (int step = -1; step <= 1; step += 2) {
        uint64_t limbs[LIMBS] = {0, UINT64_C(1) << 31};
        int exponent = -63;
        for (int power = 0; power >= LEAST_POWER && power <= GREATEST_POWER; power += step) {
            powers[power - LEAST_POWER] = power_from(limbs, exponent);
            multiply_limbs(limbs, step > 0 ? 10 : 16);
            if (step < 0) {
                divide_limbs(limbs, 10);
                exponent -= 4;
            }
            for (; limbs[0]; exponent++)
                divide_limbs(limbs, 2);
        }
    }
}

const Power *powers_of_ten(void) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, make_powers);
    return powers - LEAST_POWER;
}
