#include "count/score_pairs.h"

#include "base/alloc.h"
#include "base/sort.h"

#include <math.h>

static bool is_round(double score) {
    const double size = fabs(score);
    return RARELY(!(bits_of(score) << 12)) && (size == 0 || size == 0.5 || size == 1);
}

bool score_pair_is_round(ScorePair pair) {
    return is_round(pair.scores[0]) && is_round(pair.scores[1]);
}

ALWAYS_INLINE uint64_t hash_of(ScorePair pair) {
    if (RARELY(score_pair_is_round(pair)))
        return 0;
    return hash_word(hash_pair(bits_of(pair.scores[1]), hash_word(bits_of(pair.scores[0]))));
}

static bool survives(const ScorePairs *pairs, uint64_t hash) {
    return hash <= UINT64_MAX >> pairs->thinning;
}

/* The slot depends on the size of the table, or pairs that come in the order of a larger one
 * would pile up. */
ALWAYS_INLINE size_t home_of(const ScorePairs *pairs, uint64_t hash) {
    return (size_t)multiply_high(hash_word(hash + pairs->slot_count), pairs->slot_count);
}

ALWAYS_INLINE void place(ScorePairs *pairs, ScorePair pair, uint64_t hash) {
    size_t at = home_of(pairs, hash);
    while (pairs->slots[at].weight > 0 && (pairs->slots[at].scores[0] != pair.scores[0] ||
                                           pairs->slots[at].scores[1] != pair.scores[1]))
        at = at + 1 == pairs->slot_count ? 0 : at + 1;
    pairs->count += pairs->slots[at].weight == 0;
    pair.weight += pairs->slots[at].weight;
    pairs->slots[at] = pair;
}

static void rebuild(ScorePairs *pairs, size_t slot_count) {
    ScorePairs next = {allocate(slot_count, sizeof *next.slots), slot_count, 0, pairs->thinning};
    for (size_t i = 0; i < pairs->slot_count; i++)
        if (pairs->slots[i].weight > 0 && survives(pairs, hash_of(pairs->slots[i])))
            place(&next, pairs->slots[i], hash_of(pairs->slots[i]));
    release(pairs->slots);
    *pairs = next;
}

static size_t count_survivors(const ScorePairs *pairs) {
    size_t count = 0;
    for (size_t i = 0; i < pairs->slot_count; i++)
        count += pairs->slots[i].weight > 0 && survives(pairs, hash_of(pairs->slots[i]));
    return count;
}

void score_pairs_thin(ScorePairs *pairs, unsigned thinning) {
    if (pairs->thinning >= thinning)
        return;
    pairs->thinning = thinning;
    size_t count;
    while ((count = count_survivors(pairs)) > SAMPLED_PAIRS && pairs->thinning < MOST_THINNING)
        pairs->thinning++;
    rebuild(pairs, 3 * count + 4);
}

ALWAYS_INLINE void add(ScorePairs *pairs, ScorePair pair, uint64_t hash, size_t budget) {
    if (!survives(pairs, hash) || pair.weight == 0)
        return;
    if (4 * pairs->count >= 3 * pairs->slot_count || pairs->count + 1 >= pairs->slot_count)
        rebuild(pairs, 3 * pairs->count + 4);
    place(pairs, pair, hash);
    if (pairs->count > SAMPLED_PAIRS && (pairs->thinning || pairs->count > budget))
        score_pairs_thin(pairs, MIN(pairs->thinning + 1, MOST_THINNING));
}

void score_pairs_add(ScorePairs *pairs, ScorePair pair, size_t budget) {
    add(pairs, pair, hash_of(pair), budget);
}

/* In passes, so that no branch depends on a hash and the cache misses overlap. */
void score_pairs_add_many(ScorePairs *tables, const uint32_t *rows, const double *const scores[2],
                          const double *weights, size_t count, size_t budget) {
    struct {
        ScorePair pair;
        uint64_t hash;
        ScorePairs *table;
    } kept[PAIRS_AT_ONCE];
    size_t end = 0;
    for (size_t i = 0; i < count; i++) {
        const ScorePair pair = {{scores[0][i] + 0.0, scores[1][i] + 0.0}, weights ? weights[i] : 1};
        const uint64_t hash = hash_of(pair);
        kept[end].pair = pair;
        kept[end].hash = hash;
        kept[end].table = &tables[rows[i]];
        if (!RARELY(isnan(pair.scores[0]) || isnan(pair.scores[1])))
            end += survives(&tables[rows[i]], hash);
    }
    for (size_t i = 0; i < end; i++)
        if (kept[i].table->slots)
            PREFETCH(&kept[i].table->slots[home_of(kept[i].table, kept[i].hash)]);
    for (size_t i = 0; i < end; i++)
        add(kept[i].table, kept[i].pair, kept[i].hash, budget);
}

void score_pairs_merge(ScorePairs *pairs, const ScorePairs *other, size_t budget) {
    score_pairs_thin(pairs, other->thinning);
    for (size_t i = 0; i < other->slot_count; i++)
        if (other->slots[i].weight > 0)
            score_pairs_add(pairs, other->slots[i], budget);
}

void score_pairs_free(ScorePairs *pairs) {
    release(pairs->slots);
    *pairs = (ScorePairs){0};
}
