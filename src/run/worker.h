/* Worker: one thread's way from blocks to a tally of its own: a decoder, the stages and a counter.
 */
#ifndef CMX_RUN_WORKER_H
#define CMX_RUN_WORKER_H

#include "count/counter.h"
#include "record/late.h"
#include "record/line_cache.h"
#include "record/pairing.h"
#include "record/spans.h"
#include "record/token_cache.h"

typedef struct {
    TallySetup setup;
    StageOptions stages;
    bool is_journaled;
    bool doubts_torn_line;
    bool stops_at_bad_line;
    bool awaits_keys; /* one that no line has had may come with a late truth */
} WorkerOptions;

/* It points into itself, so it never moves. */
typedef struct {
    const WorkerOptions *options;
    Decoder decoder;
    LineCache line_cache;
    TokenCache token_cache;
    StageContext context;
    Stage *stages;
    OpenSentence sentence;
    Counter counter;
    LineAccount account;
    uint64_t read_at;     /* when a stream last gave it lines, in Unix milliseconds; or 0 */
    Pairing *pairing;     /* that all the workers share, or null */
    Late *late;           /* where truths come late, and then there is no other worker; or null */
    Decoder *late_truths; /* where they come in a log of their own; or null */
} Worker;

Worker *worker_new(const WorkerOptions *options);
void worker_free(Worker *worker);

/* Reads by a new schema, which outlives its use. */
void worker_set_schema(Worker *worker, const Schema *schema);

/* Leaves it with no schema and no pairing. */
void worker_forget_reading(Worker *worker);

/* Makes it the one worker that reads the truths. The pairing outlives it. */
void worker_set_truth(Worker *worker, Pairing *pairing, const Schema *schema);

/* Reads late truths by a schema that outlives its use, or by null no longer. */
void worker_set_late_truths(Worker *worker, const Schema *schema, const char *name);

/* Gives a vocabulary that is still empty the same ids as another. */
void worker_adopt(Worker *worker, const Vocabulary *vocabulary);

/* Counts what is left of its block, or else a new one, until it has counted `records` in all.
 * `truths` is null without --truth. */
ReadOutcome worker_count_block(Worker *worker, BlockReader *reader, BlockReader *truths,
                               Patience patience, uint64_t records);

/* The same for late truths, from a reader that never waits. */
ReadOutcome worker_count_late_truths(Worker *worker, BlockReader *reader, uint64_t records);

/* Takes one more block of truths, ahead of any predictions. */
ReadOutcome worker_take_truths(Worker *worker, BlockReader *truths, Patience patience);

/* Ends the sentence that is open, as the end of an input does. */
void worker_end_sentence(Worker *worker);

/* Counts an overlong line. */
void worker_reject(Worker *worker, const char *file, uint64_t line);

/* Counts lines as ignored that were read, but never became rows. */
void worker_ignore(Worker *worker, size_t lines);

/* Only after this do the counter and the account know of every line. */
void worker_flush(Worker *worker);

/* As counter_detach. */
void worker_detach(Worker *worker, Tally *tally, Journal *journal);

/* Whether a limit or a bad line has stopped it. */
bool worker_is_halted(const Worker *worker);

#endif
