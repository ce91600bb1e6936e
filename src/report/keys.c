#include "report/keys.h"

#include "base/buffer.h"
#include "detect/keys.h"
#include "metric/query.h"
#include "record/batch.h"
#include "report/view.h"

/* Besides metrics and views, the names that tables and formats give to columns, keys and labels. */
static const char OWN_NAMES[] = "groups by_group get time class true pred count share metric value "
                                "rival delta low high p bin mean_score observed slack examples "
                                "change changes changed spread report condition";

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
        names[i] = count == 1 ? text_of("group") : key_parse(context->keys.items[i], nullptr).name;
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

bool keys_are_models(const ResultContext *context) {
    return keys_include(&context->keys, FILE_KEY);
}

Text keys_describe(Arena *arena, const Result *group) {
    return group->context->keys.count > 1 && group->group.size ? keys_describe_from(arena, group, 0)
                                                               : group->group;
}

Shown keys_shown(const Result *group) {
    Arena arena = {};
    const Shown shown = glyph_shown(keys_describe(&arena, group));
    arena_free(&arena);
    return shown;
}

Text keys_describe_from(Arena *arena, const Result *group, size_t first) {
    const Texts names = group->context->keys;
    const Text *const values = keys_of(arena, group);
    Buffer words = {};
    for (size_t i = first; i < names.count; i++) {
        buffer_add_string(&words, i > first ? ", " : "");
        buffer_add(&words, key_parse(names.items[i], nullptr).name);
        buffer_add_byte(&words, '=');
        buffer_add(&words, values[i]);
    }
    const Text text = arena_copy(arena, buffer_text(&words));
    buffer_free(&words);
    return text;
}
