#include "base/memo.h"

/* Few keys leave their home slot in so sparse a table, which keeps the hot branch predictable. */
enum { FIRST_SLOT_BITS = 10, SLOTS_PER_KEY = 8, MOST_KEYS = 1 << 18, MOST_PROBES = 16 };

#define EIGHT(byte) byte, byte, byte, byte, byte, byte, byte, byte
const unsigned char MEMO_MASKS[2 * MEMO_LONGEST] = {
    EIGHT(0xFF), EIGHT(0xFF), EIGHT(0xFF), EIGHT(0xFF),
    EIGHT(0xFF), EIGHT(0xFF), EIGHT(0xFF), EIGHT(0xFF),
};

static size_t slot_count(const Memo *memo) {
    return (size_t)1 << (64 - memo->shift);
}

static size_t capacity(const Memo *memo) {
    return slot_count(memo) / SLOTS_PER_KEY;
}

static Memo make(unsigned shift, size_t words) {
    Memo memo = {.words = words, .shift = shift};
    memo.slots = allocate(slot_count(&memo), sizeof *memo.slots);
    memo.entries = allocate((capacity(&memo) + 1) * (words + 1), sizeof *memo.entries);
    memo.entries[0] = UINT64_MAX;
    return memo;
}

/* The key's slot, or the vacant one where it would go, or NULL if that is too far from home. */
static uint32_t *probe(const Memo *memo, const uint64_t *loaded, size_t size) {
    const size_t home = memo_home(memo, loaded, memo->words);
    for (size_t at = home; at < home + MOST_PROBES; at++) {
        uint32_t *const slot = &memo->slots[at & (slot_count(memo) - 1)];
        if (!*slot || memo_matches(memo->entries + *slot, loaded, memo->words, size))
            return slot;
    }
    return NULL;
}

static bool insert(Memo *memo, const uint64_t *loaded, uint64_t size_and_id) {
    uint32_t *const slot = probe(memo, loaded, (size_t)(size_and_id >> 32));
    if (!slot || *slot)
        return false;
    *slot = (uint32_t)(++memo->count * (memo->words + 1));
    memo->entries[*slot] = size_and_id;
    memcpy(&memo->entries[*slot + 1], loaded, memo->words * sizeof *loaded);
    return true;
}

static void rebuild(Memo *memo, unsigned shift, size_t words) {
    Memo larger = make(shift, words);
    for (size_t i = 1; i <= memo->count; i++) {
        const uint64_t *const entry = &memo->entries[i * (memo->words + 1)];
        uint64_t loaded[MEMO_MOST_WORDS] = {0};
        memcpy(loaded, entry + 1, memo->words * sizeof *entry);
        insert(&larger, loaded, entry[0]);
    }
    memo_free(memo);
    *memo = larger;
}

void memo_init(Memo *memo) {
    *memo = make(64 - FIRST_SLOT_BITS, 1);
}

void memo_free(Memo *memo) {
    free(memo->slots);
    free(memo->entries);
    *memo = (Memo){0};
}

bool memo_add(Memo *memo, Text key, Id id) {
    if (key.size > MEMO_LONGEST || memo->count == MOST_KEYS)
        return false;
    while (key.size > 8 * memo->words)
        rebuild(memo, memo->shift, 2 * memo->words);
    if (memo->count == capacity(memo))
        rebuild(memo, memo->shift - 1, memo->words);
    uint64_t loaded[MEMO_MOST_WORDS] = {0};
    memo_load(loaded, memo->words, key);
    return insert(memo, loaded, (uint64_t)key.size << 32 | id);
}

Id memo_search(const Memo *memo, Text key) {
    uint64_t loaded[MEMO_MOST_WORDS] = {0};
    memo_load(loaded, memo->words, key);
    const uint32_t *const slot = probe(memo, loaded, key.size);
    return slot ? (Id)memo->entries[*slot] : NO_ID;
}
