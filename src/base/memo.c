#include "base/memo.h"

enum { BYTES = 256, FIRST_SLOT_BITS = 6, MOST_KEYS = 1 << 18, MOST_TRIES = 1024 };

#define EIGHT(byte) byte, byte, byte, byte, byte, byte, byte, byte
const unsigned char MEMO_MASKS[2 * MEMO_LONGEST] = {
    EIGHT(0xFF), EIGHT(0xFF), EIGHT(0xFF), EIGHT(0xFF),
    EIGHT(0xFF), EIGHT(0xFF), EIGHT(0xFF), EIGHT(0xFF),
};

struct MemoLink {
    uint64_t hash;
    uint32_t next; /* or 0 */
};

static size_t slot_count(const Memo *memo) {
    return (size_t)1 << (64 - memo->shift);
}

static MemoEntry *entry_at(const Memo *memo, size_t number) {
    return (MemoEntry *)(memo->entries + number * (memo->words + 1));
}

/* Vacates the slots of a chain of entries, up to `end`. */
static void unseat(Memo *memo, uint32_t first, uint32_t end, uint32_t multiplier) {
    for (uint32_t at = first; at != end; at = memo->links[at].next)
        *memo_slot(memo, memo->links[at].hash, multiplier) = 0;
}

/* Seats all of a chain up to `end`, or none. */
static bool seat(Memo *memo, uint32_t first, uint32_t end, uint32_t multiplier) {
    for (uint32_t at = first; at != end; at = memo->links[at].next) {
        uint32_t *const slot = memo_slot(memo, memo->links[at].hash, multiplier);
        if (*slot) {
            unseat(memo, first, at, multiplier);
            return false;
        }
        *slot = at * (uint32_t)(memo->words + 1);
    }
    return true;
}

/* Gives an entry that has its hash a slot, if need be by moving the rest of its bucket. */
static bool insert(Memo *memo, uint32_t number) {
    const size_t bucket = memo_bucket(memo, memo->links[number].hash);
    const uint32_t others = memo->links[number].next = memo->firsts[bucket];
    for (uint32_t at = others; at; at = memo->links[at].next)
        if (memo->links[at].hash == memo->links[number].hash)
            return false;
    uint32_t *const multiplier = &memo->multipliers[bucket];
    bool seated = others && seat(memo, number, others, *multiplier);
    if (!seated)
        unseat(memo, others, 0, *multiplier);
    for (uint32_t attempt = 1; !seated && attempt <= MOST_TRIES; attempt++) {
        const uint32_t other = (uint32_t)(hash_word(attempt) >> 32) | 1;
        if ((seated = seat(memo, number, 0, other)))
            *multiplier = other;
    }
    if (seated)
        memo->firsts[bucket] = number;
    else
        seat(memo, others, 0, *multiplier);
    return seated;
}

/* There is room for as many entries as there are buckets. */
static void rebuild(Memo *memo, unsigned shift, size_t words) {
    const Memo old = *memo;
    memo->shift = shift;
    memo->words = words;
    const size_t buckets = slot_count(memo) >> MEMO_BUCKET_BITS, room = buckets + 1;
    free(memo->slots);
    memo->slots = allocate(slot_count(memo) + 2 * buckets, sizeof *memo->slots);
    memo->multipliers = memo->slots + slot_count(memo);
    memo->firsts = memo->multipliers + buckets;
    memo->links = reallocate(memo->links, room, sizeof *memo->links);
    memo->entries = allocate(room * (words + 1), sizeof *memo->entries);
    for (uint32_t number = 1; number <= memo->count; number++) {
        memcpy(entry_at(memo, number), entry_at(&old, number),
               (old.words + 1) * sizeof *old.entries);
        memo->links[number].hash = memo_hash(entry_at(memo, number)->key, words);
        insert(memo, number);
    }
    free(old.entries);
}

void memo_init(Memo *memo) {
    *memo = (Memo){0};
    rebuild(memo, 64 - FIRST_SLOT_BITS, 1);
    memo->by_byte = memset(allocate(BYTES, sizeof(Id)), 0xFF, BYTES * sizeof(Id));
}

void memo_free(Memo *memo) {
    free(memo->slots);
    free(memo->entries);
    free(memo->links);
    free(memo->by_byte);
    *memo = (Memo){0};
}

bool memo_add(Memo *memo, Text key, Id id) {
    if (key.size >= MEMO_LONGEST || memo->count == MOST_KEYS)
        return false;
    if (key.size != 1) {
        free(memo->by_byte);
        memo->by_byte = NULL;
    } else if (memo->by_byte) {
        memo->by_byte[(unsigned char)key.bytes[0]] = id;
    }
    const size_t words = key.size > 32 ? (key.size + 15) / 16 * 2 : (key.size + 7) / 8;
    if (words > memo->words)
        rebuild(memo, memo->shift, words);
    if (memo->count == slot_count(memo) >> MEMO_BUCKET_BITS)
        rebuild(memo, memo->shift - 1, memo->words);
    const uint32_t number = (uint32_t)memo->count + 1;
    MemoEntry *const entry = entry_at(memo, number);
    entry->size_code = memo_size_code(key.size);
    entry->id = id;
    memo_load(entry->key, memo->words, key.bytes, entry->size_code);
    memo->links[number].hash = memo_hash(entry->key, memo->words);
    const bool added = insert(memo, number);
    memo->count += added;
    return added;
}

Id memo_search(const Memo *memo, Text key) {
    uint64_t loaded[MEMO_MOST_WORDS] = {0};
    memo_load(loaded, memo->words, key.bytes, memo_size_code(key.size));
    const MemoEntry *const entry = memo_candidate(memo, memo_hash(loaded, memo->words));
    return memo_matches(entry, memo->words, loaded, memo_size_code(key.size)) ? entry->id : NO_ID;
}
