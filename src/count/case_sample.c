#include "count/case_sample.h"

#include "base/sort.h"
#include "count/case_weights.h"

/* A case costs about its items, and each stratum gets an equal share of the budget. The least
 * share is what lets the sample grow with the number of groups. */
enum { BUDGET = 1 << 16, LEAST_SHARE = 64, FEWEST_KEPT = 2 };

/* A kind is the bits of the number of items, whether the rival differs, and 0 to 3 errors. */
enum { MOST_ERRORS = 3, RIVAL_DIFFERS = 4, KINDS_OF_A_SIZE = 8, LEAST_SIZE_BITS = 2 };

/* What the items of a case add up to, in any order. */
typedef struct {
    uint64_t hash;
    uint32_t errors;
    uint32_t differences; /* what the rival gave and we did not */
} Digest;

ALWAYS_INLINE uint64_t hash_item(const uint64_t *hashes, Item item) {
    return hash_pair(hashes[item.truth] + 3 * hashes[item.versus], hashes[item.pred]);
}

ALWAYS_INLINE void digest_add(Digest *digest, const uint64_t *hashes, Item item) {
    digest->hash += hash_item(hashes, item);
    digest->errors += item.truth != item.pred;
    digest->differences += (item.versus != item.pred) & (item.versus != EMPTY_ID);
}

ALWAYS_INLINE unsigned kind_of(Digest digest, uint32_t item_count) {
    const unsigned size_bits = 64 - leading_zeros(item_count | 1);
    return size_bits * KINDS_OF_A_SIZE + (digest.differences ? RIVAL_DIFFERS : 0) +
           MIN(digest.errors, MOST_ERRORS);
}

static size_t cost_of(const Stratum *stratum) {
    return (size_t)1 << MAX(stratum->kind / KINDS_OF_A_SIZE, LEAST_SIZE_BITS);
}

ALWAYS_INLINE uint64_t hash_of(Digest digest, uint64_t group, const Sentence *sentence) {
    if (sentence && sentence->tokens)
        digest.hash +=
            hash_pair(hash_word((uint64_t)sentence->tokens << 32 | sentence->right_tokens),
                      (uint64_t)sentence->rival_right_tokens << 32 | sentence->wrong_edges);
    return hash_word(digest.hash + group);
}

static void update_hashes(Hashes *hashes, const Dictionary *dictionary) {
    for (size_t id = hashes->count; id < dictionary->texts.count; id++)
        APPEND(*hashes) = hash_text(dictionary->texts.items[id]);
}

ALWAYS_INLINE Id stratum_id(CaseSample *sample, Id group, unsigned kind) {
    const Id id = pairs_intern(&sample->stratum_ids, group, kind);
    if (RARELY(id == sample->strata.count))
        APPEND(sample->strata) = (Stratum){group, kind, UINT64_MAX};
    return id;
}

/* The low bits choose, since the hashes that are kept have much the same high ones. */
ALWAYS_INLINE size_t home_of(const CaseSample *sample, uint64_t hash) {
    return (size_t)(hash >> 8) & (sample->slot_count - 1);
}

ALWAYS_INLINE Id *slot_for(const CaseSample *sample, uint64_t hash) {
    const size_t mask = sample->slot_count - 1;
    size_t at = home_of(sample, hash);
    while (sample->slots[at] && sample->cases.items[sample->slots[at] - 1].hash != hash)
        at = (at + 1) & mask;
    return &sample->slots[at];
}

static void drop_index(CaseSample *sample) {
    release(sample->slots);
    sample->slots = nullptr;
    sample->slot_count = 0;
}

static void index_cases(CaseSample *sample) {
    drop_index(sample);
    sample->slot_count = (size_t)1 << (64 - leading_zeros(4 * sample->cases.count + 4));
    sample->slots = allocate(sample->slot_count, sizeof *sample->slots);
    for (Id i = 0; i < sample->cases.count; i++)
        if (sample->cases.items[i].weight > 0)
            *slot_for(sample, sample->cases.items[i].hash) = i + 1;
}

static size_t quota_of(const Stratum *stratum, size_t share) {
    return MAX(share / cost_of(stratum), FEWEST_KEPT);
}

/* The largest that fits. A stratum that has lost cases would fill any share that can, so the answer
 * is the same as if none had been lost yet. */
