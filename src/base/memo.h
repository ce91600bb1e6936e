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
    uint32_t size_code; /* of the key, or 0 in a vacant slot */
    Id id;
    uint64_t key[];
} MemoSlot;

typedef struct {
    uint64_t *multipliers; /* by bucket */
    uint64_t *slots;       /* each takes a word, and then `words` of key */
    uint32_t *chains;      /* the first slot of each bucket, then the next of each slot; from 1 */
    size_t words;          /* 1, 2, 3, 4, 6 or 8: enough for the longest key */
    Id *by_byte;           /* while every key is one byte, as 0 and 1 are; else NULL */
    size_t count;
    unsigned shift; /* from a product to a slot or a bucket, of which there are equally many */
} Memo;

void memo_init(Memo *memo);
void memo_free(Memo *memo);
bool memo_add(Memo *memo, Text key, Id id);

/* NO_ID if absent. */
Id memo_search(const Memo *memo, Text key);

/* MEMO_LONGEST bytes of ones, and as many of zeros. */
extern const unsigned char MEMO_MASKS[2 * MEMO_LONGEST];

/* It is what subtracting a field's two cuts gives, and its low bits find the key's masks. */
ALWAYS_INLINE uint32_t memo_size_code(size_t size) {
    return ~(uint32_t)size;
}

/* The key and then zeros; or rubbish, if it is too long to be remembered. */
ALWAYS_INLINE void memo_load(uint64_t *loaded, size_t words, const char *key, uint32_t size_code) {
    const unsigned char *const masks = MEMO_MASKS + 1 + size_code % MEMO_LONGEST;
    UNROLL for (size_t i = 0; i < words; i++) {
        uint64_t word, mask;
        memcpy(&word, key + 8 * i, 8);
        memcpy(&mask, masks + 8 * i, 8);
        loaded[i] = word & mask;
    }
}

/* It need only keep keys apart, since each use multiplies it again. */
ALWAYS_INLINE uint64_t memo_hash(const uint64_t *loaded, size_t words) {
    uint64_t hash = loaded[0];
    UNROLL for (size_t i = 1; i < words; i++) {
        hash *= GOLDEN;
        hash = (hash << 29 | hash >> 35) + loaded[i];
    }
    return hash;
}

ALWAYS_INLINE size_t memo_place(const Memo *memo, uint64_t hash, uint64_t multiplier) {
    return (size_t)(hash * multiplier >> memo->shift);
}

ALWAYS_INLINE MemoSlot *memo_slot(const Memo *memo, size_t words, size_t place) {
    return (MemoSlot *)(memo->slots + place * (words + 1));
}

ALWAYS_INLINE const MemoSlot *memo_home(const Memo *memo, size_t words, const uint64_t *loaded) {
    const uint64_t hash = memo_hash(loaded, words);
    const uint64_t multiplier = memo->multipliers[memo_place(memo, hash, GOLDEN)];
    return memo_slot(memo, words, memo_place(memo, hash, multiplier));
}

/* NULL if absent. `words` is memo->words, given as a constant so that the loops unroll. */
ALWAYS_INLINE const MemoSlot *memo_find(const Memo *memo, size_t words, const char *key,
                                        uint32_t size_code) {
    uint64_t loaded[MEMO_MOST_WORDS] = {0};
    memo_load(loaded, words, key, size_code);
    const MemoSlot *const slot = memo_home(memo, words, loaded);
    if (RARELY(slot->size_code != size_code))
        return NULL;
    UNROLL for (size_t i = 0; i < words; i++) {
        if (RARELY(slot->key[i] != loaded[i]))
            return NULL;
    }
    return slot;
}

#endif
