#include "scan/kernel.h"

#ifdef HAVE_NEON_KERNEL
#include <arm_neon.h>

#define TARGET

static bool is_supported(void) {
    return true;
}

/* NEON has no move-mask: each lane keeps its own bit, and pairwise sums gather them. */
ALWAYS_INLINE uint64_t match(const char *bytes, char byte) {
    const uint8x16_t own_bit = vreinterpretq_u8_u64(vdupq_n_u64(UINT64_C(0x8040201008040201)));
    uint8x16_t quarters[4];
    UNROLL for (size_t i = 0; i < 4; i++) {
        const uint8x16_t loaded = vld1q_u8((const uint8_t *)bytes + 16 * i);
        quarters[i] = vandq_u8(vceqq_u8(loaded, vdupq_n_u8((uint8_t)byte)), own_bit);
    }
    const uint8x16_t sums =
        vpaddq_u8(vpaddq_u8(quarters[0], quarters[1]), vpaddq_u8(quarters[2], quarters[3]));
    return vgetq_lane_u64(vreinterpretq_u64_u8(vpaddq_u8(sums, sums)), 0);
}

#include "scan/scan.h"

const Kernel NEON_KERNEL = KERNEL("neon");
#endif
