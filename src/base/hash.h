/* Hashes for the containers. Their high bits are the best ones. */
#ifndef CMX_BASE_HASH_H
#define CMX_BASE_HASH_H

#include "base/compiler.h"
#include "base/text.h"

/* Two to the 64 over the golden ratio: multiplying by it spreads neighbours far apart. */
constexpr uint64_t GOLDEN = 0x9E3779B97F4A7C15;

/* Both halves of the product count, so labels that differ in any one byte spread out. */
ALWAYS_INLINE uint64_t hash_pair(uint64_t a, uint64_t b) {
    a ^= UINT64_C(0xD1B54A32D192ED03);
    b ^= GOLDEN;
    return multiply_high(a, b) ^ a * b;
}

ALWAYS_INLINE uint64_t hash_word(uint64_t word) {
    return hash_pair(word, 0) * UINT64_C(0xAEF17502108EF2D9);
}

static inline uint64_t hash_text(Text text) {
    uint64_t hash = text.size;
    for (; text.size >= 8; text = text_after(text, 8))
        hash = hash_pair(load_word(text.bytes), hash);
    uint64_t last = 0;
    for (size_t i = 0; i < text.size; i++)
        last = last << 8 | (unsigned char)text.bytes[i];
    return hash_word(hash_pair(last, hash));
}

ALWAYS_INLINE uint64_t bits_of(double number) {
    uint64_t bits;
    memcpy(&bits, &number, sizeof bits);
    return bits;
}

ALWAYS_INLINE double double_of(uint64_t bits) {
    double number;
    memcpy(&number, &bits, sizeof number);
    return number;
}

#endif
