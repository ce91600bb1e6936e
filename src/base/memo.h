/* Memo: a cache from short texts to ids, built for hot loops. Its hash is perfect: a key's bucket
 * has a multiplier that was chosen to give each key a slot of its own, so a look-up never probes.
 * A key is compared as a few masked words, so MEMO_LONGEST bytes must be readable at every key,
 * however short. It may decline to remember: whoever misses asks the general code. */
#ifndef CMX_BASE_MEMO_H
#define CMX_BASE_MEMO_H

#include "base/dictionary.h"
#include "base/hash.h"

enum { MEMO_LONGEST = 64, MEMO_MOST_WORDS = MEMO_LONGEST / 8 };

typedef struct {
    uint32_t span; /* the key's size plus one, or 0 in a vacant slot */
    Id id;
    uint64_t key[];
} MemoSlot;

typedef struct {
    uint32_t *multipliers; /* by bucket */
    uint64_t *slots;       /* each takes a word, and then `words` of key */
    uint32_t *chains;      /* the first slot of each bucket, then the next of each slot; from 1 */
    size_t words;          /* 1, 2, 3, 4 or 8: enough for the longest key */
    size_t count;
    uint32_t bucket_mask;
    unsigned shift; /* from a product to a slot */
} Memo;

void memo_init(Memo *memo);
void memo_free(Memo *memo);
bool memo_add(Memo *memo, Text key, Id id);

/* NO_ID if absent. */
Id memo_search(const Memo *memo, Text key);

extern const unsigned char MEMO_MASKS[2 * MEMO_LONGEST];

/* The key and then zeros; or rubbish, if it is too long to be remembered. */
ALWAYS_INLINE void memo_load(uint64_t *loaded, size_t words, Text key) {
    const unsigned char *const masks = MEMO_MASKS + (~key.size & (MEMO_LONGEST - 1));
    UNROLL for (size_t i = 0; i < words; i++) {
        uint64_t word, mask;
        memcpy(&word, key.bytes + 8 * i, 8);
        memcpy(&mask, masks + 1 + 8 * i, 8);
        loaded[i] = word & mask;
    }
}

ALWAYS_INLINE uint64_t memo_hash(const uint64_t *loaded, size_t words) {
    uint64_t hash = hash_pair(loaded[0], words > 1 ? loaded[1] : 0);
    UNROLL for (size_t i = 2; i < words; i += 2) {
        hash = hash_pair(loaded[i] + hash, i + 1 < words ? loaded[i + 1] : 0);
    }
    return hash;
}

ALWAYS_INLINE size_t memo_place(const Memo *memo, uint64_t hash, uint32_t multiplier) {
    return (uint32_t)(hash >> 32) * multiplier >> memo->shift;
}

ALWAYS_INLINE MemoSlot *memo_slot(const Memo *memo, size_t words, size_t place) {
    return (MemoSlot *)(memo->slots + place * (words + 1));
}

/* memo_search, where `words` is memo->words, given as a constant so that the loops unroll. */
ALWAYS_INLINE Id memo_find(const Memo *memo, size_t words, Text key) {
    uint64_t loaded[MEMO_MOST_WORDS] = {0};
    memo_load(loaded, words, key);
    const uint64_t hash = memo_hash(loaded, words);
    const MemoSlot *const slot =
        memo_slot(memo, words, memo_place(memo, hash, memo->multipliers[hash & memo->bucket_mask]));
    if (RARELY(slot->span != (uint32_t)key.size + 1))
        return NO_ID;
    UNROLL for (size_t i = 0; i < words; i++) {
        if (RARELY(slot->key[i] != loaded[i]))
            return NO_ID;
    }
    return slot->id;
}

#endif
