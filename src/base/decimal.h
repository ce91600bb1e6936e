/* The inner loop of reading numbers, which may look eight bytes past the end of its text. */
#ifndef CMX_BASE_DECIMAL_H
#define CMX_BASE_DECIMAL_H

#include "base/powers.h"

/* Appends the digits at `*at` to `*digits`, eight at a time. False if they no longer fit. */
ALWAYS_INLINE bool decimal_take_digits(const char **at, uint64_t *digits) {
    static const uint64_t TENS[] = {1, 10, 100, 1000, 10000, 100000, 1000000, 10000000, 100000000};
    for (;;) {
        uint64_t word = load_word(*at) ^ EACH_BYTE('0');
        const uint64_t others = ((word + EACH_BYTE(0x76)) | word) & EACH_BYTE(0x80);
        const unsigned count = others ? trailing_zeros(others) / 8 : 8;
        word = word << 4 * (8 - count) << 4 * (8 - count);
        word = (word * (10 << 8 | 1) >> 8) & UINT64_C(0x00FF00FF00FF00FF);
        word = (word * (100 << 16 | 1) >> 16) & UINT64_C(0x0000FFFF0000FFFF);
        word = word * (UINT64_C(10000) << 32 | 1) >> 32;
        if (RARELY(*digits >= TENS[8 - count] * UINT64_C(100000000000)))
            return false;
        *digits = *digits * TENS[count] + word;
        *at += count;
        if (others)
            return true;
    }
}

/* Reads a plain decimal, which is nearly every score. NaN for anything else. */
ALWAYS_INLINE double decimal_parse(Text text, const Power *powers) {
    const bool negative = text.bytes[0] == '-';
    const char *at = text.bytes + negative;
    if (RARELY(!is_digit(*at)))
        return NAN;
    uint64_t digits = (uint64_t)(*at++ - '0');
    if (is_digit(*at) && !decimal_take_digits(&at, &digits))
        return NAN;
    const char *const end = text_end(text);
    int power = 0;
    if (at < end && (*at == '.' || *at == ',')) {
        const char *const fraction = ++at;
        if (RARELY(!decimal_take_digits(&at, &digits)))
            return NAN;
        power = (int)(fraction - at);
    }
    if (at != end) {
        if (at < end && to_lower(*at) == 'e') {
            const int sign = *++at == '-' ? -1 : 1;
            at += *at == '-' || *at == '+';
            const char *const first = at;
            int exponent = 0;
            for (; is_digit(*at) && at - first < 4; at++)
                exponent = 10 * exponent + (*at - '0');
            if (at == first)
                return NAN;
            power += sign * exponent;
        }
        if (at + (*at == '\r') != end)
            return NAN;
    }
    return double_of(bits_of(decimal_value(powers, digits, power)) | (uint64_t)negative << 63);
}

#endif
