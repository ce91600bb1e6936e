#include "base/dictionary.h"

#include "base/hash.h"

static Id *slot_for(const Dictionary *dictionary, Text text) {
    for (size_t at = (size_t)(hash_text(text) >> 32);; at++) {
        Id *const slot = &dictionary->slots[at & (dictionary->slot_count - 1)];
        if (*slot == NO_ID || text_equal(dictionary->texts.items[*slot], text))
            return slot;
    }
}

static void grow(Dictionary *dictionary) {
    dictionary->slot_count = MAX(16, 4 * dictionary->slot_count);
    dictionary->slots = reallocate(dictionary->slots, dictionary->slot_count, sizeof(Id));
    memset(dictionary->slots, 0xFF, dictionary->slot_count * sizeof(Id));
    for (Id id = 0; id < dictionary->texts.count; id++)
        *slot_for(dictionary, dictionary->texts.items[id]) = id;
}

Id dictionary_find(const Dictionary *dictionary, Text text) {
    return dictionary->slots ? *slot_for(dictionary, text) : NO_ID;
}

Id dictionary_intern(Dictionary *dictionary, Text text) {
    if (2 * dictionary->texts.count >= dictionary->slot_count)
        grow(dictionary);
    Id *const slot = slot_for(dictionary, text);
    if (*slot == NO_ID) {
        *slot = (Id)dictionary->texts.count;
        APPEND(dictionary->texts) = arena_copy(&dictionary->arena, text);
    }
    return *slot;
}

size_t dictionary_bytes(const Dictionary *dictionary) {
    return dictionary->arena.bytes + dictionary->texts.capacity * sizeof(Text) +
           dictionary->slot_count * sizeof(Id);
}

void dictionary_free(Dictionary *dictionary) {
    free(dictionary->texts.items);
    free(dictionary->slots);
    arena_free(&dictionary->arena);
    *dictionary = (Dictionary){0};
}
