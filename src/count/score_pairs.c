#include "count/score_pairs.h"

#include "base/alloc.h"
#include "base/sort.h"

#include <math.h>

static bool is_round(double score) {
    const double size = fabs(score);
    return (size == 0) | (size == 0.5) | (size == 1);
}

bool score_pair_is_round(ScorePair pair) {
    return is_round(pair.scores[0]) && is_round(pair.scores[1]);
}

static uint64_t hash_of(ScorePair pair) {
    if (score_pair_is_round(pair))
        return 0;
    return hash_word(hash_pair(key_of(pair.scores[1]), hash_word(key_of(pair.scores[0]))));
}

static bool survives(const ScorePairs *pairs, uint64_t hash) {
    return hash <= UINT64_MAX >> pairs->thinning;
}

/* The slot depends on the size of the table, or pairs that come in the order of a larger one
 * would pile up. */
static void place(ScorePairs *pairs, ScorePair pair, uint64_t hash) {
    size_t at = (size_t)multiply_high(hash_word(hash + pairs->slot_count), pairs->slot_count);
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

void score_pairs_thin(ScorePairs *pairs, unsigned thinning) {
    while (pairs->thinning < thinning ||
           (pairs->thinning && pairs->thinning < MOST_THINNING && pairs->count > SAMPLED_PAIRS)) {
        pairs->thinning = MAX(thinning, pairs->thinning + 1);
        rebuild(pairs, pairs->count / 2 * 3 + 4);
    }
}

void score_pairs_add(ScorePairs *pairs, ScorePair pair, size_t budget) {
    const uint64_t hash = hash_of(pair);
    if (!survives(pairs, hash) || pair.weight == 0)
        return;
    if (4 * pairs->count >= 3 * pairs->slot_count || pairs->count + 1 >= pairs->slot_count)
        rebuild(pairs, 2 * pairs->slot_count + 4);
    place(pairs, pair, hash);
    if (pairs->count > SAMPLED_PAIRS && (pairs->thinning || pairs->count > budget))
        score_pairs_thin(pairs, 1);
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
