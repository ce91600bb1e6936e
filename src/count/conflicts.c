/* Says which counts cannot be added up. */
#include "count/saved.h"

#include <math.h>

/* Counts of version 1 do not name their key. */
static bool have_other_keys(TallySetup a, TallySetup b) {
    if (!a.keys.count || !b.keys.count)
        return false;
    bool differ = a.keys.count != b.keys.count || a.key_step != b.key_step;
    for (size_t i = 0; i < a.keys.count && !differ; i++)
        differ = !text_equal(a.keys.items[i], b.keys.items[i]);
    return differ;
}

const char *setup_conflict(TallySetup a, TallySetup b) {
    if (a.grouped != b.grouped)
        return "counts made with and without -g cannot be combined";
    if (have_other_keys(a, b))
        return "counts made with different keys of -g cannot be combined";
    if (a.versus != b.versus)
        return "counts made with and without --versus cannot be combined";
    if (a.threshold != b.threshold && !(isnan(a.threshold) && isnan(b.threshold)))
        return "counts made with different -t cannot be combined";
    return a.bins != b.bins ? "counts made with different --bins cannot be combined" : NULL;
}

const char *trait_conflict(unsigned traits) {
    return traits & TRAIT_ORDER_ASSUMED && traits & TRAIT_ORDER_OTHER
               ? "some counts found their columns by name while others, with no header, assumed "
                 "the usual order; give -f by number everywhere, and --classes with --probs"
               : NULL;
}
