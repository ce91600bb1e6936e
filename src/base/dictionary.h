/* Dictionary: numbers distinct texts from 0, in order of arrival. A zeroed one is empty. */
#ifndef CMX_BASE_DICTIONARY_H
#define CMX_BASE_DICTIONARY_H

#include "base/arena.h"

typedef uint32_t Id;
constexpr Id NO_ID = UINT32_MAX;

typedef struct {
    Texts texts; /* by id; each is followed by a NUL and never moves */
    struct DictionarySlot *slots;
    size_t slot_count;
    Arena arena;
} Dictionary;

/* NO_ID if absent. */
Id dictionary_find(const Dictionary *dictionary, Text text);
Id dictionary_intern(Dictionary *dictionary, Text text);

/* Starts to fetch what either will need. */
void dictionary_prefetch(const Dictionary *dictionary, Text text);

/* Interns all of `from` in order, and returns their ids in `to`, for the caller to free. */
Id *dictionary_map(Dictionary *to, const Dictionary *from);

void dictionary_free(Dictionary *dictionary);

#endif
