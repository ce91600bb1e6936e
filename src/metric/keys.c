#include "metric/keys.h"

#include "base/number.h"
#include "detect/keys.h"
#include "record/batch.h"

/* The value of a single key may hold any byte. */
static Text take_value(Text *rest, bool is_last) {
    const Text all = rest->bytes ? *rest : text_of("");
    return is_last || !rest->bytes ? all : text_cut(rest, KEY_JOINT);
}

static size_t key_count(const ResultContext *context) {
    return MAX(context->keys.count, (size_t)context->is_grouped);
}

bool keys_have_value(Text group) {
    for (size_t i = 0; i < group.size; i++)
        if (group.bytes[i] != KEY_JOINT)
            return true;
    return false;
}

static int by_group(const void *a, const void *b) {
    const Result *const first = a, *const second = b;
    Text firsts = first->group, seconds = second->group;
    int order = 0;
    for (size_t left = key_count(first->context); left && !order; left--) {
        const Text x = take_value(&firsts, left == 1), y = take_value(&seconds, left == 1);
        order = text_equal(x, y) ? 0 : classes_compare(x, number_parse(x), y, number_parse(y));
    }
    return order;
}

void keys_order_groups(Results *groups, ResultContext *context) {
    if (groups->count)
        qsort(groups->items, groups->count, sizeof(Result), by_group);
    Buffer name = {};
    for (size_t i = 0; i < groups->count; i++) {
        Text rest = groups->items[i].group;
        name.size = 0;
        for (size_t left = key_count(context); left; left--) {
            const Text value = take_value(&rest, left == 1);
            buffer_add(&name, value.size ? classes_keep_apart(&context->arena, value, NONE_NAME)
                                         : text_of(NONE_NAME));
            if (left > 1)
                buffer_add_byte(&name, KEY_JOINT);
        }
        groups->items[i].group = arena_copy(&context->arena, buffer_text(&name));
    }
    buffer_free(&name);
}

/* The keys of ours that a rival may lack: each file and each stretch of time then meets all of it.
 */
enum { SKIPS_FILE = 1, SKIPS_TIME = 2, SKIPS_BOTH = 3 };

static bool is_skipped(const ResultContext *context, size_t key, unsigned skips) {
    return (skips & SKIPS_TIME && key == 0 && context->key_step > 0) ||
           (skips & SKIPS_FILE && key < context->keys.count &&
            text_is(context->keys.items[key], FILE_KEY));
}

/* Counts of version 1 do not name their key, but it is no time. */
static bool have_same_keys(const ResultContext *ours, const ResultContext *rival, unsigned skips) {
    size_t theirs = 0;
    for (size_t key = 0; key < key_count(ours); key++) {
        if (is_skipped(ours, key, skips))
            continue;
        if (key == 0 && ours->key_step != rival->key_step)
            return false;
        if (key < ours->keys.count && theirs < rival->keys.count &&
            !text_equal(ours->keys.items[key], rival->keys.items[theirs]))
            return false;
        theirs++;
    }
    return theirs == key_count(rival);
}

static Text name_for_rival(const Result *group, unsigned skips, Buffer *name) {
    Text rest = group->group;
    name->size = 0;
    for (size_t key = 0, count = key_count(group->context), kept = 0; key < count; key++) {
        const Text value = take_value(&rest, key + 1 == count);
        if (is_skipped(group->context, key, skips))
            continue;
        if (kept++)
            buffer_add_byte(name, KEY_JOINT);
        buffer_add(name, value);
    }
    return keys_have_value(buffer_text(name)) ? buffer_text(name) : text_of("");
}

void keys_match_groups(Evaluation *ours, Evaluation *rival) {
    unsigned skips = SKIPS_BOTH;
    while (!have_same_keys(ours->context, rival->context, skips))
        if (!skips--)
            return;
    Dictionary names = {};
    for (size_t i = 0; i < rival->groups.count; i++)
        dictionary_intern(&names, rival->groups.items[i].group);
    Buffer name = {};
    for (size_t i = 0; i < ours->groups.count; i++) {
        Result *const group = &ours->groups.items[i];
        const Id id = dictionary_find(&names, name_for_rival(group, skips, &name));
        group->rival = !rival->context->is_grouped ? &rival->all
                       : id == NO_ID               ? nullptr
                                                   : &rival->groups.items[id];
    }
    buffer_free(&name);
    dictionary_free(&names);
}
