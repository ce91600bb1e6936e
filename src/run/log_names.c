#include "run/log_names.h"

#include "base/number.h"

#include <math.h>

enum { DIGITS_OF_DATE = 8 };

/* With its dot, or empty. */
static Text extension_of(Text name) {
    for (size_t at = name.size; at-- > 1;)
        if (name.bytes[at] == '.')
            return text_after(name, at);
    return text_after(name, name.size);
}

static bool take_prefix(Text *text, Text prefix) {
    const bool has_it = text_has_prefix(*text, prefix);
    *text = text_after(*text, has_it ? prefix.size : 0);
    return has_it;
}

/* A dash and a small number is as likely to name another replica's log. */
static bool is_generation(Text suffix) {
    const bool is_dotted = text_starts_with(suffix, ".");
    size_t digits = 0;
    while (text_take(&suffix, ".-_T:") && suffix.size && is_digit(suffix.bytes[0]))
        digits += text_take_digits(&suffix).size;
    return !suffix.size && digits >= (is_dotted ? 1 : DIGITS_OF_DATE);
}

static Text stem_of(Text name) {
    return (Text){name.bytes, name.size - extension_of(name).size};
}

Text name_uncompressed(Text name) {
    return text_among(extension_of(name), ".gz .bz2 .xz .zst .lz4 .zip .z") ? stem_of(name) : name;
}

/* The last number or date in a name, beyond any that the log's own has. */
typedef struct {
    Text before, digits, after;
    bool is_date;
} Stamp;

static Stamp stamp_of(Text name, Text log_name) {
    const Text whole = name = name_uncompressed(name);
    take_prefix(&name, stem_of(log_name));
    const char *end = text_end(name);
    while (end > name.bytes && !is_digit(end[-1]))
        end--;
    const char *number = end, *date = end;
    while (number > name.bytes && is_digit(number[-1]))
        number--;
    size_t digits = 0;
    for (const char *at = end; at > name.bytes && (is_digit(at[-1]) || strchr(".-_T:", at[-1]));
         at--)
        if (is_digit(at[-1]) && ++digits)
            date = at - 1;
    const char *const start = digits >= DIGITS_OF_DATE ? date : number;
    return (Stamp){text_between(whole.bytes, start), text_between(start, end),
                   text_between(end, text_end(whole)), digits >= DIGITS_OF_DATE};
}

Kinship name_kinship(Text name, Text log_name) {
    const Kinship otherwise = stamp_of(name, log_name).digits.size ? KIN_NUMBERED : KIN_NONE;
    const Text extension = extension_of(log_name);
    name = name_uncompressed(name);
    if (!take_prefix(&name, stem_of(log_name)))
        return otherwise;
    if (take_prefix(&name, extension))
        return is_generation(name)                   ? KIN_ROTATED
               : text_among(name, ".old .bak .prev") ? KIN_SIMILAR
                                                     : otherwise;
    if (!text_equal(extension_of(name), extension) ||
        !is_generation((Text){name.bytes, name.size - extension.size}))
        return otherwise;
    return stamp_of(name, text_of("")).is_date ? KIN_ROTATED : KIN_SIMILAR;
}

bool names_are_a_series(Text a, Text b, Text log_name) {
    const Stamp x = stamp_of(a, log_name), y = stamp_of(b, log_name);
    return x.digits.size && y.digits.size && x.is_date == y.is_date &&
           text_equal(x.before, y.before) && text_equal(x.after, y.after);
}

double name_step(Text next, Text last, Text log_name) {
    const Stamp x = stamp_of(next, log_name), y = stamp_of(last, log_name);
    if (!names_are_a_series(next, last, log_name))
        return NAN;
    if (x.is_date)
        return text_compare_naturally(x.digits, y.digits) > 0 ? 1 : NAN;
    return number_parse(x.digits) - number_parse(y.digits);
}

bool name_is_first(Text name, Text log_name) {
    return number_parse(stamp_of(name, log_name).digits) <= 1;
}
