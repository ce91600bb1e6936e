/* Reads a column of numbers. */
#include "base/decimal.h"
#include "base/number.h"
#include "base/wide.h"
#include "scan/numbers_avx2.h"

NEVER_INLINE double parse_padded(Text text, const Power *powers) {
    text = text_trim(text);
    if (text.size > 2 && text.bytes[0] == '"' && text.bytes[text.size - 1] == '"')
        text = (Text){text.bytes + 1, text.size - 2};
    const double number = decimal_parse(text, powers);
    return isnan(number) ? number_parse(text) : number;
}

static bool parse_rows(Column column, size_t first, size_t end, double *numbers) {
    const Power *const powers = powers_of_ten();
    bool all = true;
    for (size_t row = first; row < end; row++) {
        numbers[row] = decimal_parse(column_field(column, row), powers);
        if (RARELY(isnan(numbers[row])))
            all &= !isnan(numbers[row] = parse_padded(column_field(column, row), powers));
    }
    return all;
}

bool column_numbers(Column column, size_t count, double *numbers) {
#ifdef HAVE_VECTOR_NUMBERS
    if (wide_is_on)
        return numbers_parse_avx2(column, count, numbers, parse_rows);
#endif
    return parse_rows(column, 0, count, numbers);
}
