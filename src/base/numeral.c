#include "base/numeral.h"

#include "base/powers.h"

#include <stdio.h>
#include <stdlib.h>

enum { FEWEST_DIGITS = 15, MOST_QUICK_DECIMALS = 9 };

Numeral numeral_whole(uint64_t whole) {
    Numeral numeral = {.size = 1};
    for (uint64_t rest = whole; rest >= 10; rest /= 10)
        numeral.size++;
    for (size_t i = numeral.size; i-- > 0; whole /= 10)
        numeral.string[i] = (char)('0' + whole % 10);
    return numeral;
}

/* The general way, which the quick ways below fall back on. It is too slow for a large table. */
static Numeral print(double number, int decimals, bool exact) {
    Numeral numeral;
    char *const string = numeral.string;
    if (isnan(number))
        memcpy(string, "nan", sizeof "nan");
    else if (!exact && fabs(number) < 1e18)
        snprintf(string, sizeof numeral.string, "%.*f", decimals, number);
    else
        for (int precision = FEWEST_DIGITS; precision <= MOST_DIGITS; precision++) {
            snprintf(string, sizeof numeral.string, "%.*g", precision, number);
            if (precision == MOST_DIGITS || strtod(string, nullptr) == number)
                break;
        }
    numeral.size = (unsigned char)strlen(string);
    return numeral;
}

/* `digits`, the last `decimals` of which follow the point. */
static Numeral with_point(bool negative, uint64_t digits, size_t decimals) {
    char backwards[2 * sizeof(Numeral)] = {}, *const end = backwards + sizeof(Numeral), *at = end;
    for (size_t place = 0; digits || place <= decimals; place++, digits /= 10) {
        if (place == decimals && place)
            *--at = '.';
        *--at = (char)('0' + digits % 10);
    }
    if (negative)
        *--at = '-';
    Numeral numeral = {.size = (unsigned char)(end - at)};
    memcpy(numeral.string, at, sizeof numeral.string);
    return numeral;
}

/* Rounds to 15, 16 and 17 digits in turn, until they read back as the number. */
Numeral numeral_exact(double number) {
    const double size = fabs(number);
    if (number >= 0 && number < 1e18 && (double)(int64_t)number == number)
        return numeral_whole((uint64_t)number);
    if (!(size >= 1e-4 && size < 1e14))
        return print(number, 0, true);
    const Power *const powers = powers_of_ten();
    const int exponent = (int)(bits_of(size) >> 52) - 1023;
    int decimals = MOST_DIGITS - 1 - (int)floor(exponent * 0.30103);
    decimals -= size * (powers[decimals].head + powers[decimals].tail) >= 1e17;
    for (int place = decimals - (MOST_DIGITS - FEWEST_DIGITS); place <= decimals; place++) {
        const uint64_t product =
            multiply_high(bits_of(size) << 11 | UINT64_C(1) << 63, powers[place].mantissa);
        uint64_t digits = ((product >> (-2 - exponent - powers[place].exponent)) + 1) / 2;
        const double value = decimal_value(powers, digits, -place);
        if (isnan(value))
            break;
        for (; value == size && place > 0 && digits % 10 == 0; place--)
            digits /= 10;
        if (value == size)
            return with_point(number < 0, digits, (size_t)place);
    }
    return print(number, 0, true);
}

Numeral numeral_fixed(double number, int digits) {
    static const double TENS[MOST_QUICK_DECIMALS + 1] = {1,   1e1, 1e2, 1e3, 1e4,
                                                         1e5, 1e6, 1e7, 1e8, 1e9};
    const double raised = digits <= MOST_QUICK_DECIMALS ? fabs(number) * TENS[digits] + 0.5 : NAN;
    const uint64_t rounded = raised < 1e12 ? (uint64_t)raised : 0;
    const bool is_clear = fabs(raised - (double)rounded - 0.5) < 0.499; /* of a tie */
    return is_clear ? with_point(number < 0, rounded, (size_t)digits)
                    : print(number + 0.0, digits, false); /* adding zero turns -0 into 0 */
}

Numeral numeral_brief(double number) {
    const char *unit = " kMGT";
    for (; number >= 999.95 && unit[1]; unit++)
        number /= 1000;
    Numeral numeral = numeral_fixed(number, *unit != ' ' || number < 10);
    if (*unit != ' ')
        numeral.string[numeral.size++] = *unit;
    numeral.string[numeral.size] = '\0';
    return numeral;
}
