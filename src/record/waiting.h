/* WaitingTable: records that wait for a partner, by id. A zeroed one with a limit is empty.
 *
 * Entries are appended to a log, so a walk meets them oldest first, and each is plain bytes with no
 * pointer in it. An index of slots finds them by hash. One that is taken stays, which shows an id
 * that comes again, until the index is full and most are taken; then the log is written afresh.
 * While nothing is added, any number of threads may find and take. */
#ifndef CMX_RECORD_WAITING_H
#define CMX_RECORD_WAITING_H

#include "scan/column.h"

#include <stdatomic.h>

enum { WAITING_WORD = 4, LONGEST_WAITING_VALUE = WAITING_WORD * UINT16_MAX };

typedef struct {
    uint32_t id_size;
    uint16_t value_words;
    uint8_t kind; /* like the value, the caller's own */
    atomic_bool is_taken;
    char bytes[]; /* the value, and then the id */
} WaitingEntry;

typedef struct {
    char *bytes;
    size_t size, capacity;
} WaitingChunk;

typedef struct {
    size_t limit, bytes; /* of memory */
    LIST(WaitingChunk) log;
    size_t count; /* of entries, taken or not */
    uint64_t *slots;
    size_t slot_count;
} WaitingTable;

typedef struct {
    size_t chunk, at;
} WaitingWalk;

/* The ids of a batch. */
typedef struct {
    size_t count;
    Text texts[MOST_ROWS];
    uint64_t hashes[MOST_ROWS];
} WaitingIds;

void waiting_free(WaitingTable *table);

/* Of all tables together, which is memory that the counts do not answer for. */
size_t waiting_bytes_in_all(void);

/* Makes room in the index for `more` entries, which may move them all. `live` of them are not
 * taken. False if that would pass the limit. */
bool waiting_reserve(WaitingTable *table, size_t more, size_t live);

static inline bool waiting_has_room(const WaitingTable *table, size_t more) {
    return table->count + more <= table->slot_count / 4 * 3;
}

/* Drops all that are taken, and makes such room. */
bool waiting_renew(WaitingTable *table, size_t more);

uint64_t waiting_hash_of(Text id);

/* Sets the hashes. */
void waiting_hash(const WaitingTable *table, WaitingIds *ids);

/* null if absent. It is quickest for one line after another. */
WaitingEntry *waiting_find(const WaitingTable *table, const WaitingIds *ids, size_t line);
WaitingEntry *waiting_look_up(const WaitingTable *table, Text id, uint64_t hash);

/* For an absent id that there is room for. The caller fills the value. null at the limit. */
WaitingEntry *waiting_add(WaitingTable *table, Text id, uint64_t hash, size_t value_size);

/* Lets the entry that was added last be found instead of a taken one with its id. */
void waiting_supersede(WaitingTable *table, uint64_t hash, const WaitingEntry *taken,
                       const WaitingEntry *added);

/* The oldest entry from here on that is not taken, or null. A walk starts zeroed. */
WaitingEntry *waiting_next(const WaitingTable *table, WaitingWalk *walk);

/* False if it was taken already. */
static inline bool waiting_take(WaitingEntry *entry) {
    return !atomic_exchange_explicit(&entry->is_taken, true, memory_order_relaxed);
}

static inline Text waiting_id(const WaitingEntry *entry) {
    return (Text){entry->bytes + (size_t)entry->value_words * WAITING_WORD, entry->id_size};
}

/* A word that has all of a short id, or the end of a longer one. Its loads overlap rather than pass
 * the end, where memcmp and hash_text would wait for another cache line or loop over bytes. */
ALWAYS_INLINE uint64_t waiting_last_word(Text id) {
    uint32_t head = 0, tail = 0;
    if (id.size >= 8)
        return load_word(text_end(id) - 8);
    if (id.size >= 4) {
        memcpy(&head, id.bytes, 4);
        memcpy(&tail, text_end(id) - 4, 4);
    }
    for (size_t i = 0; id.size < 4 && i < id.size; i++)
        tail = tail << 8 | (unsigned char)id.bytes[i];
    return (uint64_t)head << 32 | tail;
}

ALWAYS_INLINE bool waiting_ids_equal(Text a, Text b) {
    if (a.size != b.size)
        return false;
    for (size_t at = 0; at + 8 < a.size; at += 8)
        if (load_word(a.bytes + at) != load_word(b.bytes + at))
            return false;
    return waiting_last_word(a) == waiting_last_word(b);
}

#endif
