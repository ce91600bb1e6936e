#include "check.h"

#include "scan/json.h"
#include "scan/list.h"

enum { MOST_ITEMS = 6, LONGEST_ITEM = 8, ROUNDS = 5000 };

static char random_byte(const char *bytes) {
    return bytes[random_below(strlen(bytes))];
}

static void add_quoted(Buffer *out, Text label, char quote) {
    buffer_add_byte(out, quote);
    for (const char *at = label.bytes; at < text_end(label); at++) {
        if (!random_below(8))
            buffer_printf(out, random_below(2) ? "\\u%04x" : "\\x%02x", *at);
        else
            buffer_printf(out, *at == quote || *at == '\\' ? "\\%c" : "%c", *at);
    }
    buffer_add_byte(out, quote);
}

/* Writes random labels in a random style. */
static size_t write_list(Buffer *out, Text *labels, char bytes[][LONGEST_ITEM]) {
    static const char *const JOINTS[] = {",", ", ", " ,\t", " ", "\n "};
    const char *const joint = JOINTS[random_below(COUNT_OF(JOINTS))], opener = random_byte("[({");
    const size_t count = random_below(MOST_ITEMS + 1);
    buffer_add_byte(out, opener);
    for (size_t i = 0; i < count; i++) {
        const bool is_bare = !random_below(3);
        labels[i] = (Text){bytes[i], is_bare + random_below(LONGEST_ITEM)};
        for (size_t at = 0; at < labels[i].size; at++)
            bytes[i][at] = random_byte(!is_bare             ? "ab ,'\"\\[]{}:"
                                       : strchr(joint, ',') ? "abc-"
                                                            : "123");
        buffer_add_string(out, i ? joint : "");
        if (is_bare)
            buffer_add(out, labels[i]);
        else
            add_quoted(out, labels[i], random_byte("'\""));
    }
    buffer_add_byte(out, list_closer(opener));
    return count;
}

TEST(lists_read_back_as_they_were_written_and_not_when_cut_short) {
    ParsedList list = {};
    Buffer out = {};
    for (int round = 0; round < ROUNDS; round++, out.size = 0) {
        Text labels[MOST_ITEMS];
        char bytes[MOST_ITEMS][LONGEST_ITEM];
        const size_t count = write_list(&out, labels, bytes);
        const char *const written = buffer_string(&out);
        CHECK_THAT(!list_parse(&list, text_of(written)) && list.items.count == count, "%s",
                   written);
        for (size_t i = 0; i < count; i++)
            CHECK_THAT(text_equal(list.items.items[i], labels[i]), "%s", written);
        CHECK_THAT(list_parse(&list, (Text){written, random_below(out.size)}), "%s", written);
    }
    buffer_free(&out);
    list_free(&list);
}

TEST(lists_that_are_ill_formed_have_their_cause) {
    static const struct {
        const char *text;
        Fault fault;
    } CASES[] = {
        {"a", FAULT_NOT_LIST},
        {"['a'", FAULT_LIST_OPEN},
        {"['a')", FAULT_LIST_OPEN},
        {"['a]", FAULT_LIST_QUOTE},
        {"['a\\']", FAULT_LIST_QUOTE},
        {"[a,,b]", FAULT_LIST_ITEMS},
        {"['a''b']", FAULT_LIST_ITEMS},
        {"['a' 'b', 'c']", FAULT_LIST_ITEMS},
        {"['a' b]", FAULT_LIST_ITEMS},
        {"[a][b]", FAULT_LIST_ITEMS},
        {"[['a']]", FAULT_LIST_NESTED},
        {"{'a': 1}", FAULT_LIST_NESTED},
        {"[0 ... 1]", FAULT_LIST_SHORTENED},
    };
    ParsedList list = {};
    for (size_t i = 0; i < COUNT_OF(CASES); i++)
        CHECK_THAT(list_parse(&list, text_of(CASES[i].text)) == CASES[i].fault, "%s",
                   CASES[i].text);
    list_free(&list);
}

/* A path into the array makes the reader take it item by item. */
static Fault read_json(Text line, const char *path) {
    Json json;
    json_init(&json);
    json_want(&json, text_of(path));
    json_start(&json, line);
    const Fault fault = json_read_line(&json, 0);
    json_free(&json);
    return fault;
}

TEST(lists_in_json_are_passed_over_only_if_they_are_well_formed) {
    static const char *const PARTS[] = {"\"a\"", "\"a\",", "\"]\"", "1", ",", " ",
                                        "\"",    "\\",     "[",     "]", "}", "\t"};
    Buffer out = {};
    for (size_t index = 0; next_kernel(&index);)
        for (int round = 0; round < ROUNDS; round++, out.size = 0) {
            buffer_add_string(&out, "{\"k\":[");
            for (size_t count = random_below(6); count--;)
                buffer_add_string(&out, PARTS[random_below(random_below(2) ? 6 : COUNT_OF(PARTS))]);
            buffer_add_string(&out, "]}\n");
            const size_t size = out.size;
            buffer_repeat(&out, '\0', PADDING);
            const Text line = {out.bytes, size};
            CHECK_THAT(read_json(line, "k") == read_json(line, "k.0"), "%s", out.bytes);
        }
    buffer_free(&out);
}
