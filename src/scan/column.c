#include "scan/column.h"

#include "base/wide.h"

enum { FEW_KEYS = 256, CACHED_KEYS = 8192, RUN = 128, SAMPLE = 16 };

/* Evaluates `CALL(words)` with the cache's words as a constant, so that the loops unroll. */
#define WITH_WORDS(cache, CALL)                                                                    \
    ((cache)->words == 1   ? CALL(1)                                                               \
     : (cache)->words == 2 ? CALL(2)                                                               \
     : (cache)->words == 3 ? CALL(3)                                                               \
     : (cache)->words == 4 ? CALL(4)                                                               \
     : (cache)->words == 6 ? CALL(6)                                                               \
                           : CALL(CACHE_MOST_WORDS))

/* Returns the size code. */
ALWAYS_INLINE uint32_t load_field(Column column, size_t row, size_t words, uint64_t *loaded) {
    const Cut start = column.starts[row * column.stride];
    const uint32_t size_code = start - column.ends[row * column.stride];
    cache_load(loaded, words, column.text + start, size_code);
    return size_code;
}

ALWAYS_INLINE void answer(const CacheEntry *entry, bool matches, Id *id, bool *all) {
    if (RARELY(!matches)) {
        *id = NO_ID;
        *all = false;
    } else {
        *id = entry->id;
    }
}

ALWAYS_INLINE bool recall_few(Column column, size_t count, TextCache cache, size_t words,
                              Id *restrict ids) {
    bool all = true;
    UNROLL_TWICE for (size_t row = 0; row < count; row++) {
        uint64_t loaded[CACHE_MOST_WORDS];
        const uint32_t size_code = load_field(column, row, words, loaded);
        const CacheEntry *const entry = cache_candidate(&cache, cache_hash(loaded, words));
        answer(entry, cache_matches(entry, words, loaded, size_code), &ids[row], &all);
    }
    return all;
}

/* The same steps in passes that each do little, so that the cache misses overlap. */
ALWAYS_INLINE bool recall_many(Column column, size_t count, TextCache cache, size_t words,
                               Id *restrict ids) {
    bool all = true;
    for (size_t first = 0; first < count; first += RUN) {
        uint64_t loaded[RUN * CACHE_MOST_WORDS], hashes[RUN];
        uint32_t size_codes[RUN];
        const CacheEntry *entries[RUN];
        const size_t run = MIN(RUN, count - first);
        UNROLL_TWICE for (size_t i = 0; i < run; i++) {
            size_codes[i] = load_field(column, first + i, words, loaded + i * words);
            hashes[i] = cache_hash(loaded + i * words, words);
        }
        for (size_t i = 0; cache.count > CACHED_KEYS && i < run; i++)
            PREFETCH(
                cache_slot(&cache, hashes[i], cache.multipliers[cache_bucket(&cache, hashes[i])]));
        UNROLL_TWICE for (size_t i = 0; i < run; i++) {
            entries[i] = cache_candidate(&cache, hashes[i]);
            PREFETCH(entries[i]);
            PREFETCH(&entries[i]->key[words - 1]);
        }
        UNROLL_TWICE for (size_t i = 0; i < run; i++) {
            answer(entries[i], cache_matches(entries[i], words, loaded + i * words, size_codes[i]),
                   &ids[first + i], &all);
        }
    }
    return all;
}

ALWAYS_INLINE bool recall_bytes(Column column, size_t count, const Id *by_byte, Id *restrict ids) {
    Id all = 0;
    UNROLL for (size_t row = 0; row < count; row++) {
        const Text field = column_field(column, row);
        all |= ids[row] = RARELY(field.size != 1) ? NO_ID : by_byte[(unsigned char)field.bytes[0]];
    }
    return all != NO_ID;
}

ALWAYS_INLINE void recall_any(const Column *column, size_t count, const TextCache *cache, Id *ids,
                              bool *all) {
#define FEW(words) recall_few(*column, count, *cache, words, ids)
#define MANY(words) recall_many(*column, count, *cache, words, ids)
    if (cache->by_byte)
        *all = recall_bytes(*column, count, cache->by_byte, ids);
    else if (cache->count <= FEW_KEYS)
        *all = WITH_WORDS(cache, FEW);
    else
        *all = WITH_WORDS(cache, MANY);
}

BUILD_TWICE(recall, recall_any,
            (const Column *column, size_t count, const TextCache *cache, Id *ids, bool *all),
            (column, count, cache, ids, all))

bool column_recall(Column column, size_t count, const TextCache *cache, Id *ids) {
    bool all;
    recall(&column, count, cache, ids, &all);
    return all;
}

/* Lists the rows whose fields differ in size or in their first `words`, and returns how many. */
ALWAYS_INLINE size_t list_unlike(Column a, Column b, size_t count, size_t words,
                                 uint32_t *restrict rows) {
    size_t unlike = 0;
    UNROLL_TWICE for (uint32_t row = 0; row < count; row++) {
        const Cut *const ours = a.starts + row * a.stride;
        const Cut *const theirs = b.starts + row * a.stride;
        const uint32_t size_code = ours[0] - ours[1];
        const char *const masks = cache_masks(size_code);
        uint64_t difference = size_code ^ (theirs[0] - theirs[1]);
        UNROLL for (size_t at = 0; at < 8 * words; at += 8) {
            difference |= (load_word(a.text + ours[0] + at) ^ load_word(a.text + theirs[0] + at)) &
                          load_word(masks + at);
        }
        rows[unlike] = row;
        unlike += difference != 0;
    }
    return unlike;
}

static size_t find_unlike(Column a, Column b, size_t count, const TextCache *cache,
                          uint32_t *rows) {
#define LIST_UNLIKE(words) list_unlike(a, b, count, words, rows)
    return WITH_WORDS(cache, LIST_UNLIKE);
}

bool column_recall_beside(Column column, size_t count, const TextCache *cache, Id *ids,
                          Column known, const Id *known_ids) {
    uint32_t rows[MOST_ROWS];
    const bool is_dear = cache->count > FEW_KEYS || cache->words > 2;
    if (!is_dear || column.text != known.text || count < SAMPLE ||
        find_unlike(column, known, SAMPLE, cache, rows) > SAMPLE / 2)
        return column_recall(column, count, cache, ids);

    const size_t unlike = find_unlike(column, known, count, cache, rows);
    Cut cuts[2 * MOST_ROWS];
    for (size_t i = 0; i < unlike; i++)
        memcpy(cuts + 2 * i, column.starts + rows[i] * column.stride, 2 * sizeof *cuts);
    Id found[MOST_ROWS];
    const bool all = column_recall((Column){column.text, cuts, cuts + 1, 2}, unlike, cache, found);
    memcpy(ids, known_ids, count * sizeof *ids);
    for (size_t i = 0; i < unlike; i++)
        ids[rows[i]] = found[i];
    return all;
}
