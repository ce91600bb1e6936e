#include "scan/kernel.h"

#ifdef HAVE_X86
#include <emmintrin.h>

#define TARGET [[gnu::target("sse2")]]

static bool is_supported(void) {
    return __builtin_cpu_supports("sse2");
}

TARGET ALWAYS_INLINE uint64_t match(const char *bytes, char byte) {
    uint64_t bits = 0;
    UNROLL for (unsigned at = 0; at < STEP; at += 16) {
        const __m128i quarter = _mm_loadu_si128((const void *)(bytes + at));
        bits |= (uint64_t)_mm_movemask_epi8(_mm_cmpeq_epi8(quarter, _mm_set1_epi8(byte))) << at;
    }
    return bits;
}

#include "scan/scan.h"

const Kernel SSE2_KERNEL = KERNEL("sse2");
#endif
