/* Decoder: turns the rows of one input into batches. It decodes a run of rows column by column,
 * through caches of raw fields. A row that those cannot answer goes to the rules in judge.c, which
 * alone decide what a line is, and which fill the caches. The run is then served a fate at a time.
 */
#ifndef CMX_RECORD_DECODER_H
#define CMX_RECORD_DECODER_H

#include "detect/rewriting.h"
#include "detect/schema.h"
#include "record/account.h"
#include "record/grouper.h"

typedef struct {
    const Schema *schema;
    Vocabulary *vocabulary;
    LineAccount *account;
    bool doubts_torn_line; /* a last line with no newline may have been cut short */
    Source source;

    bool met_fraction;        /* so the predictions of an open task are read as scores */
    TextCache labels, groups; /* from raw fields to ids */
    TextCache replies;        /* the same for some short replies, which a truth must not share */
    Rewriter rewriter;
    LIST(Id) classes; /* the spelling of each column of --probs */
    Buffer scratch;
    Grouper grouper;
    uint64_t records; /* that were consumed under this schema, for @line */

    /* The run. Its rows from `served` on are still the first rows of the source. */
    Batch run;
    size_t served;
    bool is_uniform; /* all are records, and `fates` is not set */
    Fate fates[MOST_ROWS];
    Fault faults[MOST_ROWS];
    Id ids[IDS_COUNT][MOST_ROWS];
    double weights[MOST_ROWS];
    LIST(double) scores;
    double rival_scores[MOST_ROWS];
} Decoder;

/* A decoder starts zeroed, but for its vocabulary, account and doubt. The schema outlives its use.
 */
void decoder_set_schema(Decoder *decoder, const Schema *schema);
void decoder_free(Decoder *decoder);

/* Drops every id that it knows, for a vocabulary that has started afresh. */
void decoder_forget(Decoder *decoder);

/* Makes sure that there are rows. False at the end of the source's text. */
static inline bool decoder_has_rows(Decoder *decoder) {
    return decoder->schema && rows_fill(&decoder->source.rows);
}

/* The next lines that share a fate: at least one, and at most `most`. */
Batch decoder_peek(Decoder *decoder, size_t most);

/* Moves past the first `count` of them, and accounts for them. */
void decoder_consume(Decoder *decoder, size_t count);

/* The role that a field of ids is read from, if the run has that field. */
extern const Role DECODED_ROLES[IDS_RANK];

/* Whether the batches of a schema have these ids, under this task. */
bool decoder_gives_ids(const Schema *schema, TaskId task, IdField field);

static inline Role decoder_score_role(const Decoder *decoder) {
    return TASKS[decoder->met_fraction ? TASK_SCORES : decoder->schema->task].score_role;
}

#endif
