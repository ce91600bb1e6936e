#include "scan/kernel.h"

#ifdef HAVE_AVX512_KERNEL
#include <immintrin.h>

#define TARGET [[gnu::target("avx512f,avx512bw,avx512vbmi2,bmi,bmi2,popcnt")]]

static bool is_supported(void) {
    return AVX2_KERNEL.is_supported() && __builtin_cpu_supports("avx512bw") &&
           __builtin_cpu_supports("avx512vbmi2");
}

TARGET ALWAYS_INLINE uint64_t match(const char *bytes, char byte) {
    return _mm512_cmpeq_epi8_mask(_mm512_loadu_si512(bytes), _mm512_set1_epi8(byte));
}

/* One instruction packs the places of the bits, as bytes, which are then widened 16 at a time. */
#define OWN_WRITE_CUTS
TARGET ALWAYS_INLINE size_t write_cuts(Cut *cuts, Cut base, uint64_t bits, size_t /* group */) {
    const __m512i eights = _mm512_set_epi64(7, 6, 5, 4, 3, 2, 1, 0) * 0x0808080808080808;
    __m512i places = _mm512_maskz_compress_epi8(bits, eights + 0x0706050403020100);
    const size_t count = count_ones(bits);
    size_t written = 0;
    do {
        const __m512i wide = _mm512_cvtepu8_epi32(_mm512_castsi512_si128(places));
        _mm512_storeu_si512(cuts + written, _mm512_add_epi32(wide, _mm512_set1_epi32((int)base)));
        places = _mm512_alignr_epi32(places, places, 4);
        written += 16;
    } while (written < count);
    return count;
}

#include "scan/scan.h"

const Kernel AVX512_KERNEL = KERNEL("avx512");
#endif
