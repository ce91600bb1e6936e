/* Partial records: what one file says of a record, packed so that it can wait, and the Assembly in
 * which two of them become a line of a batch. */
#ifndef CMX_RECORD_PARTIAL_H
#define CMX_RECORD_PARTIAL_H

#include "record/group_name.h"
#include "record/list_column.h"
#include "record/stage.h"

/* The low bits of a kind are the fate, and the others say which fields the bytes hold, in this
 * order. There is a bit for each IdField that is decoded; scores take whatever bytes are left.
 * Fields that are lists go before the others, each as a length and its ids. */
enum {
    PARTIAL_FATE = 3,
    PARTIAL_TRUTH = 4,
    PARTIAL_PRED = PARTIAL_TRUTH << IDS_PRED,
    PARTIAL_GROUP = PARTIAL_TRUTH << IDS_GROUP,
    PARTIAL_VERSUS = PARTIAL_TRUTH << IDS_VERSUS,
    PARTIAL_WEIGHT = PARTIAL_TRUTH << IDS_RANK,
    PARTIAL_SCORES = PARTIAL_WEIGHT << 1,
};

typedef struct {
    uint8_t kind;
    const char *bytes; /* null for one that never came: each field or list is one EMPTY_ID */
} Partial;

/* Whether such a line stands for a record, and so has a partner. */
static inline bool fate_has_partner(Fate fate) {
    return fate <= FATE_UNWANTED;
}

/* A bad line has been complained of, so it stays bad. */
static inline Fate fate_of_pair(Fate a, Fate b) {
    return a == FATE_BAD || b == FATE_BAD ? FATE_BAD : MAX(a, b);
}

uint8_t partial_kind(const Batch *batch);
uint8_t partial_kind_of_schema(const Schema *schema);

/* The bits of the fields that are lists. */
uint8_t partial_lists(const Batch *batch);
uint8_t partial_lists_of_schema(const Schema *schema);

/* It is the same for every line of a batch that has no lists. */
size_t partial_size(const Batch *batch, size_t line);
void partial_pack(const Batch *batch, size_t line, char *bytes);

/* EMPTY_ID if it has none. */
Id partial_group(Partial partial, uint8_t listed);

/* Gives the labels and the group in packed bytes the ids that they have, or get, in `to`. */
void partial_translate(uint8_t kind, uint8_t listed, char *bytes, const Vocabulary *from,
                       Vocabulary *to);

typedef struct {
    Stage *next;
    Id *classes; /* these two as in the predictions' batches */
    size_t score_count;
    bool has_versus; /* so scores are followed by a rival's, unless it has a label */
    uint8_t listed;  /* as partial_lists says */

    uint8_t kind;
    size_t count;
    Id ids[IDS_RANK][MOST_ROWS];
    ListColumn lists[IDS_RANK];
    double weights[MOST_ROWS], rival_scores[MOST_ROWS];
    LIST(double) scores;
    Text id_texts[MOST_ROWS];

    GroupUnion union_of_groups; /* for when both files have keys */
    Id united_groups[MOST_ROWS];
} Assembly;

/* For the predictions of the context's schema. It starts zeroed, and `next` and `listed` are left.
 */
void assembly_init(Assembly *assembly, const StageContext *context);
void assembly_free(Assembly *assembly);

/* Whether the scores of this kind are followed by a rival's. */
static inline bool assembly_has_rival_scores(const Assembly *assembly, uint8_t kind) {
    return assembly->has_versus && !(kind & PARTIAL_VERSUS);
}

/* Unpacks into a line of its arrays. Lists need every line before it to have been set. */
void assembly_set(Assembly *assembly, size_t line, Partial partial);

/* The fields of this kind, from the first line. */
Batch assembly_batch(const Assembly *assembly, uint8_t kind, size_t count);

/* Adds a record, and may pass the earlier ones on. The id must last until it is flushed. */
void assembly_add(Assembly *assembly, Partial a, Partial b, Text id);
void assembly_flush(Assembly *assembly);

/* Gives predictions the fields of the truths in the same lines. */
Batch partial_unite(Assembly *assembly, Batch predictions, const Batch *truths);

#endif
