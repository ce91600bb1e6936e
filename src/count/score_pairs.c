#include "count/score_pairs.h"

#include "base/alloc.h"
#include "base/sort.h"

#include <math.h>

ALWAYS_INLINE uint64_t hash_of(ScorePair pair) {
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

static void name_leader(ScorePairs *pairs, ScorePair pair, uint64_t hash) {
    if (!pairs->leaders)
        pairs->leaders = allocate(POLLS, sizeof *pairs->leaders);
    pairs->leaders[poll_of(hash)] = pair;
}

ALWAYS_INLINE void let_go(ScorePairs *pairs, ScorePair pair, uint64_t hash) {
    if (votes_cast(&pairs->votes, hash, pair.weight))
        name_leader(pairs, pair, hash);
}

static void rebuild(ScorePairs *pairs, size_t slot_count) {
    const ScorePairs old = *pairs;
    pairs->slots = allocate(slot_count, sizeof *pairs->slots);
    pairs->slot_count = slot_count;
    pairs->count = 0;
    for (size_t i = 0; i < old.slot_count; i++) {
        if (old.slots[i].weight == 0)
            continue;
        const uint64_t hash = hash_of(old.slots[i]);
        if (survives(pairs, hash))
            place(pairs, old.slots[i], hash);
        else
            let_go(pairs, old.slots[i], hash);
    }
    release(old.slots);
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
    if (pair.weight == 0)
        return;
    if (!survives(pairs, hash)) {
        let_go(pairs, pair, hash);
        return;
    }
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
    } sorted[PAIRS_AT_ONCE]; /* those that survive from the start, and the rest from the end */
    size_t kept = 0, lost = PAIRS_AT_ONCE;
    for (size_t i = 0; i < count; i++) {
        const ScorePair pair = {{scores[0][i] + 0.0, scores[1][i] + 0.0}, weights ? weights[i] : 1};
        if (RARELY(isnan(pair.scores[0]) || isnan(pair.scores[1])))
            continue;
        const uint64_t hash = hash_of(pair);
        const bool is_kept = survives(&tables[rows[i]], hash);
        lost -= !is_kept;
        const size_t at = is_kept ? kept : lost;
        kept += is_kept;
        sorted[at].pair = pair;
        sorted[at].hash = hash;
        sorted[at].table = &tables[rows[i]];
    }
    for (size_t i = 0; i < kept; i++)
        if (sorted[i].table->slots)
            PREFETCH(&sorted[i].table->slots[home_of(sorted[i].table, sorted[i].hash)]);
    for (size_t i = 0; i < kept; i++)
        add(sorted[i].table, sorted[i].pair, sorted[i].hash, budget);
    for (size_t i = lost; i < PAIRS_AT_ONCE; i++) {
        if (i + VOTES_AHEAD < PAIRS_AT_ONCE)
            votes_prefetch(&sorted[i + VOTES_AHEAD].table->votes, sorted[i + VOTES_AHEAD].hash);
        let_go(sorted[i].table, sorted[i].pair, sorted[i].hash);
    }
}

ScorePair score_pairs_leader(const ScorePairs *pairs, size_t poll) {
    ScorePair leader = pairs->leaders ? pairs->leaders[poll] : (ScorePair){{}};
    const uint64_t hash = hash_of(leader);
    leader.weight = poll_of(hash) == poll ? votes_lead(&pairs->votes, hash) : 0;
    return leader;
}

void score_pairs_add_leader(ScorePairs *pairs, ScorePair leader) {
    if (leader.weight > 0 && votes_add_lead(&pairs->votes, hash_of(leader), leader.weight))
        name_leader(pairs, leader, hash_of(leader));
}

static bool stands_alone(const ScorePairs *pairs, ScorePair pair) {
    return votes_would_win(&pairs->votes, hash_of(pair), pair.weight);
}

ScorePair *score_pairs_represent(const ScorePairs *pairs, size_t *count) {
    ScorePair *const all = allocate(pairs->count + (pairs->leaders ? POLLS : 0), sizeof *all);
    double lost = votes_weight(&pairs->votes), light = 0;
    *count = 0;
    for (size_t poll = 0; pairs->leaders && poll < POLLS; poll++) {
        ScorePair pair = score_pairs_leader(pairs, poll);
        pair.weight = pair.weight > 0 ? votes_won(&pairs->votes, hash_of(pair)) : 0;
        lost -= pair.weight;
        if (pair.weight > 0)
            all[(*count)++] = pair;
    }
    for (size_t i = 0; i < pairs->slot_count; i++)
        light += stands_alone(pairs, pairs->slots[i]) ? 0 : pairs->slots[i].weight;

    /* With few bits, so that whole weights still add up exactly in any order. */
    const double stretch = 1 + (light > 0 ? round(256 * MAX(lost, 0) / light) / 256 : 0);
    for (size_t i = 0; i < pairs->slot_count; i++) {
        ScorePair pair = pairs->slots[i];
        pair.weight *= stands_alone(pairs, pair) ? 1 : stretch;
        if (pair.weight > 0)
            all[(*count)++] = pair;
    }
    return all;
}

void score_pairs_merge(ScorePairs *pairs, const ScorePairs *other, size_t budget) {
    score_pairs_thin(pairs, other->thinning);
    for (size_t i = 0; i < other->slot_count; i++)
        if (other->slots[i].weight > 0)
            score_pairs_add(pairs, other->slots[i], budget);
    votes_merge_sums(&pairs->votes, &other->votes);
    for (size_t poll = 0; other->leaders && poll < POLLS; poll++)
        score_pairs_add_leader(pairs, score_pairs_leader(other, poll));
}

void score_pairs_free(ScorePairs *pairs) {
    release(pairs->slots);
    release(pairs->leaders);
    votes_free(&pairs->votes);
    *pairs = (ScorePairs){};
}
