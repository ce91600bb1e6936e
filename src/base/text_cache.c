#include "base/text_cache.h"

enum { BYTES = 256, FIRST_SLOT_BITS = 6, MOST_KEYS = 1 << 18, MOST_TRIES = 1024 };

#define EIGHT(byte) byte, byte, byte, byte, byte, byte, byte, byte
const unsigned char CACHE_MASKS[2 * CACHE_LONGEST] = {
    EIGHT(0xFF), EIGHT(0xFF), EIGHT(0xFF), EIGHT(0xFF),
    EIGHT(0xFF), EIGHT(0xFF), EIGHT(0xFF), EIGHT(0xFF),
};

const uint64_t CACHE_SALTS[] = {GOLDEN,      3 * GOLDEN,  5 * GOLDEN,  7 * GOLDEN,
                                11 * GOLDEN, 13 * GOLDEN, 17 * GOLDEN, 19 * GOLDEN};

struct CacheLink {
    uint64_t hash;
    uint32_t next; /* or 0 */
};

static size_t slot_count(const TextCache *cache) {
    return (size_t)1 << (64 - cache->shift);
}

static CacheEntry *entry_at(const TextCache *cache, size_t number) {
    return (CacheEntry *)(cache->entries + number * (cache->words + 1));
}

/* Vacates the slots of a chain of entries, up to `end`. */
static void unseat(TextCache *cache, uint32_t first, uint32_t end, uint32_t multiplier) {
    for (uint32_t at = first; at != end; at = cache->links[at].next)
        *cache_slot(cache, cache->links[at].hash, multiplier) = 0;
}

/* Seats all of a chain up to `end`, or none. */
static bool seat(TextCache *cache, uint32_t first, uint32_t end, uint32_t multiplier) {
    for (uint32_t at = first; at != end; at = cache->links[at].next) {
        uint32_t *const slot = cache_slot(cache, cache->links[at].hash, multiplier);
        if (*slot) {
            unseat(cache, first, at, multiplier);
            return false;
        }
        *slot = at * (uint32_t)(cache->words + 1);
    }
    return true;
}

/* Gives an entry that has its hash a slot, if need be by moving the rest of its bucket. */
static bool insert(TextCache *cache, uint32_t number) {
    const size_t bucket = cache_bucket(cache, cache->links[number].hash);
    const uint32_t others = cache->links[number].next = cache->firsts[bucket];
    for (uint32_t at = others; at; at = cache->links[at].next)
        if (cache->links[at].hash == cache->links[number].hash)
            return false;
    uint32_t *const multiplier = &cache->multipliers[bucket];
    bool seated = others && seat(cache, number, others, *multiplier);
    if (!seated)
        unseat(cache, others, 0, *multiplier);
    for (uint32_t attempt = 1; !seated && attempt <= MOST_TRIES; attempt++) {
        const uint32_t other = (uint32_t)(hash_word(attempt) >> 32) | 1;
        if ((seated = seat(cache, number, 0, other)))
            *multiplier = other;
    }
    if (seated)
        cache->firsts[bucket] = number;
    else
        seat(cache, others, 0, *multiplier);
    return seated;
}

/* There is room for as many entries as there are buckets. */
static void rebuild(TextCache *cache, unsigned shift, size_t words) {
    const TextCache old = *cache;
    cache->shift = shift;
    cache->words = words;
    const size_t buckets = slot_count(cache) >> CACHE_BUCKET_BITS, room = buckets + 1;
    release(cache->slots);
    cache->slots = allocate(slot_count(cache) + 2 * buckets, sizeof *cache->slots);
    cache->multipliers = cache->slots + slot_count(cache);
    cache->firsts = cache->multipliers + buckets;
    cache->links = reallocate(cache->links, room, sizeof *cache->links);
    cache->entries = allocate(room * (words + 1), sizeof *cache->entries);
    for (uint32_t number = 1; number <= cache->count; number++) {
        memcpy(entry_at(cache, number), entry_at(&old, number),
               (old.words + 1) * sizeof *old.entries);
        cache->links[number].hash = cache_hash(entry_at(cache, number)->key, words);
        insert(cache, number);
    }
    release(old.entries);
}

void cache_init(TextCache *cache) {
    *cache = (TextCache){};
    rebuild(cache, 64 - FIRST_SLOT_BITS, 1);
    cache->by_byte = memset(allocate(BYTES, sizeof(Id)), 0xFF, BYTES * sizeof(Id));
}

void cache_free(TextCache *cache) {
    release(cache->slots);
    release(cache->entries);
    release(cache->links);
    release(cache->by_byte);
    *cache = (TextCache){};
}

bool cache_add(TextCache *cache, Text key, Id id) {
    if (key.size >= CACHE_LONGEST || cache->count == MOST_KEYS)
        return false;
    if (key.size != 1) {
        release(cache->by_byte);
        cache->by_byte = nullptr;
    } else if (cache->by_byte) {
        cache->by_byte[(unsigned char)key.bytes[0]] = id;
    }
    const size_t words = key.size > 32 ? (key.size + 15) / 16 * 2 : (key.size + 7) / 8;
    if (words > cache->words)
        rebuild(cache, cache->shift, words);
    if (cache->count == slot_count(cache) >> CACHE_BUCKET_BITS)
        rebuild(cache, cache->shift - 1, cache->words);
    const uint32_t number = (uint32_t)cache->count + 1;
    CacheEntry *const entry = entry_at(cache, number);
    entry->size_code = cache_size_code(key.size);
    entry->id = id;
    cache_load(entry->key, cache->words, key.bytes, entry->size_code);
    cache->links[number].hash = cache_hash(entry->key, cache->words);
    const bool added = insert(cache, number);
    cache->count += added;
    return added;
}

Id cache_search(const TextCache *cache, Text key) {
    uint64_t loaded[CACHE_MOST_WORDS] = {};
    cache_load(loaded, cache->words, key.bytes, cache_size_code(key.size));
    const CacheEntry *const entry = cache_candidate(cache, cache_hash(loaded, cache->words));
    return cache_matches(entry, cache->words, loaded, cache_size_code(key.size)) ? entry->id
                                                                                 : NO_ID;
}