static size_t choose_share(const CaseSample *sample, const size_t *counts) {
    size_t low = LEAST_SHARE, high = BUDGET;
    while (low < high) {
        const size_t share = (low + high + 1) / 2;
        uint64_t cost = 0;
        for (size_t i = 0; i < sample->strata.count; i++) {
            const Stratum *const stratum = &sample->strata.items[i];
            const size_t quota = quota_of(stratum, share);
            cost += (uint64_t)cost_of(stratum) *
                    (stratum->ceiling < UINT64_MAX ? quota : MIN(quota, counts[i]));
        }
        if (cost <= BUDGET)
            low = share;
        else
            high = share - 1;
    }
    return low;
}

/* Lowers the ceilings to each stratum's quota, and lets the cases above them vote. */
static void let_surplus_go(CaseSample *sample, const Keyed *order) {
    size_t *const left = allocate(sample->strata.count, sizeof *left);
    uint64_t *const highest = allocate(sample->strata.count, sizeof *highest);
    for (size_t i = 0; i < sample->cases.count; i++)
        left[sample->cases.items[i].stratum] += sample->cases.items[i].weight > 0;
    const size_t share = choose_share(sample, left);
    for (size_t i = 0; i < sample->strata.count; i++)
        left[i] = quota_of(&sample->strata.items[i], share);
    for (size_t i = 0; i < sample->cases.count; i++) {
        Case *const one = &sample->cases.items[(size_t)order[i].value];
        Stratum *const stratum = &sample->strata.items[one->stratum];
        if (one->weight == 0)
            continue;
        if (!left[one->stratum])
            stratum->ceiling = highest[one->stratum];
        if (one->hash > stratum->ceiling) {
            votes_cast(&sample->votes, one->hash, one->weight);
            one->weight = 0;
        } else {
            left[one->stratum]--;
            highest[one->stratum] = one->hash;
        }
    }
    release(left);
    release(highest);
}

/* Keeps the cases below the ceilings and each leader once, and puts them in order. */
static void prune(CaseSample *sample) {
    Keyed *const order = allocate(sample->cases.count, sizeof *order);
    for (size_t i = 0; i < sample->cases.count; i++)
        order[i] = (Keyed){sample->cases.items[i].hash, (double)i};
    drop_index(sample);
    sort_keyed(order, sample->cases.count);
    let_surplus_go(sample, order);
    const CaseSample old = *sample;
    memset(&sample->cases, 0, sizeof sample->cases);
    memset(&sample->items, 0, sizeof sample->items);
    sample->cost = 0;
    bool has_leader[POLLS] = {false};
    for (size_t i = 0; i < old.cases.count; i++) {
        Case one = old.cases.items[(size_t)order[i].value];
        if (one.weight == 0 &&
            (has_leader[poll_of(one.hash)] || votes_lead(&sample->votes, one.hash) == 0))
            continue;
        has_leader[poll_of(one.hash)] |= one.weight == 0;
        sample->cost += cost_of(&old.strata.items[one.stratum]);
        for (size_t item = 0; item < one.item_count; item++)
            APPEND(sample->items) = old.items.items[one.first_item + item];
        one.first_item = (uint32_t)(sample->items.count - one.item_count);
        APPEND(sample->cases) = one;
    }
    sample->pruned_cost = sample->cost;
    release(old.cases.items);
    release(old.items.items);
    release(order);
}

/* Its items are to be appended next. */
static void append(CaseSample *sample, Case one) {
    one.first_item = (uint32_t)sample->items.count;
    APPEND(sample->cases) = one;
    sample->cost += cost_of(&sample->strata.items[one.stratum]);
}

/* Whether a case below its ceiling is new, and so is to be appended next. */
ALWAYS_INLINE bool offer(CaseSample *sample, uint64_t hash, double weight) {
    if (!(weight > 0))
        return false;
    if (RARELY(4 * sample->cases.count >= sample->slot_count))
        index_cases(sample);
    Id *const slot = slot_for(sample, hash);
    if (*slot) {
        sample->cases.items[*slot - 1].weight += weight;
        return false;
    }
    *slot = (Id)sample->cases.count + 1;
    return true;
}

static void prune_if_full(CaseSample *sample) {
    if (sample->cost > 2 * MAX(sample->pruned_cost, BUDGET))
        prune(sample);
}

ALWAYS_INLINE Item item_of(const CaseRun *run, size_t i, bool has_rival) {
    return (Item){run->truths[i], run->preds[i], has_rival ? run->versus[i] : EMPTY_ID};
}

/* Running sums let one loop take the items of many cases, and no branch wait for the end of each.
 */
