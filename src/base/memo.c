#include "base/memo.h"

enum {
    BYTES = 256,
    FIRST_SLOT_BITS = 6,
    MOST_KEYS = 1 << 18,
    LARGEST_BUCKET = 12,
    MOST_TRIES = 4096
};

#define EIGHT(byte) byte, byte, byte, byte, byte, byte, byte, byte
const unsigned char MEMO_MASKS[2 * MEMO_LONGEST] = {
    EIGHT(0xFF), EIGHT(0xFF), EIGHT(0xFF), EIGHT(0xFF),
    EIGHT(0xFF), EIGHT(0xFF), EIGHT(0xFF), EIGHT(0xFF),
};

/* A key while it has no slot. */
typedef struct {
    uint32_t size_code;
    Id id;
    uint64_t key[MEMO_MOST_WORDS];
} Guest;

static size_t slot_count(const Memo *memo) {
    return (size_t)1 << (64 - memo->shift);
}

static uint32_t *next_of(const Memo *memo, size_t place) {
    return &memo->chains[slot_count(memo) + place];
}

static Memo make(unsigned shift, size_t words) {
    Memo memo = {.words = words, .shift = shift};
    memo.multipliers = allocate(slot_count(&memo), sizeof *memo.multipliers);
    memo.slots = allocate(slot_count(&memo) * (words + 1), sizeof *memo.slots);
    memo.chains = allocate(2 * slot_count(&memo), sizeof *memo.chains);
    return memo;
}

static Guest guest_in(const Memo *memo, size_t place) {
    const MemoSlot *const slot = memo_slot(memo, memo->words, place);
    Guest guest = {slot->size_code, slot->id, {0}};
    memcpy(guest.key, slot->key, memo->words * sizeof *slot->key);
    return guest;
}

static void unseat(Memo *memo, size_t bucket) {
    for (uint32_t *const first = &memo->chains[bucket]; *first; *first = *next_of(memo, *first - 1))
        memo_slot(memo, memo->words, *first - 1)->size_code = 0;
}

/* Seats all of an empty bucket's guests, or none. */
static bool seat(Memo *memo, size_t bucket, uint64_t multiplier, const Guest *guests,
                 size_t count) {
    for (const Guest *guest = guests; guest < guests + count; guest++) {
        const size_t place = memo_place(memo, memo_hash(guest->key, memo->words), multiplier);
        MemoSlot *const slot = memo_slot(memo, memo->words, place);
        if (slot->size_code) {
            unseat(memo, bucket);
            return false;
        }
        slot->size_code = guest->size_code;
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
    const size_t bucket = memo_place(memo, hash, GOLDEN);
    Guest guests[LARGEST_BUCKET + 1];
    size_t count = 0;
    for (uint32_t link = memo->chains[bucket]; link; link = *next_of(memo, link - 1)) {
        guests[count] = guest_in(memo, link - 1);
        if (memo_hash(guests[count].key, memo->words) == hash || ++count == LARGEST_BUCKET)
            return false;
    }
    guests[count] = *newcomer;
    unseat(memo, bucket);
    for (uint64_t attempt = 0; attempt < MOST_TRIES; attempt++)
        if (seat(memo, bucket, hash_word(attempt) | 1, guests, count + 1)) {
            memo->count++;
            return true;
        }
    seat(memo, bucket, memo->multipliers[bucket], guests, count);
    return false;
}

static void rebuild(Memo *memo, unsigned shift, size_t words) {
    Memo larger = make(shift, words);
    for (size_t place = 0; place < slot_count(memo); place++)
        if (memo_slot(memo, memo->words, place)->size_code) {
            const Guest guest = guest_in(memo, place);
            insert(&larger, &guest);
        }
    larger.by_byte = memo->by_byte;
    memo->by_byte = NULL;
    memo_free(memo);
    *memo = larger;
}

void memo_init(Memo *memo) {
    *memo = make(64 - FIRST_SLOT_BITS, 1);
    memo->by_byte = memset(allocate(BYTES, sizeof(Id)), 0xFF, BYTES * sizeof(Id));
}

void memo_free(Memo *memo) {
    free(memo->multipliers);
    free(memo->slots);
    free(memo->chains);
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
    if (memo->count == slot_count(memo) / 2)
        rebuild(memo, memo->shift - 1, memo->words);
    Guest guest = {memo_size_code(key.size), id, {0}};
    memo_load(guest.key, memo->words, key.bytes, guest.size_code);
    return insert(memo, &guest);
}

Id memo_search(const Memo *memo, Text key) {
    const MemoSlot *const slot = memo_find(memo, memo->words, key.bytes, memo_size_code(key.size));
    return slot ? slot->id : NO_ID;
}
