#include "base/number.h"
#include "base/numeral.h"
#include "check.h"
#include "scan/reader.h"

enum { ROWS = 300, STYLES = 12 };

static void add_random_number(Buffer *out, size_t style) {
    const double share = random_share(), any = double_of(random_bits() >> 1);
    const double wide = (share - 0.5) * pow(10, (double)random_below(30) - 15);
    const int digits = (int)random_below(28);
    const double doubles[STYLES] = {share,
                                    share,
                                    wide,
                                    wide,
                                    share * share * share,
                                    1 - share * 1e-9,
                                    floor(share * 1e4),
                                    8 * share - 4,
                                    isfinite(any) ? any : 1,
                                    wide};
    static const char *const FORMATS[STYLES] = {"%.6f",  "%.17g", "%.18e",  "%.9g",  "%.17g",
                                                "%.20f", "%.0f",  "%.7f\r", "%.17g", "%.3E"};
    if (FORMATS[style])
        buffer_printf(out, FORMATS[style], doubles[style]);
    else if (style == STYLES - 1) /* as near as can be to halfway between two doubles */
        buffer_printf(out, "%.*Lf", 15 + digits, ((long double)share + nextafter(share, 1)) / 2);
    else
        buffer_printf(out, "%.*f", digits, wide);
}

static void damage(Buffer *out, size_t start) {
    out->bytes[start + random_below(out->size - start)] = "-+.eE09/: x"[random_below(11)];
    out->size -= random_below(2) ? random_below(out->size - start + 1) : 0;
}

static double by_strtod(Text field) {
    char string[128], *end;
    field = text_trim(field);
    snprintf(string, sizeof string, "%.*s", (int)field.size, field.bytes);
    const double number = strtod(string, &end);
    return field.size && !*end ? number : NAN;
}

static void check_random_column(size_t style, size_t odd_percent) {
    Buffer text = {};
    Cut cuts[ROWS + 1] = {};
    double numbers[ROWS];
    const size_t count = 1 + random_below(ROWS);
    for (size_t row = 0; row < count; row++) {
        add_random_number(&text, random_below(100) < odd_percent ? random_below(STYLES) : style);
        if (random_below(100) < odd_percent)
            damage(&text, cuts[row]);
        buffer_add_byte(&text, "\n,\t"[row % 3]);
        cuts[row + 1] = (Cut)text.size;
    }
    pad_buffer(&text);
    const Column column = {text.bytes, cuts, cuts + 1, 1};
    for (size_t k = 0; next_kernel(&k);) {
        const bool all = column_numbers(column, count, numbers);
        bool all_wanted = true;
        for (size_t row = 0; row < count; row++) {
            const Text field = column_field(column, row);
            const double wanted = by_strtod(field);
            all_wanted &= !isnan(wanted);
            CHECK_THAT(
                isnan(wanted) ? isnan(numbers[row]) : bits_of(numbers[row]) == bits_of(wanted),
                "\"%.*s\" gave %a, not %a", (int)field.size, field.bytes, numbers[row], wanted);
        }
        CHECK(all == all_wanted);
    }
    buffer_free(&text);
}

TEST(numbers_parse_as_strtod_does) {
    for (size_t round = 0; round < 2400; round++)
        check_random_column(round % STYLES, (const size_t[]){0, 1, 5, 40, 0}[round % 5]);
}

TEST(numbers_take_a_decimal_comma_and_infinity) {
    CHECK(number_parse(text_of("0,25")) == 0.25);
    CHECK(number_parse(text_of("-inf")) == -INFINITY);
    CHECK(isnan(number_parse(text_of("1,2,3"))));
    CHECK(isnan(number_parse(text_of(""))));
}

TEST(numbers_print_as_printf_does) {
    char wanted[64];
    for (size_t i = 0; i < 100000; i++) {
        const double number = i % 2 ? (random_share() - 0.3) * pow(10, (double)random_below(24) - 8)
                                    : (double)random_below(4000) / 3200;
        const int digits = (int)random_below(MOST_DIGITS + 1);
        snprintf(wanted, sizeof wanted, "%.*f", digits, number);
        CHECK_THAT(strcmp(numeral_fixed(number, digits).string, wanted) == 0, "not %s", wanted);

        const Numeral exact = numeral_exact(number);
        CHECK_THAT(strtod(exact.string, nullptr) == number, "%s is not %a", exact.string, number);
        CHECK(exact.size == strlen(exact.string));
        snprintf(wanted, sizeof wanted, "%.15g", number);
        if (strtod(wanted, nullptr) == number && fabs(number) < 1e15)
            CHECK_THAT(strcmp(exact.string, wanted) == 0, "%s is not %s", exact.string, wanted);
    }
}
