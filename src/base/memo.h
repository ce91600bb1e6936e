/* Memo: a cache from short texts to ids, built for hot loops. Its hash is perfect: a key's bucket
 * has a multiplier that was chosen to give each key a slot of its own, so a look-up never probes.
 * Slots only point to the entries, which lie close together and so stay in the cache.
 * A key is compared as a few masked words, so MEMO_LONGEST bytes must be readable at every key,
 * however short. It may decline to remember: whoever misses asks the general code. */
#ifndef CMX_BASE_MEMO_H
#define CMX_BASE_MEMO_H

#include "base/dictionary.h"
#include "base/hash.h"

enum { MEMO_LONGEST = 64, MEMO_MOST_WORDS = MEMO_LONGEST / 8, MEMO_BUCKET_BITS = 2 };

typedef struct {
    uint32_t size_code; /* of the key, or 0 in the first entry, which vacant slots point to */
    Id id;
    uint64_t key[];
} MemoEntry;

typedef struct {
    uint32_t *multipliers; /* by bucket */
    uint32_t *slots;       /* offsets in `entries` */
    uint64_t *entries;     /* each takes a word, and then `words` of key */
    size_t words;          /* 1, 2, 3, 4, 6 or 8: enough for the longest key */
    unsigned shift;        /* from a product to a slot */
    Id *by_byte;           /* while every key is one byte, as 0 and 1 are; else NULL */
    size_t count;

    /* For adding only: the first entry of each bucket, and each entry's hash and successor. */
    uint32_t *firsts;
    struct MemoLink *links;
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

ALWAYS_INLINE const char *memo_masks(uint32_t size_code) {
    return (const char *)MEMO_MASKS + 1 + size_code % MEMO_LONGEST;
}

/* The key and then zeros; or rubbish, if it is too long to be remembered. */
ALWAYS_INLINE void memo_load(uint64_t *loaded, size_t words, const char *key, uint32_t size_code) {
    const char *const masks = memo_masks(size_code);
    UNROLL for (size_t i = 0; i < words; i++) {
        uint64_t word, mask;
        memcpy(&word, key + 8 * i, 8);
        memcpy(&mask, masks + 8 * i, 8);
        loaded[i] = word & mask;
    }
}

ALWAYS_INLINE uint64_t memo_hash(const uint64_t *loaded, size_t words) {
    if (words == 2) /* the commonest long keys; two plain products are quicker than a wide one */
        return (loaded[0] + (loaded[1] << 29 | loaded[1] >> 35) * (GOLDEN >> 33 | 1)) * GOLDEN;
    uint64_t hash = words % 2 ? loaded[0] * GOLDEN : 0;
    UNROLL for (size_t i = words % 2; i < words; i += 2) {
        hash = hash_pair(loaded[i] + hash, loaded[i + 1]);
    }
    return hash;
}

ALWAYS_INLINE size_t memo_bucket(const Memo *memo, uint64_t hash) {
    return (size_t)(hash >> (memo->shift + MEMO_BUCKET_BITS));
}

ALWAYS_INLINE uint32_t *memo_slot(const Memo *memo, uint64_t hash, uint32_t multiplier) {
    return &memo->slots[hash * multiplier >> memo->shift];
}

/* The only entry that can have a key with this hash. */
ALWAYS_INLINE const MemoEntry *memo_candidate(const Memo *memo, uint64_t hash) {
    const uint32_t offset = *memo_slot(memo, hash, memo->multipliers[memo_bucket(memo, hash)]);
    return (const MemoEntry *)(memo->entries + offset);
}

ALWAYS_INLINE bool memo_matches(const MemoEntry *entry, size_t words, const uint64_t *loaded,
                                uint32_t size_code) {
    if (RARELY(entry->size_code != size_code))
        return false;
    UNROLL for (size_t i = 0; i < words; i++) {
        if (RARELY(entry->key[i] != loaded[i]))
            return false;
    }
    return true;
}

#endif
