#include "base/numeral.h"

#include "base/hash.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum { EXACT = -1, REMEMBERED_BITS = 10 };

Numeral numeral_whole(uint64_t whole) {
    Numeral numeral = {.size = 1};
    for (uint64_t rest = whole; rest >= 10; rest /= 10)
        numeral.size++;
    for (size_t i = numeral.size; i-- > 0; whole /= 10)
        numeral.string[i] = (char)('0' + whole % 10);
    return numeral;
}

static Numeral print(double number, int digits) {
    Numeral numeral;
    char *const string = numeral.string;
    if (isnan(number))
        strcpy(string, "nan");
    else if (digits != EXACT && fabs(number) < 1e18)
        snprintf(string, sizeof numeral.string, "%.*f", digits, number);
    else
        for (int precision = 15; precision <= MOST_DIGITS; precision++) {
            snprintf(string, sizeof numeral.string, "%.*g", precision, number);
            if (precision == MOST_DIGITS || strtod(string, NULL) == number)
                break;
        }
    numeral.size = (unsigned char)strlen(string);
    return numeral;
}

/* A large matrix repeats a few shares many times over, and printf is slow. */
static Numeral recall(double number, int digits) {
    static struct Remembered {
        uint64_t bits;
        int digits;
        Numeral numeral;
    } remembered[1 << REMEMBERED_BITS];
    const uint64_t bits = bits_of(number);
    struct Remembered *const slot = &remembered[hash_word(bits) >> (64 - REMEMBERED_BITS)];
    if (slot->bits != bits || slot->digits != digits || !slot->numeral.size)
        *slot = (struct Remembered){bits, digits, print(number, digits)};
    return slot->numeral;
}

Numeral numeral_exact(double number) {
    if (number >= 0 && number < 1e18 && (double)(int64_t)number == number)
        return numeral_whole((uint64_t)number);
    return recall(number, EXACT);
}

Numeral numeral_fixed(double number, int digits) {
    return recall(number + 0.0, digits); /* adding zero turns -0 into 0 */
}
