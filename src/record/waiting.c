#include "record/waiting.h"

/* A slot is 0, or from the top: some bits of the hash, a chunk's number from 1, a place in it. */
enum { PLACE_BITS = 24, TAG_SHIFT = 40 };
enum { SMALLEST_CHUNK = 1 << 16, LARGEST_CHUNK = 1 << PLACE_BITS, FEWEST_SLOTS = 1 << 13 };

/* Finding one id starts to fetch what later ones will touch, so that the waits overlap. */
enum { SLOTS_AHEAD = 48, ENTRIES_AHEAD = 24 };

static atomic_size_t bytes_in_all;

size_t waiting_bytes_in_all(void) {
    return bytes_in_all;
}

ALWAYS_INLINE uint64_t hash_id(Text id) {
    uint64_t hash = id.size;
    for (size_t at = 0; at + 8 < id.size; at += 8)
        hash = hash_pair(load_word(id.bytes + at), hash);
    return hash_word(hash_pair(waiting_last_word(id), hash));
}

static uint64_t tag_of(uint64_t hash) {
    return hash << TAG_SHIFT;
}

static bool has_tag(uint64_t slot, uint64_t hash) {
    return !((slot ^ tag_of(hash)) >> TAG_SHIFT);
}

static size_t home_of(const WaitingTable *table, uint64_t hash) {
    return (size_t)multiply_high(hash, table->slot_count);
}

static size_t after(const WaitingTable *table, size_t at) {
    return at + 1 < table->slot_count ? at + 1 : 0;
}

static WaitingEntry *entry_at(const WaitingTable *table, uint64_t slot) {
    const WaitingChunk *const chunk = &table->log.items[(uint16_t)(slot >> PLACE_BITS) - 1];
    return (void *)(chunk->bytes + slot % LARGEST_CHUNK);
}

static size_t entry_size(size_t id_size, size_t value_size) {
    const size_t size = sizeof(WaitingEntry) + value_size + id_size;
    return size + -size % WAITING_WORD;
}

static void index_entry(WaitingTable *table, uint64_t hash, size_t chunk, size_t place) {
    size_t at = home_of(table, hash);
    while (table->slots[at])
        at = after(table, at);
    table->slots[at] = tag_of(hash) | (uint64_t)(chunk + 1) << PLACE_BITS | place;
}

static void *claim(WaitingTable *table, size_t bytes) {
    if (bytes > table->limit - table->bytes || bytes + SMALLEST_CHUNK > memory_room())
        return nullptr;
    table->bytes += bytes;
    bytes_in_all += bytes;
    return allocate(bytes, 1);
}

static void give_back(WaitingTable *table, void *memory, size_t bytes) {
    release(memory);
    table->bytes -= bytes;
    bytes_in_all -= bytes;
}

static void free_index(WaitingTable *table) {
    give_back(table, table->slots, table->slot_count * sizeof *table->slots);
    table->slots = nullptr;
    table->slot_count = 0;
}

void waiting_free(WaitingTable *table) {
    free_index(table);
    for (size_t i = 0; i < table->log.count; i++)
        give_back(table, table->log.items[i].bytes, table->log.items[i].capacity);
    release(table->log.items);
    *table = (WaitingTable){.limit = table->limit};
}

static WaitingEntry *step(const WaitingTable *table, WaitingWalk *walk) {
    while (walk->chunk < table->log.count && walk->at == table->log.items[walk->chunk].size)
        *walk = (WaitingWalk){walk->chunk + 1, 0};
    if (walk->chunk == table->log.count)
        return nullptr;
    WaitingEntry *const entry = (void *)(table->log.items[walk->chunk].bytes + walk->at);
    walk->at += entry_size(entry->id_size, (size_t)entry->value_words * WAITING_WORD);
    return entry;
}

WaitingEntry *waiting_next(const WaitingTable *table, WaitingWalk *walk) {
    WaitingEntry *entry = step(table, walk);
    while (entry && atomic_load_explicit(&entry->is_taken, memory_order_relaxed))
        entry = step(table, walk);
    return entry;
}

/* Slides the others down in place, so it needs no more memory. */
static void drop_taken(WaitingTable *table) {
    WaitingChunk *const chunks = table->log.items;
    WaitingWalk to = {}, from = {};
    table->count = 0;
    for (const WaitingEntry *entry; (entry = waiting_next(table, &from)); table->count++) {
        const size_t size = entry_size(entry->id_size, (size_t)entry->value_words * WAITING_WORD);
        for (; to.at + size > chunks[to.chunk].capacity; to.at = 0)
            chunks[to.chunk++].size = to.at;
        memmove(chunks[to.chunk].bytes + to.at, entry, size);
        to.at += size;
    }
    chunks[to.chunk].size = to.at;
    while (table->log.count > to.chunk + 1) {
        table->log.count--;
        give_back(table, chunks[table->log.count].bytes, chunks[table->log.count].capacity);
    }
}

/* Entries land all over the index, so their slots are fetched a round ahead. */
static void index_log(WaitingTable *table) {
    struct {
        uint64_t hash;
        size_t chunk, place;
    } round[256];
    WaitingWalk walk = {};
    for (size_t count = COUNT_OF(round); count == COUNT_OF(round);) {
        const WaitingEntry *entry;
        for (count = 0; count < COUNT_OF(round) && (entry = step(table, &walk)); count++) {
            round[count].hash = hash_id(waiting_id(entry));
            round[count].chunk = walk.chunk;
            round[count].place = (size_t)((const char *)entry - table->log.items[walk.chunk].bytes);
            PREFETCH(&table->slots[home_of(table, round[count].hash)]);
        }
        for (size_t i = 0; i < count; i++)
            index_entry(table, round[i].hash, round[i].chunk, round[i].place);
    }
}

