/* TextCache: a cache from short texts to ids, built for hot loops. Its hash is perfect: a key's
 * bucket has a multiplier that was chosen to give each key a slot of its own, so a look-up never
 * probes. Slots only point to the entries, which lie close together and so stay in the cache. A key
 * is compared as a few masked words, so CACHE_LONGEST bytes must be readable at every key, however
 * short. It may decline to remember: whoever misses asks the general code. */
#ifndef CMX_BASE_TEXT_CACHE_H
#define CMX_BASE_TEXT_CACHE_H

#include "base/dictionary.h"
#include "base/hash.h"

enum { CACHE_LONGEST = 64, CACHE_MOST_WORDS = CACHE_LONGEST / 8, CACHE_BUCKET_BITS = 2 };

typedef struct {
    uint32_t size_code; /* of the key, or 0 in the first entry, which vacant slots point to */
    Id id;
    uint64_t key[];
} CacheEntry;

typedef struct {
    uint32_t *multipliers; /* by bucket */
    uint32_t *slots;       /* offsets in `entries` */
    uint64_t *entries;     /* each takes a word, and then `words` of key */
    size_t words;          /* 1, 2, 3, 4, 6 or 8: enough for the longest key */
    unsigned shift;        /* from a product to a slot */
    Id *by_byte;           /* while every key is one byte, as 0 and 1 are; else null */
    size_t count;

    /* For adding only: the first entry of each bucket, and each entry's hash and successor. */
    uint32_t *firsts;
    struct CacheLink *links;
} TextCache;

void cache_init(TextCache *cache);
void cache_free(TextCache *cache);
bool cache_add(TextCache *cache, Text key, Id id);

/* NO_ID if absent. */
Id cache_search(const TextCache *cache, Text key);

/* CACHE_LONGEST bytes of ones, and as many of zeros. */
extern const unsigned char CACHE_MASKS[2 * CACHE_LONGEST];

/* So that each word of a key hashes in its own way. */
extern const uint64_t CACHE_SALTS[CACHE_MOST_WORDS];

/* It is what subtracting a field's two cuts gives, and its low bits find the key's masks. */
ALWAYS_INLINE uint32_t cache_size_code(size_t size) {
    return ~(uint32_t)size;
}

ALWAYS_INLINE const char *cache_masks(uint32_t size_code) {
    return (const char *)CACHE_MASKS + 1 + size_code % CACHE_LONGEST;
}

/* The key and then zeros; or rubbish, if it is too long to be remembered. */
ALWAYS_INLINE void cache_load(uint64_t *loaded, size_t words, const char *key, uint32_t size_code) {
    const char *const masks = cache_masks(size_code);
    if (words == CACHE_MOST_WORDS) {
        unsigned char *restrict const bytes = (unsigned char *)loaded;
        for (size_t i = 0; i < CACHE_LONGEST; i++)
            bytes[i] = (unsigned char)(key[i] & masks[i]);
        return;
    }
    UNROLL for (size_t i = 0; i < words; i++) {
        uint64_t word, mask;
        memcpy(&word, key + 8 * i, 8);
        memcpy(&mask, masks + 8 * i, 8);
        loaded[i] = word & mask;
    }
}

ALWAYS_INLINE uint64_t cache_hash(const uint64_t *loaded, size_t words) {
    if (words == 2) /* the commonest long keys; two plain products are quicker than a wide one */
        return (loaded[0] + (loaded[1] << 29 | loaded[1] >> 35) * (GOLDEN >> 33 | 1)) * GOLDEN;
    if (words == CACHE_MOST_WORDS) { /* products of halves, which vectors make several at a time */
        uint64_t sum = 0;
        AS_VECTORS for (size_t i = 0; i < words; i++) {
            const uint64_t word = loaded[i] + CACHE_SALTS[i];
            sum += (word & UINT32_MAX) * (word >> 32);
        }
        return (sum ^ sum >> 32) * GOLDEN;
    }
    uint64_t hash = words % 2 ? loaded[0] * GOLDEN : 0;
    UNROLL for (size_t i = words % 2; i < words; i += 2) {
        hash = hash_pair(loaded[i] + hash, loaded[i + 1]);
    }
    return hash;
}

ALWAYS_INLINE size_t cache_bucket(const TextCache *cache, uint64_t hash) {
    return (size_t)(hash >> (cache->shift + CACHE_BUCKET_BITS));
}

ALWAYS_INLINE uint32_t *cache_slot(const TextCache *cache, uint64_t hash, uint32_t multiplier) {
    return &cache->slots[hash * multiplier >> cache->shift];
}

/* The only entry that can have a key with this hash. */
ALWAYS_INLINE const CacheEntry *cache_candidate(const TextCache *cache, uint64_t hash) {
    const uint32_t offset = *cache_slot(cache, hash, cache->multipliers[cache_bucket(cache, hash)]);
    return (const CacheEntry *)(cache->entries + offset);
}

ALWAYS_INLINE bool cache_matches(const CacheEntry *entry, size_t words, const uint64_t *loaded,
                                 uint32_t size_code) {
    if (RARELY(entry->size_code != size_code))
        return false;
    if (words == CACHE_MOST_WORDS) {
        uint64_t difference = 0;
        AS_VECTORS for (size_t i = 0; i < words; i++) {
            difference |= entry->key[i] ^ loaded[i];
        }
        return !difference;
    }
    UNROLL for (size_t i = 0; i < words; i++) {
        if (RARELY(entry->key[i] != loaded[i]))
            return false;
    }
    return true;
}

#endif
