#include "check.h"

#include "base/stamps.h"

#include <inttypes.h>

typedef struct {
    int year, month, day;
} Date;

/* The second at which a bucket starts. */
static int64_t moment_bucket(int64_t second, int64_t step) {
    return divide_down(second - moment_origin(step), step) * step + moment_origin(step);
}

static Date next_day(Date date) {
    const bool is_leap = date.year % 400 == 0 || (date.year % 4 == 0 && date.year % 100);
    const int length = date.month == 2 ? 28 + is_leap : 30 + (date.month + date.month / 8) % 2;
    return date.day < length ? (Date){date.year, date.month, date.day + 1}
           : date.month < 12 ? (Date){date.year, date.month + 1, 1}
                             : (Date){date.year + 1, 1, 1};
}

TEST(moments_follow_the_calendar_day_by_day) {
    int64_t second = -2240524800;
    for (Date date = {1899, 1, 1}; date.year < 2102; date = next_day(date)) {
        char text[48];
        snprintf(text, sizeof text, "%04d-%02d-%02d", date.year, date.month, date.day);
        CHECK_THAT(moment_parse(text_of(text)) == second * MICROSECONDS, "%s", text);
        CHECK_THAT(text_is(text_of(text), moment_name(second, DAY_SECONDS).string), "%s", text);
        if (next_day(date).day == 1)
            CHECK(moment_of_minute(date.year, date.month, date.day + 1, 0, 0) == NO_MOMENT);
        second += DAY_SECONDS;
    }
}

enum { ROOM = 2 * LONGEST_STAMP, STYLES = 2 * 3 * 7 };

/* The same style gives the same shape. */
static Text spell(char *text, int64_t second, size_t style) {
    static const struct {
        const char *name;
        int minutes;
    } ZONES[] = {{"", 0}, {"Z", 0}, {"+05:30", 330}, {"-0800", -480}, {" +0100", 60}, {" UTC", 0}};
    const size_t zone = style / 6, decimals = style % 3 * 3;
    char fraction[16];
    snprintf(fraction, sizeof fraction, "%06zu", random_below(1000000));
    fraction[decimals] = 0;
    if (zone == COUNT_OF(ZONES)) {
        snprintf(text, ROOM, "%" PRId64 "%s", second, fraction);
        return text_of(text);
    }
    const Numeral local = moment_name(second + (int64_t)60 * ZONES[zone].minutes, 1);
    const bool is_plain = style / 3 % 2;
    snprintf(text, ROOM, "%.10s%c%.8s%s%s%s", local.string, is_plain ? 'T' : ' ', local.string + 11,
             !decimals  ? ""
             : is_plain ? "."
                        : ",",
             fraction, ZONES[zone].name);
    return text_of(text);
}

static int64_t random_second(void) {
    return 1000000000 + (int64_t)random_below(4000000000u);
}

TEST(moments_read_back_in_every_style) {
    for (size_t round = 0; round < 5000; round++) {
        char text[ROOM], line[2 * ROOM];
        const int64_t second = random_second();
        const Text stamp = spell(text, second, random_below(STYLES));
        CHECK_THAT(divide_down(moment_parse(stamp), MICROSECONDS) == second, "%s", text);
        snprintf(line, sizeof line, round % 2 ? "[%s] x" : "%s INFO x", text);
        Text found;
        CHECK_THAT(moment_opening(text_of(line), &found) == moment_parse(stamp), "%s", line);
        CHECK_THAT(text_equal(found, stamp), "%s", line);
    }
}

TEST(moments_that_are_recalled_are_those_that_are_parsed) {
    StampCache *const cache = allocate(1, sizeof *cache);
    size_t hits = 0;
    for (size_t round = 0; round < 1000 * STYLES; round++) {
        char text[ROOM] = {};
        const Text stamp =
            spell(text, round % 5 ? 1772409600 + (int64_t)round : random_second(), round / 1000);
        if (!random_below(3))
            text[random_below(stamp.size)] = "0123456789:-+., TZ/\xb5"[random_below(20)];
        const Moment moment = moment_parse(stamp);
        const int64_t second = stamps_recall(cache, stamp);
        hits += second != NO_MOMENT;
        if (second != NO_MOMENT)
            CHECK_THAT(moment != NO_MOMENT && second == divide_down(moment, MICROSECONDS), "%s",
                       text);
        else if (moment != NO_MOMENT)
            stamps_learn(cache, stamp, divide_down(moment, MICROSECONDS));
    }
    CHECK(hits > 500 * STYLES);
    release(cache);
}

TEST(moments_that_are_doubtful_are_refused) {
    static const char *const TEXTS[] = {"",
                                        "yesterday",
                                        "03/02/2026",
                                        "2026-02-29",
                                        "2026-03",
                                        "2026-03-02T25:00",
                                        "2026-03-02T24:01",
                                        "2026-03-02 10:00 PM",
                                        "2026-03-02T",
                                        "2026-03-02T10:60",
                                        "2026-03-02 10:00 EST",
                                        "2026-03-02T10:00+25:00",
                                        "1e30",
                                        "0000-01-01",
                                        "10:00:00",
                                        "17724096000000000000"};
    for (size_t i = 0; i < COUNT_OF(TEXTS); i++)
        CHECK_THAT(moment_parse(text_of(TEXTS[i])) == NO_MOMENT, "%s", TEXTS[i]);
}

TEST(moments_lie_in_their_buckets) {
    static const char *const STEPS[] = {"1s", "7s", "15m", "5h", "1d", "3d", "1w", "2w"};
    for (size_t round = 0; round < 2000; round++) {
        const int64_t step = moment_step(text_of(STEPS[round % COUNT_OF(STEPS)]));
        const int64_t second = random_second() - 3000000000, start = moment_bucket(second, step);
        CHECK(start <= second && second < start + step && moment_bucket(start, step) == start);
        CHECK(moment_parse(text_of(moment_name(start, step).string)) == start * MICROSECONDS);
    }
}

TEST(moments_that_fit_a_narrowed_pattern_share_the_bucket) {
    static const int64_t STEPS[] = {7, 60, 900, 3600, DAY_SECONDS};
    StampCache *const cache = allocate(1, sizeof *cache);
    size_t fits = 0;
    for (size_t round = 0; round < 10000; round++) {
        char text[ROOM] = {}, next[ROOM] = {};
        const size_t style = random_below(STYLES);
        const int64_t step = STEPS[random_below(COUNT_OF(STEPS))], second = random_second() + 4000;
        const int64_t start = moment_bucket(second, step),
                      other = second + (int64_t)random_below(4000) - 2000;
        const Text stamp = spell(text, second, style);
        spell(next, other, style);
        stamps_learn(cache, stamp, second);
        CHECK_THAT(stamps_recall(cache, stamp) == second, "%s", text);
        StampPattern pattern;
        if (stamps_narrow(cache, stamp, second, start, start + step, &pattern) &&
            stamp_fits(&pattern, next, STAMP_WORDS)) {
            CHECK_THAT(moment_bucket(other, step) == start, "%s and %s", text, next);
            fits++;
        }
    }
    CHECK(fits > 1000);
    release(cache);
}
