#include "run/alarms.h"

#include "base/message.h"
#include "report/keys.h"

enum { MOST_SAID = 10 };

void alarms_free(Alarms *alarms) {
    dictionary_free(&alarms->keys);
    release(alarms->list.items);
    arena_free(&alarms->arena);
}

bool alarms_include(const Alarms *alarms, const Condition *condition) {
    for (size_t i = 0; i < alarms->list.count; i++)
        if (!alarms->list.items[i].condition || alarms->list.items[i].condition == condition)
            return true;
    return false;
}

static const Alarm *find(const Alarms *alarms, Text key) {
    const Id id = dictionary_find(&alarms->keys, key);
    return id == NO_ID ? nullptr : &alarms->list.items[id];
}

/* Their order is that of the gate's failures. */
static Alarms alarms_of(const Gate *gate, const Alarms *before) {
    Alarms alarms = {};
    Buffer key = {};
    for (size_t i = 0; i < gate->failures.count; i++) {
        const Failure *const failure = &gate->failures.items[i];
        const Condition *const condition = failure->condition;
        const bool is_in_group = failure->result != gate->all;
        key.size = 0;
        buffer_printf(&key, "%td%c", condition ? condition - gate->required->items : -1,
                      is_in_group ? ':' : '.');
        buffer_add(&key, failure->result->group);
        dictionary_intern(&alarms.keys, buffer_text(&key));
        const Alarm *const old = find(before, buffer_text(&key));
        APPEND(alarms.list) = (Alarm){
            condition, is_in_group,
            arena_copy(&alarms.arena, keys_describe(&alarms.arena, failure->result)),
            isnan(failure->miss), .is_new = !old || (old->is_undefined && !isnan(failure->miss))};
    }
    buffer_free(&key);
    assert(alarms.keys.texts.count == alarms.list.count);
    return alarms;
}

static void say_failures(const Alarms *before, Alarms *now, const Gate *gate, Repeat repeat,
                         int digits) {
    size_t count = 0;
    for (size_t i = 0; i < now->list.count; i++) {
        const Alarm *const alarm = &now->list.items[i];
        const bool is_due =
            alarm->is_new || repeat == REPEAT_ALL ||
            (repeat == REPEAT_OLDER && !find(before, now->keys.texts.items[i])->is_new);
        if (is_due && (!alarm->condition || ++count <= MOST_SAID))
            message_error("%s", gate_explain(&now->arena, &gate->failures.items[i], digits).bytes);
    }
    if (count > MOST_SAID)
        message_error("--require failed %zu more times", count - MOST_SAID);
}

/* These are not notes: whoever heard of the failure, even under -q, is to hear of its end. */
static void say_recoveries(const Alarms *before, Alarms *now, const Gate *gate, int digits) {
    size_t count = 0;
    for (size_t i = 0; i < before->list.count; i++) {
        const Alarm *const old = &before->list.items[i];
        if (old->is_in_group && !find(now, before->keys.texts.items[i]) &&
            alarms_include(now, old->condition) && ++count <= MOST_SAID)
            message_error("--require %s no longer fails in group %s",
                          glyph_shown(old->condition->text).string, glyph_shown(old->group).string);
    }
    if (count > MOST_SAID)
        message_error("--require no longer fails in %zu more", count - MOST_SAID);
    for (size_t i = 0; i < gate->required->count; i++)
        if (gate->requirements[i].holds && alarms_include(before, &gate->required->items[i]))
            message_error(
                "%s",
                gate_explain_recovery(&now->arena, gate, &gate->required->items[i], digits).bytes);
}

void alarms_say(const Alarms *alarms, const Gate *gate, Repeat repeat, int digits) {
    Alarms now = alarms_of(gate, alarms);
    say_recoveries(alarms, &now, gate, digits);
    say_failures(alarms, &now, gate, repeat, digits);
    alarms_free(&now);
}

void alarms_update(Alarms *alarms, const Gate *gate) {
    const Alarms now = alarms_of(gate, alarms);
    alarms_free(alarms);
    *alarms = now;
}
