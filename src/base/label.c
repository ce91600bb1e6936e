#include "base/label.h"

#include "base/number.h"
#include "base/unicode.h"

#include <math.h>

enum { MOST_EXPONENT = 18 };

/* Writes the integer that a sign or a float's notation dresses up. It works on the digits, so that
 * long integers stay apart, and leaves codes such as 007 and 1e3 alone. */
static bool write_integer(Text rest, Buffer *out) {
    const bool negative = text_take(&rest, "-");
    if (!negative)
        text_take(&rest, "+");
    const Text whole = text_take_digits(&rest);
    if (!whole.size || (whole.size > 1 && whole.bytes[0] == '0'))
        return false;
    Text fraction = {rest.bytes, 0};
    size_t exponent = 0;
    if (text_take(&rest, ".,")) {
        const bool comma = rest.bytes[-1] == ',';
        fraction = text_take_digits(&rest);
        if (!fraction.size || (comma && fraction.size == 3)) /* 1,000 may be a thousand */
            return false;
        if (text_take(&rest, "eE")) {
            text_take(&rest, "+");
            const double power = number_parse(text_take_digits(&rest));
            if (!(power <= MOST_EXPONENT) || (power > 0 && whole.bytes[0] == '0'))
                return false;
            exponent = (size_t)power;
        }
    }
    const size_t moved = MIN(exponent, fraction.size);
    for (size_t i = moved; i < fraction.size; i++)
        if (fraction.bytes[i] != '0')
            return false;
    if (negative && whole.bytes[0] != '0')
        buffer_add_byte(out, '-');
    buffer_add(out, whole);
    buffer_add(out, (Text){fraction.bytes, moved});
    buffer_repeat(out, '0', exponent - moved);
    return !rest.size;
}

Text label_trim(Text bare) {
    while (text_take(&bare, " \t\r\n"))
        continue;
    while (bare.size && (is_blank(bare.bytes[bare.size - 1]) || bare.bytes[bare.size - 1] == '\n'))
        bare.size--;
    return bare;
}

Text label_fold(Text spelling, Folding folding, Buffer *scratch) {
    if (folding.literal || !spelling.size)
        return spelling;
    spelling = label_trim(spelling).size ? label_trim(spelling) : spelling;
    scratch->size = 0;
    if (write_integer(spelling, scratch))
        return buffer_text(scratch);
    if (!folding.ignore_case && !label_is_boolean(spelling))
        return spelling;
    scratch->size = 0;
    unicode_add_folded(scratch, spelling);
    return buffer_text(scratch);
}

bool label_same(Text a, Text b, Folding folding) {
    Buffer first = {}, second = {};
    const bool same = text_equal(label_fold(a, folding, &first), label_fold(b, folding, &second));
    buffer_free(&first);
    buffer_free(&second);
    return same;
}

bool label_among(Text spelling, const Texts *labels, Folding folding) {
    for (size_t i = 0; i < labels->count; i++)
        if (label_same(spelling, labels->items[i], folding))
            return true;
    return false;
}

bool label_is_boolean(Text spelling) {
    return text_equal_ignoring_case(spelling, text_of("true")) ||
           text_equal_ignoring_case(spelling, text_of("false"));
}

bool label_is_number(Text spelling) {
    return !isnan(number_parse(spelling));
}

bool label_means_missing(Text spelling) {
    /* The test of the first byte only saves time. */
    return !spelling.size || (spelling.size <= 4 && strchr("Nn-?.<#", spelling.bytes[0]) &&
                              text_among(spelling, "NA NaN -NaN n/a null None ? . <NA> #N/A"));
}
