/* Chains against regexec. */
#include "base/matcher.h"
#include "check.h"

#define ONE_OF(array) (array)[random_below(COUNT_OF(array))]

static void add_links(Buffer *out) {
    static const char *const ATOMS[] = {"a",    "b",    " ",   ".",           "[ab]",
                                        "[^a]", "[]a]", "\\.", "[[:digit:]b]"};
    static const char *const REPEATS[] = {"", "", "*", "+", "?"};
    for (size_t count = 1 + random_below(2); count--;) {
        buffer_add_string(out, ONE_OF(ATOMS));
        buffer_add_string(out, ONE_OF(REPEATS));
    }
}

static void write_chain(Buffer *out) {
    out->size = 0;
    buffer_repeat(out, '^', !random_below(6));
    for (size_t count = 1 + random_below(3); count--;) {
        const size_t brackets = random_below(5) / 2;
        buffer_repeat(out, '(', brackets);
        add_links(out);
        buffer_repeat(out, ')', brackets);
    }
    buffer_repeat(out, '$', !random_below(6));
}

TEST(matchers_capture_by_chain_what_regexec_does) {
    static const char BYTES[] = "aaaabbb .1]\n";
    Buffer pattern = {}, why = {};
    for (size_t round = 0; round < 600; round++) {
        write_chain(&pattern);
        Matcher matcher;
        CHECK(matcher_init(&matcher, buffer_string(&pattern), &why) && matcher.is_chain);
        for (size_t try = 0; try < 20; try++) {
            char bytes[12];
            const Text text = {bytes, random_below(sizeof bytes)};
            for (size_t i = 0; i < text.size; i++)
                bytes[i] = ONE_OF(BYTES);
            matcher.is_chain = true;
            const Text quick = matcher_capture(&matcher, text);
            matcher.is_chain = false;
            const Text slow = matcher_capture(&matcher, text);
            CHECK_THAT(quick.size == slow.size && (!slow.size || quick.bytes == slow.bytes),
                       "/%s/ on \"%.*s\"", pattern.bytes, (int)text.size, bytes);
        }
        matcher_free(&matcher);
    }
    buffer_free(&pattern);
}

static void check_capture(const char *pattern, bool is_chain, const char *text,
                          const char *wanted) {
    Matcher matcher;
    CHECK(matcher_init(&matcher, pattern, &(Buffer){}));
    CHECK_THAT(matcher.is_chain == is_chain &&
                   text_is(matcher_capture(&matcher, text_of(text)), wanted),
               "%s", pattern);
    matcher_free(&matcher);
}

TEST(matchers_leave_the_rest_to_regexec) {
    check_capture("is \\(?([A-J])", true, "it is (C) or is D", "C");
    check_capture("(a|ab)", false, "ab", "ab");
    check_capture("a?(ab)?", false, "ab", "ab");
    check_capture("a{2}", false, "aaa", "aa");
    check_capture("(^a)", false, "ab", "a");
    check_capture("(a$)", false, "ba", "a");
    check_capture("a*a*a*a*a*a*a*a*a*a*(b+)", true,
                  "aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa abb", "bb");
}
