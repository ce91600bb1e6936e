#include "base/memo.h"

enum { FIRST_SLOT_BITS = 6, MOST_KEYS = 1 << 18, LARGEST_BUCKET = 12, MOST_TRIES = 4096 };

#define EIGHT(byte) byte, byte, byte, byte, byte, byte, byte, byte
const unsigned char MEMO_MASKS[2 * MEMO_LONGEST] = {
    EIGHT(0xFF), EIGHT(0xFF), EIGHT(0xFF), EIGHT(0xFF),
    EIGHT(0xFF), EIGHT(0xFF), EIGHT(0xFF), EIGHT(0xFF),
};

/* A key while it has no slot. */
typedef struct {
    uint32_t span;
    Id id;
    uint64_t key[MEMO_MOST_WORDS];
} Guest;

/* It is also the most keys, and half the number of slots. */
static size_t bucket_count(const Memo *memo) {
    return (size_t)memo->bucket_mask + 1;
}

static uint32_t *next_of(const Memo *memo, size_t place) {
    return &memo->chains[bucket_count(memo) + place];
}

static Memo make(unsigned shift, size_t words) {
    Memo memo = {.words = words, .shift = shift, .bucket_mask = UINT32_MAX >> shift >> 1};
    memo.multipliers = allocate(bucket_count(&memo), sizeof *memo.multipliers);
    memo.slots = allocate(2 * bucket_count(&memo) * (words + 1), sizeof *memo.slots);
    memo.chains = allocate(3 * bucket_count(&memo), sizeof *memo.chains);
    return memo;
}

static Guest guest_in(const Memo *memo, size_t place) {
    const MemoSlot *const slot = memo_slot(memo, memo->words, place);
    Guest guest = {slot->span, slot->id, {0}};
    memcpy(guest.key, slot->key, memo->words * sizeof *slot->key);
    return guest;
}

static void unseat(Memo *memo, size_t bucket) {
    for (uint32_t *const first = &memo->chains[bucket]; *first; *first = *next_of(memo, *first - 1))
        memo_slot(memo, memo->words, *first - 1)->span = 0;
}

/* Seats all of an empty bucket's guests, or none. */
static bool seat(Memo *memo, size_t bucket, uint32_t multiplier, const Guest *guests,
                 size_t count) {
    for (const Guest *guest = guests; guest < guests + count; guest++) {
        const size_t place = memo_place(memo, memo_hash(guest->key, memo->words), multiplier);
        MemoSlot *const slot = memo_slot(memo, memo->words, place);
        if (slot->span) {
            unseat(memo, bucket);
            return false;
        }
        slot->span = guest->span;
        slot->id = guest->id;
        memcpy(slot->key, guest->key, memo->words * sizeof *slot->key);
        *next_of(memo, place) = memo->chains[bucket];
        memo->chains[bucket] = (uint32_t)place + 1;
    }
    memo->multipliers[bucket] = multiplier;
    return true;
}

static bool insert(Memo *memo, const Guest *newcomer) {
    const uint64_t hash = memo_hash(newcomer->key, memo->words);
    const size_t bucket = hash & memo->bucket_mask;
    Guest guests[LARGEST_BUCKET + 1];
    size_t count = 0;
    for (uint32_t link = memo->chains[bucket]; link; link = *next_of(memo, link - 1)) {
        guests[count] = guest_in(memo, link - 1);
        if (memo_hash(guests[count].key, memo->words) >> 32 == hash >> 32 ||
            ++count == LARGEST_BUCKET)
            return false;
    }
    guests[count] = *newcomer;
    unseat(memo, bucket);
    for (uint64_t attempt = 0; attempt < MOST_TRIES; attempt++)
        if (seat(memo, bucket, (uint32_t)(hash_word(attempt) >> 32) | 1, guests, count + 1)) {
            memo->count++;
            return true;
        }
    seat(memo, bucket, memo->multipliers[bucket], guests, count);
    return false;
}

static void rebuild(Memo *memo, unsigned shift, size_t words) {
    Memo larger = make(shift, words);
    for (size_t place = 0; place < 2 * bucket_count(memo); place++)
        if (memo_slot(memo, memo->words, place)->span) {
            const Guest guest = guest_in(memo, place);
            insert(&larger, &guest);
        }
    memo_free(memo);
    *memo = larger;
}

void memo_init(Memo *memo) {
    *memo = make(32 - FIRST_SLOT_BITS, 1);
}

void memo_free(Memo *memo) {
    free(memo->multipliers);
    free(memo->slots);
    free(memo->chains);
    *memo = (Memo){0};
}

bool memo_add(Memo *memo, Text key, Id id) {
    if (key.size >= MEMO_LONGEST || memo->count == MOST_KEYS)
        return false;
    const size_t words = key.size > 32 ? MEMO_MOST_WORDS : (key.size + 7) / 8;
    if (words > memo->words)
        rebuild(memo, memo->shift, words);
    if (memo->count == bucket_count(memo))
        rebuild(memo, memo->shift - 1, memo->words);
    Guest guest = {(uint32_t)key.size + 1, id, {0}};
    memo_load(guest.key, memo->words, key);
    return insert(memo, &guest);
}

Id memo_search(const Memo *memo, Text key) {
    switch (memo->words) {
    case 1:
        return memo_find(memo, 1, key);
    case 2:
        return memo_find(memo, 2, key);
    default:
        return memo_find(memo, memo->words, key);
    }
}
