#include "base/bits.h"

#include "base/compiler.h"

enum { BLOCK = 64, WIDTH_BITS = 7 };

static unsigned width_of(uint64_t number) {
    return number ? 64 - leading_zeros(number) : 0;
}

/* A spare word always follows the last bit, so neither side asks whether a number straddles two. */
ALWAYS_INLINE void put(Bits *bits, uint64_t number, unsigned width) {
    const size_t word = (size_t)(bits->size / 64);
    while (bits->words.count < word + 3)
        APPEND(bits->words) = 0;
    bits->words.items[word] |= number << bits->size % 64;
    bits->words.items[word + 1] = number >> 1 >> (63 - bits->size % 64);
    bits->size += width;
}

ALWAYS_INLINE uint64_t get(BitReader *reader, unsigned width) {
    const uint64_t *const words = reader->words + reader->at / 64;
    const uint64_t number = words[0] >> reader->at % 64 | words[1] << 1 << (63 - reader->at % 64);
    reader->at += width;
    return width < 64 ? number & ((UINT64_C(1) << width) - 1) : number;
}

void bits_put(Bits *bits, uint64_t number) {
    put(bits, number != 0, 1);
    if (!number)
        return;
    put(bits, width_of(number), WIDTH_BITS);
    put(bits, number, width_of(number));
}

uint64_t bits_get(BitReader *reader) {
    return get(reader, 1) ? get(reader, (unsigned)get(reader, WIDTH_BITS)) : 0;
}

void bits_put_bytes(Bits *bits, const char *bytes, size_t count) {
    for (size_t i = 0; i < count; i++)
        put(bits, (unsigned char)bytes[i], 8);
}

void bits_get_bytes(BitReader *reader, char *bytes, size_t count) {
    for (size_t i = 0; i < count; i++)
        bytes[i] = (char)get(reader, 8);
}

size_t bits_put_word(Bits *bits) {
    put(bits, 0, (unsigned)(-bits->size % 64));
    put(bits, 0, 64);
    return (size_t)(bits->size / 64 - 1);
}

uint64_t bits_get_word(BitReader *reader) {
    reader->at += -reader->at % 64;
    return get(reader, 64);
}

static void put_block(Bits *bits, const uint64_t *numbers, size_t count) {
    uint64_t least = UINT64_MAX, used = 0;
    for (size_t i = 0; i < count; i++)
        least = MIN(least, numbers[i]);
    for (size_t i = 0; i < count; i++)
        used |= numbers[i] - least;
    const unsigned shift = used ? width_of(used & -used) - 1 : 0, width = width_of(used) - shift;
    bits_put(bits, least);
    bits_put(bits, shift);
    bits_put(bits, width);
    for (size_t i = 0; width && i < count; i++)
        put(bits, (numbers[i] - least) >> shift, width);
}

void bits_put_column(Bits *bits, const uint64_t *numbers, size_t count) {
    for (size_t at = 0; at < count; at += BLOCK)
        put_block(bits, numbers + at, MIN(BLOCK, count - at));
}

void bits_get_column(BitReader *reader, uint64_t *numbers, size_t count) {
    BitReader local = *reader; /* which no store can alias */
    for (size_t at = 0; at < count; at += BLOCK) {
        const uint64_t least = bits_get(&local), shift = bits_get(&local);
        const unsigned width = (unsigned)bits_get(&local);
        for (size_t i = at; i < MIN(at + BLOCK, count); i++)
            numbers[i] = least + (get(&local, width) << shift);
    }
    *reader = local;
}

void bits_trim(Bits *bits) {
    bits->words.capacity = bits->words.count;
    bits->words.items = reallocate(bits->words.items, bits->words.count, sizeof(uint64_t));
}
