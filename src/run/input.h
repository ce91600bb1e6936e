/* Input: one file or stream of records, from opening it to knowing its schema. */
#ifndef CMX_RUN_INPUT_H
#define CMX_RUN_INPUT_H

#include "run/config.h"

typedef struct {
    const char *name, *model; /* as in a Source */
    size_t number;            /* among the inputs */
    SchemaOptions options;
    BlockReader reader;
    Block opening;
    Schema *schema;         /* null until it is settled; whoever reads by it takes it over */
    uint64_t comment_lines; /* that were skipped before it was */
    uint64_t prose_lines;   /* likewise, and yet to be counted as ignored */
    size_t recalled;        /* its first bytes, which show how it is read but are counted already */
    bool lacks_its_truths;  /* so it is settled only if nothing about it depends on them */
    bool is_paced;          /* reports go by its records */
    bool said_waiting, said_unclear;
} Input;

/* What the converters are told of the options. */
Reading input_reading(const SchemaOptions *options);

/* Takes over the descriptor. */
void input_open(Input *input, const Config *config, const char *path, int descriptor,
                SchemaOptions options);
void input_close(Input *input);

/* Those of the recalled bytes that the reader still holds. */
static inline size_t input_recalled_left(const Input *input) {
    return input->recalled - (size_t)MIN(input->recalled, input->reader.offset);
}

/* Waits for the first line. If that is overlong it is gone, and `opening` says so. */
bool input_holds_counts(Input *input);

/* Reads `lines` opening lines and settles the schema, or exits with why it cannot. When the wait
 * ends first and `hurry` is set, it makes do with those that came if they are evidence enough. It
 * is ready with no schema if the opening block is an overlong line. */
ReadOutcome input_settle(Input *input, size_t lines, Patience patience, bool hurry);

#endif
