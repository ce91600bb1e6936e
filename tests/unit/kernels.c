#include "check.h"
#include "scan/reader.h"

enum { LONGEST = 700 };

static Buffer random_lines(const char *alphabet) {
    Buffer text = {};
    for (size_t size = random_below(LONGEST); size--;)
        buffer_add_byte(&text, random_below(3) ? alphabet[random_below(strlen(alphabet))] : 'a');
    buffer_add_byte(&text, '\n');
    pad_buffer(&text);
    return text;
}

/* A kernel may stop early, but what it finds must be what the general code finds. */
static size_t check_split(Dialect dialect, Text text) {
    Cut cuts[LONGEST + 3 * STEP];
    Cuts wanted = {};
    const Extent found = kernel->split(dialect, text, (Extent){SIZE_MAX, SIZE_MAX}, cuts);
    size_t field = 0, start = 0;
    for (size_t record = 0; record < found.records; record++) {
        const size_t size = split_record(dialect, text_after(text, start), true, &wanted);
        for (size_t i = 1; i < wanted.count; i++)
            CHECK_THAT(++field <= found.fields && cuts[field] == start + wanted.items[i],
                       "field %zu of: %.*s", field, (int)text.size, text.bytes);
        start += size;
    }
    CHECK(field == found.fields);
    release(wanted.items);
    return start;
}

TEST(kernels_split_as_the_general_code_does) {
    static const char *const ALPHABETS[] = {"a,\t \n\r", "aaaa,,,\t\t  \n\"\r",
                                            "aaaaaaaaaa, \"\"\n", "aaa,,\"\"\\\n"};
    for (size_t round = 0; round < 6000; round++) {
        Buffer text = random_lines(ALPHABETS[round % COUNT_OF(ALPHABETS)]);
        for (size_t k = 0; next_kernel(&k);)
            for (const char *separator = ",\t "; *separator; separator++) {
                const size_t size = check_split(dialect_of(*separator), buffer_text(&text));
                CHECK(size == text.size || memchr(text.bytes, '"', text.size));
            }
        buffer_free(&text);
    }
}

TEST(kernels_count_lines) {
    for (size_t round = 0; round < 1000; round++) {
        Buffer text = random_lines("ab\n");
        const size_t size = random_below(text.size);
        size_t lines = 0;
        for (size_t i = 0; i < size; i++)
            lines += text.bytes[i] == '\n';
        for (size_t k = 0; next_kernel(&k);)
            CHECK(kernel->count_lines((Text){text.bytes, size}) == lines);
        buffer_free(&text);
    }
}

/* A block may end wherever a read does, so its end must not depend on where that is. */
TEST(kernels_blocks_end_where_splitting_from_the_start_says) {
    for (size_t round = 0; round < 20000; round++) {
        Buffer text = random_lines(round % 2 ? "aaaa,,\"\n" : "aaaa,,\"\\\n");
        const Text all = buffer_text(&text);
        const size_t end =
            whole_records(dialect_of(','), (Text){all.bytes, random_below(all.size)}, false);
        size_t at = 0;
        while (at < end)
            at += split_record(dialect_of(','), text_after(all, at), true, nullptr);
        CHECK_THAT(at == end, "%zu of: %.*s", end, (int)all.size, all.bytes);
        buffer_free(&text);
    }
}
