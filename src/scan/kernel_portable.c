#include "scan/kernel.h"

#define TARGET

static bool is_supported(void) {
    return true;
}

/* A word at a time: equal bytes become zero, zero bytes get their top bit, and a multiplication
 * gathers those bits. */
ALWAYS_INLINE uint64_t match(const char *bytes, char byte) {
    const uint64_t low = EACH_BYTE(0x7F);
    uint64_t bits = 0;
    UNROLL for (unsigned at = 0; at < STEP; at += 8) {
        const uint64_t word = load_word(bytes + at) ^ EACH_BYTE((unsigned char)byte);
        const uint64_t zeros = ~(((word & low) + low) | word | low);
        bits |= zeros * UINT64_C(0x0002040810204081) >> 56 << at;
    }
    return bits;
}

#include "scan/scan.h"

const Kernel PORTABLE_KERNEL = KERNEL("portable");
