/* Stages: the steps from batch to batch between a decoder and the counts. Each takes a batch, and
 * passes any number on to the next. */
#ifndef CMX_RECORD_STAGE_H
#define CMX_RECORD_STAGE_H

#include "record/decoder.h"

/* What a stage asks of whoever schedules the reading. */
typedef enum {
    NEEDS_LINES = 1,       /* every line for itself, so repeated ones cannot be counted in bulk */
    NEEDS_ORDER = 2,       /* the blocks one after another, so there is only one worker */
    NEEDS_SAME_BLOCKS = 4, /* for each worker on every run, since their order leaves a trace */
    NEEDS_SENTENCES = 8,   /* blocks that end where sentences do, or else order */
} StageNeed;

typedef struct Stage Stage;
struct Stage {
    void (*take)(Stage *stage, Batch batch);
    void (*close)(Stage *stage); /* frees what it holds besides itself; may be null */
    unsigned needs;
    Stage *next;
};

static inline void stage_pass(Stage *stage, Batch batch) {
    stage->take(stage, batch);
}

typedef struct Meeting Meeting;

typedef struct {
    Texts ignored;
    bool is_paced;    /* by a number of records, which should leave out what the report will */
    bool is_rival;    /* these are the lines of --against */
    Meeting *meeting; /* between them and ours, or null */
} StageOptions;

typedef struct Pairing Pairing;
typedef struct Late Late;
typedef struct OpenSentence OpenSentence;

/* What stages are made from. It outlives them, and they last while the schema and the ids do. */
typedef struct {
    const StageOptions *options;
    const Schema *schema;
    Vocabulary *vocabulary;
    Pairing *pairing; /* or null */
    Late *late;       /* or null */
    double threshold; /* of -t, or NaN */
    bool wants_quotes;
    OpenSentence *sentence;
    const Source *source;
    LineAccount *account; /* for lines that prove bad only in a stage */
} StageContext;

/* Puts the stages that are wanted in front of `last`, and returns the first. */
Stage *stages_open(const StageContext *context, Stage *last);
void stages_close(Stage *first, const Stage *last);
unsigned stages_needs(const Stage *first);

/* Each of these allocates its stage, or returns null if it is not wanted. */
Stage *pairing_open(const StageContext *context);
Stage *late_open(const StageContext *context);
Stage *screen_open(const StageContext *context);
Stage *likeliest_open(const StageContext *context);
Stage *ranked_open(const StageContext *context);
Stage *sets_open(const StageContext *context);
Stage *logits_open(const StageContext *context);
Stage *meeting_open(const StageContext *context);
Stage *spans_open(const StageContext *context);

#endif