ALWAYS_INLINE void digest_run(const uint64_t *hashes, const CaseRun *run, Digest *before,
                              bool has_rival) {
    enum { PIECE = 512 };
    Digest sums[PIECE + 1], sum = {};
    for (size_t line = 0, first = run->starts[0]; line <= run->count; first += PIECE) {
        const size_t count = MIN(PIECE, run->starts[run->count] - first);
        sums[0] = sum;
        for (size_t i = 0; i < count; i++) {
            digest_add(&sum, hashes, item_of(run, first + i, has_rival));
            sums[i + 1] = sum;
        }
        for (; line <= run->count && run->starts[line] <= first + count; line++)
            before[line] = sums[run->starts[line] - first];
    }
}

static void append_line(CaseSample *sample, const CaseRun *run, size_t line, Case one) {
    one.item_count = run->starts[line + 1] - run->starts[line];
    one.sentence = run->sentences ? run->sentences[line] : (Sentence){};
    append(sample, one);
    for (size_t item = run->starts[line]; item < run->starts[line + 1]; item++)
        APPEND(sample->items) = item_of(run, item, run->versus);
}

ALWAYS_INLINE double weight_of(const CaseRun *run, size_t line) {
    return run->weights ? run->weights[line] : 1;
}

void case_sample_add(CaseSample *sample, const Vocabulary *vocabulary, const CaseRun *run) {
    assert(run->count <= CASES_AT_ONCE);
    update_hashes(&sample->labels, &vocabulary->labels);
    update_hashes(&sample->groups, &vocabulary->groups);
    Digest before[CASES_AT_ONCE + 1];
    if (run->versus)
        digest_run(sample->labels.items, run, before, true);
    else
        digest_run(sample->labels.items, run, before, false);

    uint64_t hashes[CASES_AT_ONCE];
    Id strata[CASES_AT_ONCE], lines[CASES_AT_ONCE], high_lines[CASES_AT_ONCE],
        places[CASES_AT_ONCE];
    bool is_low[CASES_AT_ONCE];

    /* In passes, so that no load waits for a store whose place is not known yet. */
    for (size_t i = 0; i < run->count; i++) {
        const Digest digest = {before[i + 1].hash - before[i].hash,
                               before[i + 1].errors - before[i].errors,
                               before[i + 1].differences - before[i].differences};
        const Id group = run->groups ? run->groups[i] : EMPTY_ID;
        strata[i] = stratum_id(sample, group, kind_of(digest, run->starts[i + 1] - run->starts[i]));
        hashes[i] = hash_of(digest, sample->groups.items[group],
                            run->sentences ? &run->sentences[i] : nullptr);
        is_low[i] = hashes[i] <= sample->strata.items[strata[i]].ceiling;
    }
    size_t low_count = 0, high_count = 0;
    for (Id i = 0; i < run->count; i++) {
        sample->strata.items[strata[i]].weight += weight_of(run, i);
        lines[low_count] = high_lines[high_count] = i;
        low_count += is_low[i];
        high_count += !is_low[i];
    }
    for (size_t at = 0; at < high_count; at++) {
        const size_t i = high_lines[at];
        if (at + VOTES_AHEAD < high_count)
            votes_prefetch(&sample->votes, hashes[high_lines[at + VOTES_AHEAD]]);
        if (votes_cast(&sample->votes, hashes[i], weight_of(run, i)))
            append_line(sample, run, i, (Case){hashes[i], 0, strata[i]});
    }
    if (!sample->slots)
        index_cases(sample);
    for (size_t at = 0; at < low_count; at++)
        places[at] = sample->slots[home_of(sample, hashes[lines[at]])];
    for (size_t at = 0; at < low_count && sample->cases.count; at++)
        PREFETCH(&sample->cases.items[places[at] - (places[at] != 0)]);
    for (size_t at = 0; at < low_count; at++) {
        const size_t i = lines[at];
        const double weight = weight_of(run, i);
        if (places[at] && sample->cases.items[places[at] - 1].hash == hashes[i])
            sample->cases.items[places[at] - 1].weight += weight;
        else if (offer(sample, hashes[i], weight))
            append_line(sample, run, i, (Case){hashes[i], weight, strata[i]});
    }
    prune_if_full(sample);
}

void case_sample_add_stratum(CaseSample *sample, Stratum stratum) {
    const Id id = stratum_id(sample, stratum.group, stratum.kind);
    sample->strata.items[id].weight += stratum.weight;
    sample->strata.items[id].ceiling = MIN(sample->strata.items[id].ceiling, stratum.ceiling);
}

