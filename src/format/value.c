#include "format/value.h"

#include <math.h>

Value *row_buffer(const Table *table) {
    Value *const values = allocate(table->columns, sizeof *values);
    if (table->rows)
        table->fill(table, 0, values);
    return values;
}

Numeral value_rounded(const Value *value, int digits) {
    const double number = value->number;
    if (isnan(number))
        return (Numeral){"-", 1};
    if (value->kind == VALUE_EXACT || (value->kind == VALUE_COUNT && number == floor(number)))
        return numeral_exact(number);
    const Numeral rounded = numeral_fixed(number, digits);
    if (value->kind != VALUE_P || strpbrk(rounded.string, "123456789"))
        return rounded;
    Numeral bound = {"<", (unsigned char)(rounded.size + 1)};
    memcpy(bound.string + 1, rounded.string, rounded.size);
    bound.string[rounded.size] = '1';
    return bound;
}

Numeral timestamp(const struct timespec *time) {
    struct tm utc = {};
    gmtime_r(&time->tv_sec, &utc);
    Numeral stamp;
    const size_t size = strftime(stamp.string, sizeof stamp.string, "%Y-%m-%dT%H:%M:%S", &utc);
    snprintf(stamp.string + size, sizeof stamp.string - size, ".%03ldZ", time->tv_nsec / 1000000);
    stamp.size = (unsigned char)strlen(stamp.string);
    return stamp;
}
