/* Votes: finds the records that repeat heavily among those that a sample lets go. A sample that is
 * chosen by hash misses them as often as any other, though a few may be most of the input.
 *
 * A record's hash picks one of POLLS. There a majority vote (Boyer and Moore) keeps a leader, which
 * is the record with most of the poll's weight if there is one, and otherwise depends on the order.
 * So a leader wins only if sums that depend on no order bear it out: those of the weight that had
 * each of POLL_BITS more bits set. Its owner keeps what a leader's hash stands for.
 * A zeroed one is empty. */
#ifndef CMX_COUNT_VOTES_H
#define CMX_COUNT_VOTES_H

#include "base/compiler.h"

#include <stddef.h>
#include <stdint.h>

enum { POLLS = 4096, POLL_BITS = 16 };

typedef struct {
    double weight, ones[POLL_BITS];
} PollSums;

typedef struct {
    PollSums sums;
    uint64_t leader;
    double lead;
    bool is_named; /* the owner was told to keep this leader */
} Poll;

typedef struct {
    Poll *polls; /* null until the first vote */
} Votes;

static inline size_t poll_of(uint64_t hash) {
    return hash % POLLS;
}

/* Best called so many votes before. */
enum { VOTES_AHEAD = 8 };
ALWAYS_INLINE void votes_prefetch(const Votes *votes, uint64_t hash) {
    if (!votes->polls)
        return;
    const char *const poll = (const char *)&votes->polls[poll_of(hash)];
    PREFETCH(poll);
    PREFETCH(poll + sizeof(Poll) / 2);
    PREFETCH(poll + sizeof(Poll) - 1);
}

/* True if the owner must now keep this record, in place of any other of its poll. */
bool votes_cast(Votes *votes, uint64_t hash, double weight);

/* These put votes together from the parts of others, in any order: the sums, and the leads of their
 * named leaders. The last answers as votes_cast does. */
void votes_add_sums(Votes *votes, size_t poll, const PollSums *sums);
void votes_merge_sums(Votes *votes, const Votes *other);
bool votes_add_lead(Votes *votes, uint64_t hash, double lead);

/* 0 unless it is the named leader of its poll. */
double votes_lead(const Votes *votes, uint64_t hash);

/* About the weight of a record that has won its poll, and otherwise 0. */
double votes_won(const Votes *votes, uint64_t hash);

/* Whether a record that was kept would have won had it been let go. It then stands for itself
 * alone, since those like it are found. */
bool votes_would_win(const Votes *votes, uint64_t hash, double weight);

double votes_weight(const Votes *votes);
void votes_free(Votes *votes);

#endif
