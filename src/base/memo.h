/* Memo: a cache from short texts to ids, built for hot loops. A key is compared as a few masked
 * words, so MEMO_LONGEST bytes must be readable at every key, however short. It may decline to
 * remember: whoever misses asks the general code. */
#ifndef CMX_BASE_MEMO_H
#define CMX_BASE_MEMO_H

#include "base/dictionary.h"
#include "base/hash.h"

enum { MEMO_LONGEST = 64, MEMO_MOST_WORDS = MEMO_LONGEST / 8 };

typedef struct {
    uint32_t *slots;   /* offsets into `entries`; 0 is a vacant entry that matches nothing */
    uint64_t *entries; /* each is its size and id in one word, then `words` words of key */
    size_t words;      /* 1, 2, 4 or 8: enough for the longest key */
    size_t count;
    unsigned shift; /* from a hash to a slot */
} Memo;

void memo_init(Memo *memo);
void memo_free(Memo *memo);
bool memo_add(Memo *memo, Text key, Id id);
Id memo_search(const Memo *memo, Text key);

extern const unsigned char MEMO_MASKS[2 * MEMO_LONGEST];

ALWAYS_INLINE void memo_load(uint64_t *loaded, size_t words, Text key) {
    const unsigned char *const masks = MEMO_MASKS + MEMO_LONGEST - MIN(key.size, 8 * words);
    UNROLL for (size_t i = 0; i < words; i++) {
        uint64_t word, mask;
        memcpy(&word, key.bytes + 8 * i, 8);
        memcpy(&mask, masks + 8 * i, 8);
        loaded[i] = word & mask;
    }
}

ALWAYS_INLINE size_t memo_home(const Memo *memo, const uint64_t *loaded, size_t words) {
    uint64_t hash = hash_pair(loaded[0], words > 1 ? loaded[1] : 0);
    UNROLL for (size_t i = 2; i < words; i += 2) hash = hash_pair(loaded[i] + hash, loaded[i + 1]);
    return (size_t)(hash * UINT64_C(0x9E3779B97F4A7C15) >> memo->shift);
}

ALWAYS_INLINE bool memo_matches(const uint64_t *entry, const uint64_t *loaded, size_t words,
                                size_t size) {
    uint64_t difference = entry[0] >> 32 ^ size;
    UNROLL for (size_t i = 0; i < words; i++) difference |= entry[1 + i] ^ loaded[i];
    return !difference;
}

/* NO_ID if absent. `words` is memo->words, given as a constant so that the loops unroll. */
ALWAYS_INLINE Id memo_find(const Memo *memo, size_t words, Text key) {
    uint64_t loaded[MEMO_MOST_WORDS];
    memo_load(loaded, words, key);
    const uint64_t *const entry = memo->entries + memo->slots[memo_home(memo, loaded, words)];
    return RARELY(!memo_matches(entry, loaded, words, key.size)) ? memo_search(memo, key)
                                                                 : (Id)entry[0];
}

#endif
