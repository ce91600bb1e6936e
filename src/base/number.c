#include "base/number.h"

#include "base/decimal.h"

enum { OVERREAD = 8 };

static bool may_be_number(Text text) {
    return text.size && text.bytes[0] &&
           (is_digit(text.bytes[0]) || strchr("+-.,iI", text.bytes[0]));
}

double number_parse(Text text) {
    if (!may_be_number(text))
        return NAN;
    if (text.size == 1 && is_digit(text.bytes[0])) /* so that 0 and 1 need no table of powers */
        return text.bytes[0] - '0';
    char small[64] = {};
    char *const copy =
        text.size + OVERREAD < sizeof small ? small : allocate(text.size + OVERREAD + 1, 1);
    memcpy(copy, text.bytes, text.size);
    double number = decimal_parse((Text){copy, text.size}, powers_of_ten());
    if (isnan(number)) {
        char *end, *const comma = strchr(copy, ',');
        if (comma)
            *comma = '.';
        number = strtod(copy, &end);
        if (end != copy + text.size)
            number = NAN;
    }
    if (copy != small)
        release(copy);
    return number;
}