void case_sample_add_case(CaseSample *sample, const Vocabulary *vocabulary, CaseCopy copy) {
    update_hashes(&sample->labels, &vocabulary->labels);
    update_hashes(&sample->groups, &vocabulary->groups);
    Digest digest = {};
    for (size_t i = 0; i < copy.item_count; i++)
        digest_add(&digest, sample->labels.items, copy.items[i]);
    const uint32_t count = (uint32_t)copy.item_count;
    const Id stratum = stratum_id(sample, copy.group, kind_of(digest, count));
    const uint64_t hash = hash_of(digest, sample->groups.items[copy.group], &copy.sentence);
    const bool is_low = !copy.is_leader && hash <= sample->strata.items[stratum].ceiling;
    if (is_low           ? offer(sample, hash, copy.weight)
        : copy.is_leader ? votes_add_lead(&sample->votes, hash, copy.weight)
                         : votes_cast(&sample->votes, hash, copy.weight)) {
        append(sample, (Case){hash, is_low ? copy.weight : 0, stratum, 0, count, copy.sentence});
        for (size_t i = 0; i < count; i++)
            APPEND(sample->items) = copy.items[i];
    }
    prune_if_full(sample);
}

CaseCopy case_sample_copy(const CaseSample *sample, const Case *one) {
    const bool is_leader = one->weight == 0;
    return (CaseCopy){case_group(sample, one),
                      one->sentence,
                      case_items(sample, one),
                      one->item_count,
                      is_leader ? votes_lead(&sample->votes, one->hash) : one->weight,
                      is_leader};
}

void case_sample_merge(CaseSample *sample, const Vocabulary *vocabulary, const CaseSample *other,
                       const Id *groups, const Id *spellings) {
    for (size_t i = 0; i < other->strata.count; i++) {
        Stratum stratum = other->strata.items[i];
        stratum.group = groups[stratum.group];
        case_sample_add_stratum(sample, stratum);
    }
    votes_merge_sums(&sample->votes, &other->votes);
    LIST(Item) items = {};
    for (size_t i = 0; i < other->cases.count; i++) {
        CaseCopy copy = case_sample_copy(other, &other->cases.items[i]);
        for (items.count = 0; items.count < copy.item_count;) {
            const Item item = copy.items[items.count];
            APPEND(items) =
                (Item){spellings[item.truth], spellings[item.pred], spellings[item.versus]};
        }
        copy.group = groups[copy.group];
        copy.items = items.items;
        case_sample_add_case(sample, vocabulary, copy);
    }
    release(items.items);
}

/* Else they would be in the order of whichever line came first. */
static void sort_items(CaseSample *sample) {
    const size_t count = sample->items.count;
    Keyed *const order = allocate(count, sizeof *order);
    Id *const owners = allocate(count, sizeof *owners);
    uint32_t *const ends = allocate(sample->cases.count, sizeof *ends);
    Item *const items = allocate(count, sizeof *items);
    for (Id i = 0; i < sample->cases.count; i++) {
        const Case *const one = &sample->cases.items[i];
        for (size_t at = ends[i] = one->first_item; at < one->first_item + one->item_count; at++) {
            order[at] =
                (Keyed){hash_item(sample->labels.items, sample->items.items[at]), (double)at};
            owners[at] = i;
        }
    }
    sort_keyed(order, count);
    for (size_t i = 0; i < count; i++)
        items[ends[owners[(size_t)order[i].value]]++] = sample->items.items[(size_t)order[i].value];
    release(sample->items.items);
    sample->items.items = items;
    sample->items.capacity = count;
    release(order);
    release(owners);
    release(ends);
}

void case_sample_settle(CaseSample *sample) {
    if (!sample->strata.count)
        return;
    prune(sample);
    sort_items(sample);
    case_weights_set(sample);
    for (size_t i = 0; i < sample->strata.count; i++)
        sample->is_partial |= sample->strata.items[i].ceiling < UINT64_MAX;
}

void case_sample_free(CaseSample *sample) {
    release(sample->cases.items);
    release(sample->items.items);
    release(sample->strata.items);
    release(sample->slots);
    release(sample->labels.items);
    release(sample->groups.items);
    pairs_free(&sample->stratum_ids);
    votes_free(&sample->votes);
    *sample = (CaseSample){};
}
