/* Says which counts cannot be added up. */
#include "base/glyph.h"
#include "count/saved.h"

#include <math.h>

static Text key_at(TallySetup setup, size_t place) {
    return place < setup.keys.count ? setup.keys.items[place] : text_of("");
}

/* Counts of version 1 do not name their key. */
static const char *key_conflict(TallySetup a, TallySetup b) {
    static char message[3 * sizeof(Shown)];
    for (size_t i = 0; a.keys.count && b.keys.count && i < MAX(a.keys.count, b.keys.count); i++)
        if (!text_equal(key_at(a, i), key_at(b, i)) || a.key_step != b.key_step) {
            snprintf(message, sizeof message,
                     "counts made with different keys of -g, \"%s\" and \"%s\", cannot be combined",
                     glyph_shown(key_at(a, i)).string, glyph_shown(key_at(b, i)).string);
            return message;
        }
    return nullptr;
}

const char *setup_conflict(TallySetup a, TallySetup b) {
    if (a.grouped != b.grouped)
        return "counts made with and without -g cannot be combined";
    const char *const other_keys = key_conflict(a, b);
    if (other_keys)
        return other_keys;
    if (a.versus != b.versus)
        return "counts made with and without --versus cannot be combined";
    if (a.threshold != b.threshold && !(isnan(a.threshold) && isnan(b.threshold)))
        return "counts made with different -t cannot be combined";
    return a.bins != b.bins ? "counts made with different --bins cannot be combined" : nullptr;
}

const char *trait_conflict(unsigned traits) {
    return traits & TRAIT_ORDER_ASSUMED && traits & TRAIT_ORDER_OTHER
               ? "some counts found their columns by name while others, with no header, assumed "
                 "the usual order; give -f by number everywhere, and --classes with --probs"
               : nullptr;
}
