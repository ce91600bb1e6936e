#include "base/dictionary.h"

#include "base/hash.h"

/* The hash spares a look at most other texts, and a second hashing when the table grows. */
typedef struct DictionarySlot {
    uint32_t hash;
    Id id;
} Slot;

static Slot *slot_for(const Dictionary *dictionary, Text text, uint32_t hash) {
    for (size_t at = hash;; at++) {
        Slot *const slot = &dictionary->slots[at & (dictionary->slot_count - 1)];
        if (slot->id == NO_ID ||
            (slot->hash == hash && text_equal(dictionary->texts.items[slot->id], text)))
            return slot;
    }
}

static uint32_t hash_of(Text text) {
    return (uint32_t)(hash_text(text) >> 32);
}

static void grow(Dictionary *dictionary) {
    Slot *const old = dictionary->slots;
    const size_t old_count = dictionary->slot_count;
    dictionary->slot_count = MAX(16, 2 * old_count);
    dictionary->slots = reallocate(nullptr, dictionary->slot_count, sizeof *old);
    memset(dictionary->slots, 0xFF, dictionary->slot_count * sizeof *old);
    const size_t mask = dictionary->slot_count - 1;
    for (size_t i = 0; i < old_count; i++) {
        size_t at = old[i].hash & mask;
        while (old[i].id != NO_ID && dictionary->slots[at].id != NO_ID)
            at = (at + 1) & mask;
        if (old[i].id != NO_ID)
            dictionary->slots[at] = old[i];
    }
    release(old);
}

Id dictionary_find(const Dictionary *dictionary, Text text) {
    return dictionary->slots ? slot_for(dictionary, text, hash_of(text))->id : NO_ID;
}

Id dictionary_intern(Dictionary *dictionary, Text text) {
    if (2 * dictionary->texts.count >= dictionary->slot_count)
        grow(dictionary);
    const uint32_t hash = hash_of(text);
    Slot *const slot = slot_for(dictionary, text, hash);
    if (slot->id == NO_ID) {
        *slot = (Slot){hash, (Id)dictionary->texts.count};
        APPEND(dictionary->texts) = arena_copy(&dictionary->arena, text);
    }
    return slot->id;
}

void dictionary_prefetch(const Dictionary *dictionary, Text text) {
    if (dictionary->slots)
        PREFETCH(&dictionary->slots[hash_of(text) & (dictionary->slot_count - 1)]);
}

Id *dictionary_map(Dictionary *to, const Dictionary *from) {
    Id *const ids = allocate(from->texts.count, sizeof *ids);
    for (size_t id = 0; id < from->texts.count; id++)
        ids[id] = dictionary_intern(to, from->texts.items[id]);
    return ids;
}

void dictionary_free(Dictionary *dictionary) {
    release(dictionary->texts.items);
    release(dictionary->slots);
    arena_free(&dictionary->arena);
    *dictionary = (Dictionary){};
}
