#include "base/moment.h"

#include "base/compiler.h"
#include "base/number.h"

#include <stdio.h>

/* Years are counted from March, which puts the leap day last. */
enum { DAYS_BEFORE_1970 = 719468, DAYS_IN_400_YEARS = 146097 };

constexpr int64_t FIRST_SECOND = -62135596800;
constexpr int64_t LAST_SECOND = 253402300799;

static int64_t days_before_march(int64_t year) {
    return 365 * year + year / 4 - year / 100 + year / 400;
}

static int days_since_march(int months) {
    return (153 * months + 2) / 5;
}

int64_t moment_of_minute(int year, int month, int day, int hour, int minute) {
    static const char LENGTHS[] = {0, 31, 29, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31};
    if (year < 1 || month < 1 || month > 12 || day < 1 || day > LENGTHS[month] || hour < 0 ||
        hour > 23 || minute < 0 || minute > 59)
        return NO_MOMENT;
    if (month == 2 && day == 29 && (year % 4 || (year % 100 == 0 && year % 400)))
        return NO_MOMENT;
    const int64_t days = days_before_march((uint32_t)(year - (month < 3))) +
                         days_since_march(month < 3 ? month + 9 : month - 3) + day - 1;
    return (((days - DAYS_BEFORE_1970) * 24 + hour) * 60 + minute) * 60;
}

Numeral moment_name(int64_t second, int64_t step) {
    const int64_t day = divide_down(second, DAY_SECONDS), days = day + DAYS_BEFORE_1970;
    const int time = (int)(second - day * DAY_SECONDS);
    const int64_t cycles = divide_down(days, DAYS_IN_400_YEARS);
    const int64_t in_cycle = days - cycles * DAYS_IN_400_YEARS;
    const int64_t year = in_cycle / 365 - (days_before_march(in_cycle / 365) > in_cycle);
    const int in_year = (int)(in_cycle - days_before_march(year)), months = (5 * in_year + 2) / 153;
    Numeral name;
    const int size =
        snprintf(name.string, sizeof name.string, "%04d-%02d-%02dT%02d:%02d:%02dZ",
                 (int)(400 * cycles + year + (months >= 10)), (months + 2) % 12 + 1,
                 in_year - days_since_march(months) + 1, time / 3600, time / 60 % 60, time % 60);
    name.size = (unsigned char)(step % DAY_SECONDS ? size : size - (int)strlen("T00:00:00Z"));
    name.string[name.size] = 0;
    return name;
}

static char byte_at(Text text, size_t index) {
    return (char)(index < text.size ? text.bytes[index] : 0);
}

static bool take_byte(Text *rest, char byte) {
    const bool is_there = rest->size && rest->bytes[0] == byte;
    *rest = text_after(*rest, is_there);
    return is_there;
}

/* -1 if there are too few digits. */
static int take_number(Text *rest, size_t fewest, size_t most) {
    int number = 0;
    size_t size = 0;
    for (; size < most && is_digit(byte_at(*rest, size)); size++)
        number = 10 * number + (rest->bytes[size] - '0');
    *rest = text_after(*rest, size);
    return size < fewest ? -1 : number;
}

/* In millionths, rounded down. */
static int64_t take_fraction(Text *rest) {
    if (!is_digit(byte_at(*rest, 1)) || !text_take(rest, ".,"))
        return 0;
    const Text digits = text_take_digits(rest);
    int64_t fraction = 0;
    for (size_t i = 0; i < 6; i++)
        fraction = 10 * fraction + (i < digits.size ? digits.bytes[i] - '0' : 0);
    return fraction;
}

static Text first_word(Text text) {
    size_t size = 0;
    while (is_letter(byte_at(text, size)))
        size++;
    return (Text){text.bytes, size};
}

/* Sets the seconds east of UTC. False for a zone that cannot be read, which is not to pass for the
 * start of a log's message. */
static bool take_zone(Text *rest, int *offset) {
    Text zone = *rest;
    const bool is_apart = take_byte(&zone, ' ');
    const Text word = first_word(zone);
    if (word.size && word.size < 5) {
        if (text_among(word, "z utc gmt"))
            *rest = zone = text_after(zone, word.size);
        else
            return !text_among(word, "am pm est edt cst cdt mst mdt pst pdt bst cet cest eet eest "
                                     "msk ist jst kst hkt sgt aest aedt");
    }
    const bool is_west = byte_at(zone, 0) == '-';
    if (!is_digit(byte_at(zone, 1)) || !text_take(&zone, "+-"))
        return true;
    const int hours = take_number(&zone, 2, 2);
    const bool has_minutes = take_byte(&zone, ':') || is_digit(byte_at(zone, 0));
    if (is_apart && !has_minutes)
        return true;
    const int minutes = has_minutes ? take_number(&zone, 2, 2) : 0;
    *offset = (is_west ? -60 : 60) * (60 * hours + minutes);
    *rest = zone;
    return hours >= 0 && hours < 24 && minutes >= 0 && minutes < 60;
}

