#include "report/keys.h"

#include "base/buffer.h"
#include "metric/query.h"
#include "record/batch.h"
#include "report/view.h"

/* Besides metrics and views, the names that tables and formats give to columns, keys and labels. */
static const char OWN_NAMES[] = "groups by_group get time class true pred count share metric value "
                                "rival delta low high p bin mean_score observed slack examples "
                                "change report condition";

static bool is_taken(Text name, const Text *earlier, size_t earlier_count) {
    Query query;
    bool taken = query_parse(&query, name) || text_among(name, OWN_NAMES);
    for (size_t i = 0; i < VIEW_COUNT; i++)
        taken |= text_is(name, VIEWS[i].name);
    for (size_t i = 0; i < earlier_count; i++)
        taken |= text_equal(name, earlier[i]);
    return taken;
}

const Text *keys_name(Arena *arena, const ResultContext *context) {
    const size_t count = keys_count(context);
    Text *const names = arena_allocate(arena, count, sizeof *names);
    for (size_t i = 0; i < count; i++) {
        names[i] = count == 1 ? text_of("group") : context->keys.items[i];
        while (is_taken(names[i], names, i))
            names[i] = arena_printf(arena, "group_%.*s", (int)names[i].size, names[i].bytes);
    }
    return names;
}

const Text *keys_of(Arena *arena, const Result *group) {
    const size_t count = keys_count(group->context);
    Text *const values = arena_allocate(arena, count, sizeof *values);
    Text rest = group->group;
    for (size_t i = 0; i < count && rest.bytes; i++)
        values[i] = i + 1 < count ? text_cut(&rest, KEY_JOINT) : rest;
    return values;
}

Text keys_describe(Arena *arena, const Result *group) {
    const Texts names = group->context->keys;
    if (names.count <= 1 || !group->group.size)
        return group->group;
    const Text *const values = keys_of(arena, group);
    Buffer words = {0};
    for (size_t i = 0; i < names.count; i++) {
        buffer_add_string(&words, i ? ", " : "");
        buffer_add(&words, names.items[i]);
        buffer_add_byte(&words, '=');
        buffer_add(&words, values[i]);
    }
    const Text text = arena_copy(arena, buffer_text(&words));
    buffer_free(&words);
    return text;
}
