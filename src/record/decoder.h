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
#include "record/list_reader.h"

/* In the `ids` of a field that gives lists, for one that is settled and not missing. */
enum { SOME_LIST = EMPTY_ID + 1 };

typedef struct {
    const Schema *schema;
    Vocabulary *vocabulary;
    LineAccount *account;
    bool doubts_torn_line; /* a last line with no newline may have been cut short */
    Source source;

    bool met_fraction;        /* so the predictions of an open task are read as scores */
    TextCache labels, groups; /* from raw fields to ids */
    TextCache replies;        /* the same for some short replies, which a truth must not share */
    TextCache singles;        /* and for lists of one label */
    Rewriter rewriter;
    LIST(Id) classes; /* the spelling of each of the schema's */
    Buffer scratch;
    Grouper grouper;
    uint64_t records; /* that were consumed under this schema, for @line */

    ListReader readers[IDS_RANK]; /* those that are in use have a memory */
    ListMemory memories[FORM_COLUMNS + 1];
    ParsedList list; /* the last that was judged, with its ids, and those of its pieces */
    LIST(Id) items, taught;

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

/* Whether the batches of a schema have this field under this task, as ids or as lists. */
bool decoder_gives_ids(const Schema *schema, TaskId task, IdField field);

/* Whether it comes as lists. Where the task has room for one label only, it never does. */
bool decoder_gives_lists(const Schema *schema, IdField field);

static inline Form decoder_form(const Schema *schema, size_t role) {
    return role < COUNT_OF(schema->label_fields) ? schema->label_fields[role].form : FORM_LABEL;
}

/* Whether one field holds the scores of all classes. */
static inline bool decoder_lists_scores(const Decoder *decoder) {
    return decoder_form(decoder->schema, ROLE_PRED) == FORM_SCORES;
}

/* A record has something in the columns beside its two sets, so an empty row is a spacer. */
static inline bool decoder_doubts_empty_rows(const Decoder *decoder) {
    return decoder->schema->layout.width > 2 && !decoder->schema->layout.syntax->has_keys;
}

/* Whether the run has a field, and so an entry in `ids` for each row that is not settled. */
static inline bool decoder_reads(const Decoder *decoder, IdField field) {
    return decoder->run.ids[field] || decoder->run.lists[field].starts;
}

static inline Role decoder_score_role(const Decoder *decoder) {
    return TASKS[decoder->met_fraction ? TASK_SCORES : decoder->schema->task].score_role;
}

#endif