static bool rebuild(WaitingTable *table, size_t more, bool drops_taken) {
    free_index(table);
    if (drops_taken && table->count)
        drop_taken(table);
    const size_t slots = MAX(FEWEST_SLOTS, table->count / 2 * 5 + more + more / 2 + 4);
    table->slots = claim(table, slots * sizeof *table->slots);
    if (!table->slots)
        return false;
    table->slot_count = slots;
    index_log(table);
    return true;
}

bool waiting_reserve(WaitingTable *table, size_t more, size_t live) {
    return waiting_has_room(table, more) ||
           rebuild(table, more, live < table->count - table->count / 4);
}

bool waiting_renew(WaitingTable *table, size_t more) {
    return rebuild(table, more, true);
}

uint64_t waiting_hash_of(Text id) {
    return hash_id(id);
}

/* The first slot from `at` on that is vacant or has the hash's tag. */
static size_t seek(const WaitingTable *table, size_t at, uint64_t hash) {
    while (table->slots[at] && !has_tag(table->slots[at], hash))
        at = after(table, at);
    return at;
}

void waiting_hash(const WaitingTable *table, WaitingIds *ids) {
    assert(table->slots);
    for (size_t i = 0; i < ids->count; i++)
        ids->hashes[i] = hash_id(ids->texts[i]);
    for (size_t i = 0; i < MIN(ids->count, SLOTS_AHEAD); i++)
        PREFETCH(&table->slots[home_of(table, ids->hashes[i])]);
}

ALWAYS_INLINE WaitingEntry *look_up(const WaitingTable *table, Text id, uint64_t hash) {
    for (size_t at = home_of(table, hash);; at = after(table, at)) {
        at = seek(table, at, hash);
        if (!table->slots[at])
            return nullptr;
        WaitingEntry *const entry = entry_at(table, table->slots[at]);
        if (waiting_ids_equal(waiting_id(entry), id))
            return entry;
    }
}

WaitingEntry *waiting_find(const WaitingTable *table, const WaitingIds *ids, size_t line) {
    if (line + SLOTS_AHEAD < ids->count) {
        const uint64_t *const slot = &table->slots[home_of(table, ids->hashes[line + SLOTS_AHEAD])];
        PREFETCH(slot);
        PREFETCH(MIN(slot + 3, table->slots + table->slot_count));
    }
    if (line + ENTRIES_AHEAD < ids->count) {
        const uint64_t later = ids->hashes[line + ENTRIES_AHEAD];
        const uint64_t slot = table->slots[seek(table, home_of(table, later), later)];
        if (slot) {
            const WaitingEntry *const entry = entry_at(table, slot);
            PREFETCH(entry);
            PREFETCH(entry->bytes + ids->texts[line + ENTRIES_AHEAD].size + WAITING_WORD - 1);
        }
    }
    return look_up(table, ids->texts[line], ids->hashes[line]);
}

WaitingEntry *waiting_look_up(const WaitingTable *table, Text id, uint64_t hash) {
    return look_up(table, id, hash);
}

static uint64_t *slot_of(const WaitingTable *table, uint64_t hash, const WaitingEntry *entry) {
    size_t at = home_of(table, hash);
    while (entry_at(table, table->slots[at]) != entry)
        at = after(table, at);
    return &table->slots[at];
}

/* The slot that was filled last ends its run, so it can be emptied again. */
void waiting_supersede(WaitingTable *table, uint64_t hash, const WaitingEntry *taken,
                       const WaitingEntry *added) {
    uint64_t *const last = slot_of(table, hash, added);
    *slot_of(table, hash, taken) = *last;
    *last = 0;
}

static bool add_chunk(WaitingTable *table, size_t least) {
    const size_t wanted = MIN(table->bytes, table->limit - table->bytes) / 4;
    const size_t capacity = MAX(least, MIN(MAX(wanted, SMALLEST_CHUNK), LARGEST_CHUNK));
    char *const bytes = table->log.count < UINT16_MAX ? claim(table, capacity) : nullptr;
    if (bytes)
        APPEND(table->log) = (WaitingChunk){bytes, 0, capacity};
    return bytes;
}

WaitingEntry *waiting_add(WaitingTable *table, Text id, uint64_t hash, size_t value_size) {
    assert(value_size % WAITING_WORD == 0 && table->count + 1 < table->slot_count);
    const size_t size = entry_size(id.size, value_size);
    WaitingChunk *chunk = table->log.count ? &table->log.items[table->log.count - 1] : nullptr;
    if (RARELY(!chunk || size > chunk->capacity - chunk->size || chunk->size >= LARGEST_CHUNK ||
               value_size > LONGEST_WAITING_VALUE)) {
        if (value_size > LONGEST_WAITING_VALUE || !add_chunk(table, size))
            return nullptr;
        chunk = &table->log.items[table->log.count - 1];
    }
    WaitingEntry *const entry = (void *)(chunk->bytes + chunk->size);
    entry->id_size = (uint32_t)id.size;
    entry->value_words = (uint16_t)(value_size / WAITING_WORD);
    atomic_init(&entry->is_taken, false);
    memcpy(entry->bytes + value_size, id.bytes, id.size);
    index_entry(table, hash, table->log.count - 1, chunk->size);
    chunk->size += size;
    table->count++;
    return entry;
}
