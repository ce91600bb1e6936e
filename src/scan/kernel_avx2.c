#include "scan/kernel.h"

#ifdef HAVE_X86
#include <immintrin.h>

#define TARGET WIDE
#ifdef __x86_64__
#define LOWEST_BIT(bits) (unsigned)_tzcnt_u64(bits)
#endif

static bool is_supported(void) {
    return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi") &&
           __builtin_cpu_supports("bmi2");
}

TARGET ALWAYS_INLINE uint64_t match_half(const void *bytes, char byte) {
    return (uint32_t)_mm256_movemask_epi8(
        _mm256_cmpeq_epi8(_mm256_loadu_si256(bytes), _mm256_set1_epi8(byte)));
}

TARGET ALWAYS_INLINE uint64_t match(const char *bytes, char byte) {
    return match_half(bytes, byte) | match_half(bytes + 32, byte) << 32;
}

/* Turning a vector into bits costs more than comparing it. */
TARGET ALWAYS_INLINE uint64_t match_any_half(const void *bytes, char a, char b, char c) {
    const __m256i half = _mm256_loadu_si256(bytes);
    return (uint32_t)_mm256_movemask_epi8(_mm256_cmpeq_epi8(half, _mm256_set1_epi8(a)) |
                                          _mm256_cmpeq_epi8(half, _mm256_set1_epi8(b)) |
                                          _mm256_cmpeq_epi8(half, _mm256_set1_epi8(c)));
}

#define OWN_MATCH_ANY
TARGET ALWAYS_INLINE uint64_t match_any(const char *bytes, char a, char b, char c) {
    return match_any_half(bytes, a, b, c) | match_any_half(bytes + 32, a, b, c) << 32;
}

#include "scan/scan.h"

const Kernel AVX2_KERNEL = KERNEL("avx2");
#endif
