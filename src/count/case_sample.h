/* CaseSample: the distinct sets or sentences that the bootstrap draws from, with their weights.
 *
 * All are kept while they fit. Beyond that each stratum, which is a group and a rough size and
 * number of errors, keeps those of lowest hash. The rest vote, which finds those that repeat
 * heavily, and together the two kinds share the weight of the whole stratum. The hash is of the
 * content, so order, threads and shards change nothing. A zeroed one is empty. */
#ifndef CMX_COUNT_CASE_SAMPLE_H
#define CMX_COUNT_CASE_SAMPLE_H

#include "base/pairs.h"
#include "count/votes.h"
#include "record/batch.h"

/* A label of a set, or a stretch of a sentence: its spelling on each side, or EMPTY_ID. */
typedef struct {
    Id truth, pred, versus;
} Item;

typedef struct {
    uint64_t hash;
    double weight; /* of its own lines, or 0 if it is here as the leader of a poll */
    Id stratum;
    uint32_t first_item, item_count;
    Sentence sentence; /* zeros for a set */
    double stands_for; /* once settled; those of a group add up to all of it */
} Case;

typedef struct {
    Id group;
    unsigned kind;
    uint64_t ceiling; /* no case with a higher hash is kept */
    double weight;    /* of all its lines */
    double kept;      /* of those in the sample, once settled */
} Stratum;

enum { STRATUM_KINDS = 256 };

/* Of the texts of a dictionary, by id. */
typedef LIST(uint64_t) Hashes;

typedef struct {
    LIST(Case) cases; /* once settled, these and the items of each are in order of hash */
    LIST(Item) items;
    LIST(Stratum) strata;
    bool is_partial; /* some cases were let go */
    Votes votes;     /* of those */

    Pairs stratum_ids; /* of a group and a kind */
    Id *slots;         /* one more than the place of a case, or 0 */
    size_t slot_count;
    size_t cost, pruned_cost; /* roughly in items: now, and after cases were last let go */
    Hashes labels, groups;
} CaseSample;

/* Cases as they are counted. Line i has the items from `starts[i]` up to `starts[i + 1]`. */
enum { CASES_AT_ONCE = 640 };
typedef struct {
    size_t count;
    const uint32_t *starts;
    const Id *truths, *preds, *versus; /* the last is null for no rival */
    const Id *groups;                  /* null for none */
    const Sentence *sentences;         /* null for sets */
    const double *weights;             /* null for ones */
} CaseRun;

void case_sample_add(CaseSample *sample, const Vocabulary *vocabulary, const CaseRun *run);

/* A case as one sample hands it to another. */
typedef struct {
    Id group;
    Sentence sentence;
    const Item *items;
    size_t item_count;
    double weight; /* for a leader, its lead */
    bool is_leader;
} CaseCopy;

/* With votes_add_sums, these two put a sample together from the parts of others, in any order. A
 * case then adds nothing to the weight of its stratum. */
void case_sample_add_stratum(CaseSample *sample, Stratum stratum);
void case_sample_add_case(CaseSample *sample, const Vocabulary *vocabulary, CaseCopy copy);

/* Of a settled sample. Its items are borrowed. */
CaseCopy case_sample_copy(const CaseSample *sample, const Case *one);

/* `groups` and `spellings` map the ids of `other` to those of `vocabulary`. */
void case_sample_merge(CaseSample *sample, const Vocabulary *vocabulary, const CaseSample *other,
                       const Id *groups, const Id *spellings);

void case_sample_settle(CaseSample *sample);
void case_sample_free(CaseSample *sample);

static inline const Item *case_items(const CaseSample *sample, const Case *one) {
    return sample->items.items + one->first_item;
}

static inline Id case_group(const CaseSample *sample, const Case *one) {
    return sample->strata.items[one->stratum].group;
}

#endif
