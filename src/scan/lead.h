/* Lead: the bytes that came before a value in some line, such as `, "pred": ` or ` pred=`. Lines
 * mostly have the same keys in the same order, so a parser compares these before it reads a key. */
#ifndef CMX_SCAN_LEAD_H
#define CMX_SCAN_LEAD_H

#include "base/text_cache.h"

enum { LEAD_WORDS = 3, MOST_LEADS = 128 };

typedef struct {
    uint64_t words[LEAD_WORDS], masks[LEAD_WORDS];
    size_t size;
    uint32_t context; /* where the bytes have this meaning; never 0 */
    Id child;         /* what the value is of */
} Lead;

ALWAYS_INLINE bool lead_recurs(const Lead *lead, const char *bytes, uint32_t context) {
    uint64_t difference = lead->context ^ context;
    UNROLL for (size_t i = 0; i < LEAD_WORDS; i++) {
        difference |= (load_word(bytes + 8 * i) ^ lead->words[i]) & lead->masks[i];
    }
    return !difference;
}

static inline void lead_remember(Lead *lead, Text text, uint32_t context, Id child) {
    if (text.size > 8 * LEAD_WORDS)
        return;
    *lead = (Lead){.size = text.size, .context = context, .child = child};
    for (size_t i = 0; i < LEAD_WORDS; i++) {
        lead->words[i] = load_word(text.bytes + 8 * i);
        lead->masks[i] = load_word((const char *)CACHE_MASKS + CACHE_LONGEST - text.size + 8 * i);
    }
}

#endif
