#include "record/group_name.h"

/* In a value, ESCAPE and KEY_JOINT become ESCAPE and "^" or "_", so no two groups share a name. */
enum { ESCAPE = '\x1e' };
static const char HALF[] = {ESCAPE, ESCAPE, 0};

bool group_is_half(Text name) {
    return text_starts_with(name, HALF);
}

static void add_value(Buffer *name, Text value) {
    for (const char *byte = value.bytes; byte < text_end(value); byte++) {
        const bool is_special = *byte == ESCAPE || *byte == KEY_JOINT;
        if (is_special)
            buffer_add_byte(name, ESCAPE);
        buffer_add_byte(name, (char)(is_special ? *byte + '@' : *byte));
    }
}

/* Frees the name. */
static Id intern_name(Dictionary *groups, Buffer *name, size_t joints) {
    const Id id = name->size == joints ? EMPTY_ID : dictionary_intern(groups, buffer_text(name));
    buffer_free(name);
    return id;
}

Id group_intern(Dictionary *groups, const Text *values, size_t count, bool is_half) {
    Buffer name = {};
    buffer_add_string(&name, is_half ? HALF : "");
    for (size_t i = 0; i < count; i++) {
        if (i)
            buffer_add_byte(&name, KEY_JOINT);
        add_value(&name, values[i]);
    }
    return intern_name(groups, &name, count - 1);
}

static Text values_of(const Dictionary *groups, Id id) {
    const Text name = groups->texts.items[id];
    return text_after(name, group_is_half(name) ? strlen(HALF) : 0);
}

bool group_value_is_cut_short(const Dictionary *groups, size_t key, Text value) {
    bool starts_one = false;
    for (Id id = 0; id < groups->texts.count; id++) {
        Text rest = values_of(groups, id), known = {};
        for (size_t i = 0; i <= key; i++)
            known = rest.bytes ? text_cut(&rest, KEY_JOINT) : text_of("");
        if (value.size && text_equal(known, value))
            return false;
        starts_one |= known.size > value.size && text_equal((Text){known.bytes, value.size}, value);
    }
    return starts_one;
}

static Id merge(Dictionary *groups, Id a, Id b) {
    Buffer name = {};
    size_t count = 0;
    for (Text ours = values_of(groups, a), theirs = values_of(groups, b);
         ours.bytes || theirs.bytes; count++) {
        const Text first = ours.bytes ? text_cut(&ours, KEY_JOINT) : ours;
        const Text second = theirs.bytes ? text_cut(&theirs, KEY_JOINT) : theirs;
        if (count)
            buffer_add_byte(&name, KEY_JOINT);
        buffer_add(&name, first.size ? first : second);
    }
    return intern_name(groups, &name, count - 1);
}

Id group_unite(GroupUnion *united, Id a, Id b) {
    const Id pair = pairs_intern(&united->halves, a, b);
    if (RARELY(pair == united->wholes.count))
        APPEND(united->wholes) = merge(united->groups, a, b);
    return united->wholes.items[pair];
}

void group_union_free(GroupUnion *united) {
    pairs_free(&united->halves);
    release(united->wholes.items);
}