/* From midnight in UTC. A leap second stays in its minute. */
static Moment take_clock(Text *rest) {
    const bool has_colons = byte_at(*rest, 1) == ':' || byte_at(*rest, 2) == ':';
    const int hour = take_number(rest, has_colons ? 1 : 2, 2);
    int parts[2] = {}, offset = 0;
    size_t count = 0;
    while (count < 2 && (has_colons ? take_byte(rest, ':') : is_digit(byte_at(*rest, 0))))
        parts[count++] = take_number(rest, 2, 2);
    const int64_t fraction = count == 2 ? take_fraction(rest) : 0;
    const int minute = parts[0], second = parts[1];
    if (hour < 0 || hour > (minute || second || fraction ? 23 : 24) || minute < 0 || minute > 59 ||
        second < 0 || second > 60 || !take_zone(rest, &offset))
        return NO_MOMENT;
    return (Moment)((hour * 60 + minute) * 60 + MIN(second, 59) - offset) * MICROSECONDS + fraction;
}

static Moment take_calendar_time(Text *rest) {
    const int year = take_number(rest, 4, 4);
    const char mark = byte_at(*rest, 0);
    const bool has_marks = text_take(rest, "-/");
    const int month = take_number(rest, has_marks ? 1 : 2, 2);
    if (has_marks ? !take_byte(rest, mark) : year < 1900 || year > 2199)
        return NO_MOMENT;
    const int64_t midnight =
        moment_of_minute(year, month, take_number(rest, has_marks ? 1 : 2, 2), 0, 0);
    if (midnight == NO_MOMENT)
        return NO_MOMENT;
    const bool has_clock =
        is_digit(byte_at(*rest, 1)) &&
        (text_take(rest, "Tt") || (!has_marks && is_digit(byte_at(*rest, 0))) ||
         ((byte_at(*rest, 2) == ':' || byte_at(*rest, 3) == ':') && text_take(rest, " _")));
    const Moment clock = has_clock ? take_clock(rest) : 0;
    return clock == NO_MOMENT ? NO_MOMENT : midnight * MICROSECONDS + clock;
}

/* Seconds have up to 11 digits, and each finer unit three more. */
static Moment take_unix_time(Text *rest) {
    const bool is_negative = take_byte(rest, '-');
    const Text digits = text_take_digits(rest);
    if (!digits.size || digits.size > 19)
        return NO_MOMENT;
    uint64_t whole = 0;
    for (size_t i = 0; i < digits.size; i++)
        whole = 10 * whole + (uint64_t)(digits.bytes[i] - '0');
    const uint64_t fraction = (uint64_t)take_fraction(rest);
    const uint64_t size = whole < 100000000000         ? whole * MICROSECONDS + fraction
                          : whole < 100000000000000    ? whole * 1000 + fraction / 1000
                          : whole < 100000000000000000 ? whole
                                                       : whole / 1000;
    return is_negative ? -(Moment)size : (Moment)size;
}

/* As Unix times, 20260302 would lie in 1970 and 20260302050000 in 2612. */
static Moment take_moment(Text *rest) {
    Text after = *rest;
    const size_t digits = text_take_digits(&after).size;
    after = *rest;
    Moment moment =
        digits == 4 || digits == 8 || digits == 14 ? take_calendar_time(&after) : NO_MOMENT;
    if (moment == NO_MOMENT)
        moment = take_unix_time(rest);
    else
        *rest = after;
    return moment < FIRST_SECOND * MICROSECONDS || moment / MICROSECONDS > LAST_SECOND ? NO_MOMENT
                                                                                       : moment;
}

Moment moment_parse(Text text) {
    Text rest = text;
    const Moment moment = take_moment(&rest);
    if (!rest.size)
        return moment;
    const double number = number_parse(text); /* like 1.7724e+09 */
    if (!(number >= 0 && number < 1e19))
        return NO_MOMENT;
    const Numeral whole = numeral_whole((uint64_t)number);
    return take_unix_time(&(Text){whole.string, whole.size});
}

Moment moment_opening(Text line, Text *stamp) {
    enum { SHORTEST = 10 }; /* a smaller number is anything but a time */
    while (text_take(&line, " \t[\""))
        continue;
    Text rest = line;
    const Moment moment = take_moment(&rest);
    *stamp = text_between(line.bytes, rest.bytes);
    const char next = byte_at(rest, 0);
    Text whole = *stamp;
    const size_t digits = text_take_digits(&whole).size;
    const bool is_plausible =
        digits >= SHORTEST - 1 || (stamp->size >= SHORTEST && !text_take(&whole, ".,") && digits);
    return is_plausible && !is_digit(next) && !is_letter(next) ? moment : NO_MOMENT;
}

int64_t moment_step(Text text) {
    static const struct {
        const char *name;
        int seconds;
    } UNITS[] = {{"s", 1},    {"m", 60},          {"min", 60},
                 {"h", 3600}, {"d", DAY_SECONDS}, {"w", WEEK_SECONDS}};
    const int count = take_number(&text, 1, 6);
    for (size_t i = 0; count > 0 && i < COUNT_OF(UNITS); i++)
        if (text_is(text, UNITS[i].name))
            return (int64_t)count * UNITS[i].seconds;
    return 0;
}
