#include "read/number.h"

#include "base/buffer.h"
#include "base/hash.h"

#include <float.h>
#include <math.h>
#include <pthread.h>

enum { LEAST_POWER = -300, GREATEST_POWER = 280, OVERREAD = 8 };

/* A power of ten, rounded down to `mantissa` times two to the `exponent`. */
typedef struct {
    uint64_t mantissa;
    int exponent;
} Power;

static Power powers[GREATEST_POWER - LEAST_POWER + 1];

/* A 128-bit mantissa in 32-bit limbs, highest first, after a limb for overflow. */
enum { LIMBS = 5 };

static void multiply_limbs(uint64_t *limbs, uint64_t factor) {
    for (uint64_t i = LIMBS, carry = 0; i-- > 0; limbs[i] &= UINT32_MAX)
        carry = (limbs[i] = limbs[i] * factor + carry) >> 32;
}

static void divide_limbs(uint64_t *limbs, uint64_t divisor) {
    for (uint64_t i = 0, rest = 0; i < LIMBS; i++) {
        const uint64_t dividend = rest << 32 | limbs[i];
        limbs[i] = dividend / divisor;
        rest = dividend % divisor;
    }
}

static void make_powers(void) {
    for (int step = -1; step <= 1; step += 2) {
        uint64_t limbs[LIMBS] = {0, UINT64_C(1) << 31};
        int exponent = -63;
        for (int power = 0; power >= LEAST_POWER && power <= GREATEST_POWER; power += step) {
            powers[power - LEAST_POWER] = (Power){limbs[1] << 32 | limbs[2], exponent};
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

/* digits * 10^power, or NaN if it takes more precision to round it rightly. */
ALWAYS_INLINE double scale(uint64_t digits, int power) {
    if (RARELY(!digits || power < LEAST_POWER || power > GREATEST_POWER))
        return digits ? NAN : 0;
    const Power *const ten = &powers[power - LEAST_POWER];
    const unsigned zeros = leading_zeros(digits);
    const uint64_t product = multiply_high(digits << zeros, ten->mantissa);
    const unsigned short_by = (unsigned)(~product >> 63);
    const uint64_t top = product << short_by;

    /* The true product is at most four units higher, so only this close to a tie is it in doubt. */
    if (RARELY(((top + 4) & 0x7FF) - 0x400 <= 4))
        return NAN;
    const int exponent = ten->exponent + 127 - (int)(zeros + short_by);
    return double_of(((uint64_t)(exponent + 1022) << 52) + (((top >> 10) + 1) >> 1));
}

/* Appends the digits at `*at` to `*digits`, eight at a time. False if they no longer fit. */
ALWAYS_INLINE bool take_digits(const char **at, uint64_t *digits) {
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
ALWAYS_INLINE double parse_plain(Text text) {
    static const double EXACT_TENS[] = {1,   1e1, 1e2, 1e3,  1e4,  1e5, 1e6,
                                        1e7, 1e8, 1e9, 1e10, 1e11, 1e12};
    const bool negative = text.bytes[0] == '-';
    const char *at = text.bytes + negative;
    if (RARELY(!is_digit(*at)))
        return NAN;
    uint64_t digits = (uint64_t)(*at++ - '0');
    if (is_digit(*at) && !take_digits(&at, &digits))
        return NAN;
    const char *const end = text_end(text);
    int power = 0;
    if (at < end && (*at == '.' || *at == ',')) {
        const char *const fraction = ++at;
        if (RARELY(!take_digits(&at, &digits)))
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
    /* With both numbers exact, one division rounds rightly. */
    const bool is_short = FLT_EVAL_METHOD == 0 && -power >= 0 &&
                          -power < (int)COUNT_OF(EXACT_TENS) && !(digits >> 53);
    const double magnitude =
        is_short ? (double)(int64_t)digits / EXACT_TENS[-power] : scale(digits, power);
    return double_of(bits_of(magnitude) | (uint64_t)negative << 63);
}

static void prepare(void) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, make_powers);
}

static bool may_be_number(Text text) {
    return text.size && text.bytes[0] &&
           (is_digit(text.bytes[0]) || strchr("+-.,iI", text.bytes[0]));
}

double number_parse(Text text) {
    if (!may_be_number(text))
        return NAN;
    prepare();
    char small[64] = {0};
    char *const copy =
        text.size + OVERREAD < sizeof small ? small : allocate(text.size + OVERREAD + 1, 1);
    memcpy(copy, text.bytes, text.size);
    double number = parse_plain((Text){copy, text.size});
    if (isnan(number)) {
        char *end, *const comma = strchr(copy, ',');
        if (comma)
            *comma = '.';
        number = strtod(copy, &end);
        if (end != copy + text.size)
            number = NAN;
    }
    if (copy != small)
        free(copy);
    return number;
}

NEVER_INLINE double parse_dressed(Text text) {
    text = text_trim(text);
    if (text.size > 2 && text.bytes[0] == '"' && text.bytes[text.size - 1] == '"')
        text = (Text){text.bytes + 1, text.size - 2};
    const double number = parse_plain(text);
    return isnan(number) ? number_parse(text) : number;
}

bool number_parse_column(Column column, size_t count, double *numbers, size_t stride) {
    prepare();
    bool all = true;
    for (size_t row = 0; row < count; row++) {
        double number = parse_plain(column_field(column, row));
        if (RARELY(isnan(number))) {
            number = parse_dressed(column_field(column, row));
            all = all && !isnan(number);
        }
        numbers[row * stride] = number;
    }
    return all;
}

bool is_fraction(double number) {
    return fabs(number) < 0x1p53 && (double)(int64_t)number != number;
}
