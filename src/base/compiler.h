/* Hints for the compiler, and tricks with bits. */
#ifndef CMX_BASE_COMPILER_H
#define CMX_BASE_COMPILER_H

#if __STDC_VERSION__ < 202311L || !(defined(__clang__) || __GNUC__ >= 16)
#error "cmx needs GCC 16 or later, or a clang with C23"
#endif

/* Its doubles would keep extra bits past an assignment, which spoils sums and comparisons. */
#if defined(__clang__) && defined(__i386__) && !defined(__SSE2_MATH__)
#error "on 32-bit x86, clang needs -msse2 in CFLAGS"
#endif

#include <assert.h>
#include <stdint.h>
#include <string.h>

#define ALWAYS_INLINE [[gnu::always_inline]] static inline
#define NEVER_INLINE [[gnu::noinline]] static
#define PRINTF_LIKE(at) [[gnu::format(printf, at, (at) + 1)]]
#define RARELY(condition) __builtin_expect(!!(condition), 0)
#define PREFETCH(address) __builtin_prefetch(address)
#define UNROLL _Pragma("GCC unroll 8")
#define UNROLL_TWICE _Pragma("GCC unroll 2")
#define AS_VECTORS _Pragma("GCC unroll 2") /* a short loop that is unrolled whole stays scalar */

#define COUNT_OF(array) (sizeof(array) / sizeof *(array))
#define MIN(a, b) ((a) < (b) ? (a) : (b))
#define MAX(a, b) ((a) > (b) ? (a) : (b))
#define EACH_BYTE(byte) (UINT64_C(0x0101010101010101) * (byte))

ALWAYS_INLINE unsigned count_ones(uint64_t bits) {
    return (unsigned)__builtin_popcountll(bits);
}

/* `bits` must not be zero. */
ALWAYS_INLINE unsigned trailing_zeros(uint64_t bits) {
    return (unsigned)__builtin_ctzll(bits);
}

/* `bits` must not be zero. */
ALWAYS_INLINE unsigned leading_zeros(uint64_t bits) {
    return (unsigned)__builtin_clzll(bits);
}

/* The upper half of the 128-bit product. */
ALWAYS_INLINE uint64_t multiply_high(uint64_t a, uint64_t b) {
#ifdef __SIZEOF_INT128__
    return (uint64_t)((__uint128_t)a * b >> 64);
#else
    const uint64_t a_low = a & UINT32_MAX, b_low = b & UINT32_MAX;
    const uint64_t first = (a >> 32) * b_low + (a_low * b_low >> 32);
    const uint64_t second = a_low * (b >> 32) + (first & UINT32_MAX);
    return (a >> 32) * (b >> 32) + (first >> 32) + (second >> 32);
#endif
}

ALWAYS_INLINE uint64_t lowest_byte_first(uint64_t word) {
    return __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__ ? __builtin_bswap64(word) : word;
}

/* Eight bytes with the first one lowest, on any byte order. */
ALWAYS_INLINE uint64_t load_word(const char *bytes) {
    uint64_t word;
    memcpy(&word, bytes, sizeof word);
    return lowest_byte_first(word);
}

ALWAYS_INLINE void store_word(char *bytes, uint64_t word) {
    word = lowest_byte_first(word);
    memcpy(bytes, &word, sizeof word);
}

/* Its lowest bit is in the first byte that is below `limit`. */
ALWAYS_INLINE uint64_t bytes_below(uint64_t word, unsigned limit) {
    return (word - EACH_BYTE(limit)) & ~word & EACH_BYTE(0x80);
}

ALWAYS_INLINE uint64_t bytes_equal(uint64_t word, unsigned char byte) {
    return bytes_below(word ^ EACH_BYTE(byte), 1);
}

#endif
