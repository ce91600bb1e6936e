/* Intake: counts rows into a tally. A batch goes column by column through caches of raw fields; a
 * row that they cannot answer goes through the general rules, which fill the caches. */
#ifndef CMX_COUNT_INTAKE_H
#define CMX_COUNT_INTAKE_H

#include "count/journal.h"
#include "record/source.h"

enum { MOST_COMPLAINTS = 5, LONGEST_EXCERPT = 200 };

typedef struct {
    const char *file;
    uint64_t line;
    Fault fault;
    char excerpt[LONGEST_EXCERPT];
    size_t size;
} Complaint;

typedef struct {
    TallySetup setup;
    Folding folding;
    Texts ignored;
    bool strict;
    bool journaled;      /* records go to the journal, and the tally only gives out ids */
    bool counts_records; /* `records` must leave out what the report will */
} Rules;

typedef struct {
    Id truths[MOST_ROWS], preds[MOST_ROWS], groups[MOST_ROWS], versus[MOST_ROWS];
    double weights[MOST_ROWS];
    LIST(double) scores;
    size_t score_stride;
} Batch;

typedef struct {
    const Rules *rules;
    Tally tally;
    Journal journal;
    Source source;
    Source *truths; /* `source`, or the --truth file */

    TaskId kind;
    TextCache labels, groups;
    LIST(Id) classes;      /* for --probs: the spelling of each column */
    Dictionary class_keys; /* and its folded label */
    Batch batch;
    Buffer scratch, folded;

    uint64_t records, bad, repeated_headers; /* since the start of the run */
    Complaint complaints[MOST_COMPLAINTS];   /* the first since they were last taken */
    size_t complaint_count;
    Limit limit;
} Intake;

void intake_init(Intake *intake, const Rules *rules);
void intake_free(Intake *intake);

/* Reads by a new layout, which must outlive its use. `truths` is NULL without --truth. */
void intake_set_layout(Intake *intake, const Layout *layout, Source *truths);

/* Hands over the tally and the journal, and goes on with empty ones. */
void intake_detach(Intake *intake, Tally *tally, Journal *journal);

/* Moves all that `other` has counted here. */
void intake_absorb(Intake *intake, Intake *other);

/* Counts up to `most` rows of the current batch, each `times` times. */
void intake_rows(Intake *intake, size_t most, double times);

/* The same for all of `text`, which is whole records. */
void intake_text(Intake *intake, Text text, double times);

void intake_reject(Intake *intake, const char *file, uint64_t line, Fault fault, Text excerpt);

/* Whether a limit or --strict has stopped it. */
bool intake_halted(const Intake *intake);

#endif
