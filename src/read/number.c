#include "read/number.h"

#include "base/powers.h"
#include "base/wide.h"
#include "read/number_avx2.h"

enum { OVERREAD = 8 };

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
ALWAYS_INLINE double parse_plain(Text text, const Power *powers) {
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
    return double_of(bits_of(decimal_value(powers, digits, power)) | (uint64_t)negative << 63);
}

static bool may_be_number(Text text) {
    return text.size && text.bytes[0] &&
           (is_digit(text.bytes[0]) || strchr("+-.,iI", text.bytes[0]));
}

double number_parse(Text text) {
    if (!may_be_number(text))
        return NAN;
    if (text.size == 1 && is_digit(text.bytes[0])) /* so that 0 and 1 need no table of powers */
        return text.bytes[0] - '0';
    char small[64] = {0};
    char *const copy =
        text.size + OVERREAD < sizeof small ? small : allocate(text.size + OVERREAD + 1, 1);
    memcpy(copy, text.bytes, text.size);
    double number = parse_plain((Text){copy, text.size}, powers_of_ten());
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

NEVER_INLINE double parse_dressed(Text text, const Power *powers) {
    text = text_trim(text);
    if (text.size > 2 && text.bytes[0] == '"' && text.bytes[text.size - 1] == '"')
        text = (Text){text.bytes + 1, text.size - 2};
    const double number = parse_plain(text, powers);
    return isnan(number) ? number_parse(text) : number;
}

static bool parse_rows(Column column, size_t first, size_t end, double *numbers) {
    const Power *const powers = powers_of_ten();
    bool all = true;
    for (size_t row = first; row < end; row++) {
        numbers[row] = parse_plain(column_field(column, row), powers);
        if (RARELY(isnan(numbers[row])))
            all &= !isnan(numbers[row] = parse_dressed(column_field(column, row), powers));
    }
    return all;
}

bool number_parse_column(Column column, size_t count, double *numbers) {
#ifdef HAVE_VECTOR_NUMBERS
    if (wide_is_on)
        return numbers_parse_avx2(column, count, numbers, parse_rows);
#endif
    return parse_rows(column, 0, count, numbers);
}
