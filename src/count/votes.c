#include "count/votes.h"

#include "base/alloc.h"
#include "base/wide.h"

#include <math.h>
#include <string.h>

/* A record with WINNING_SHARE of a poll, among many others, agrees with AGREEMENT of its weight in
 * every bit. One with half or less does so about once in 2^POLL_BITS polls. */
constexpr double WINNING_SHARE = (double)0.6;
constexpr double AGREEMENT = (double)0.8;

/* A winner leads by far more than this share, so most leaders need never be named. */
constexpr double NAMED_LEAD = 1.0 / 32;

/* Lighter records are sampled well enough. */
constexpr double LIGHTEST_WINNER = 8;

static Poll *poll_at(Votes *votes, size_t poll) {
    if (RARELY(!votes->polls))
        votes->polls = allocate(POLLS, sizeof *votes->polls);
    return &votes->polls[poll];
}

/* Who leads is a toss-up, so no branch depends on it. */
ALWAYS_INLINE bool add_lead(Poll *poll, uint64_t hash, double weight) {
    static const double SIGNS[] = {-1, 1};
    const double lead = poll->lead + SIGNS[poll->leader == hash] * weight;
    const bool takes_over = lead < 0;
    poll->leader ^= (poll->leader ^ hash) & -(uint64_t)takes_over;
    poll->lead = fabs(lead);
    poll->is_named &= lead > 0;
    const bool is_new = (poll->leader == hash) & !poll->is_named & (poll->lead > 1) &
                        (poll->lead > NAMED_LEAD * poll->sums.weight);
    poll->is_named |= is_new;
    return is_new;
}

#define FOUR_BITS(n) {(n) & 1, (n) >> 1 & 1, (n) >> 2 & 1, (n) >> 3}
#define FOUR_ROWS(n) FOUR_BITS(n), FOUR_BITS((n) + 1), FOUR_BITS((n) + 2), FOUR_BITS((n) + 3)

ALWAYS_INLINE void cast_in(Poll *poll, uint64_t hash, double weight, bool *is_new) {
    static const double BITS[16][4] = {FOUR_ROWS(0), FOUR_ROWS(4), FOUR_ROWS(8), FOUR_ROWS(12)};
    poll->sums.weight += weight;
    UNROLL for (size_t bit = 0; bit < POLL_BITS; bit += 4) {
        const double *const bits = BITS[hash / POLLS >> bit & 15];
        double *const ones = poll->sums.ones + bit;
        const double sums[] = {ones[0] + bits[0] * weight, ones[1] + bits[1] * weight,
                               ones[2] + bits[2] * weight, ones[3] + bits[3] * weight};
        memcpy(ones, sums, sizeof sums);
    }
    *is_new = add_lead(poll, hash, weight);
}

BUILD_TWICE(cast, cast_in, (Poll * poll, uint64_t hash, double weight, bool *is_new),
            (poll, hash, weight, is_new))

bool votes_cast(Votes *votes, uint64_t hash, double weight) {
    bool is_new;
    cast(poll_at(votes, poll_of(hash)), hash, weight, &is_new);
    return is_new;
}

void votes_add_sums(Votes *votes, size_t poll, const PollSums *sums) {
    PollSums *const to = &poll_at(votes, poll)->sums;
    to->weight += sums->weight;
    for (size_t bit = 0; bit < POLL_BITS; bit++)
        to->ones[bit] += sums->ones[bit];
}

void votes_merge_sums(Votes *votes, const Votes *other) {
    for (size_t poll = 0; other->polls && poll < POLLS; poll++)
        votes_add_sums(votes, poll, &other->polls[poll].sums);
}

/* A lead that was named once stays so, or small shards could not add up to a winner. */
bool votes_add_lead(Votes *votes, uint64_t hash, double lead) {
    Poll *const poll = poll_at(votes, poll_of(hash));
    const bool was_named = votes_lead(votes, hash) > 0;
    add_lead(poll, hash, lead);
    const bool leads = poll->leader == hash && poll->lead > 0;
    poll->is_named |= leads;
    return leads && !was_named;
}

double votes_lead(const Votes *votes, uint64_t hash) {
    const Poll *const poll = votes->polls ? &votes->polls[poll_of(hash)] : nullptr;
    return poll && poll->leader == hash && poll->is_named ? poll->lead : 0;
}

/* The others agree with it in half of their bits, on average. */
double votes_won(const Votes *votes, uint64_t hash) {
    if (votes_lead(votes, hash) == 0)
        return 0;
    const PollSums *const sums = &votes->polls[poll_of(hash)].sums;
    double total = 0;
    for (size_t bit = 0; bit < POLL_BITS; bit++) {
        const double agreeing =
            hash / POLLS >> bit & 1 ? sums->ones[bit] : sums->weight - sums->ones[bit];
        if (agreeing < AGREEMENT * sums->weight)
            return 0;
        total += agreeing;
    }
    const double weight = round(2 * total / POLL_BITS - sums->weight);
    return weight < LIGHTEST_WINNER ? 0 : weight;
}

bool votes_would_win(const Votes *votes, uint64_t hash, double weight) {
    const double others = votes->polls ? votes->polls[poll_of(hash)].sums.weight : 0;
    return weight >= LIGHTEST_WINNER && weight >= WINNING_SHARE * (weight + others);
}

double votes_weight(const Votes *votes) {
    double weight = 0;
    for (size_t poll = 0; votes->polls && poll < POLLS; poll++)
        weight += votes->polls[poll].sums.weight;
    return weight;
}

void votes_free(Votes *votes) {
    release(votes->polls);
    *votes = (Votes){};
}
