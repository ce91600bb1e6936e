/* The units that options take, whose effects would take hours or gigabytes to see. */
#include "check.h"
#include "cli/argument.h"
#include "run/state.h"

TEST(arguments_have_units_of_time) {
    static const struct {
        const char *text;
        double seconds;
    } TIMES[] = {{"500ms", 0.5}, {"90s", 90},    {"2m", 120},
                 {"2min", 120},  {"1.5h", 5400}, {"7d", 604800}};
    for (size_t i = 0; i < COUNT_OF(TIMES); i++) {
        Span span = {};
        set_span(&(Argument){"wait", text_of(TIMES[i].text), .field = &span});
        CHECK_THAT(is_near(span.seconds, TIMES[i].seconds, 1e-15) && !span.records, "%s",
                   TIMES[i].text);
    }
}

TEST(arguments_to_wait_become_milliseconds) {
    State state;
    state_init(&state, &(Config){.wait.seconds = 5400});
    CHECK(state.resumption.late.patience == 5400000);
    state_close(&state);
}

TEST(arguments_have_units_of_size) {
    static const struct {
        const char *text;
        size_t bytes;
    } SIZES[] = {{"512", 512},
                 {"2k", 2048},
                 {"2KB", 2048},
                 {"2KiB", 2048},
                 {"3M", 3145728},
                 {"3MB", 3145728},
                 {"3MiB", 3145728},
                 {"1G", 1073741824},
                 {"1GB", 1073741824},
                 {"1GiB", 1073741824},
                 {"0.0009765625T", 1073741824}};
    for (size_t i = 0; i < COUNT_OF(SIZES); i++) {
        size_t bytes = 0;
        set_size(&(Argument){"max-memory", text_of(SIZES[i].text), .field = &bytes});
        CHECK_THAT(bytes == SIZES[i].bytes, "%s", SIZES[i].text);
    }
}
