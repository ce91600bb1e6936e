/* Input: one file or stream of records, from opening it to knowing its layout. */
#ifndef CMX_RUN_INPUT_H
#define CMX_RUN_INPUT_H

#include "run/config.h"

/* A first line that was counted before any other came, and how it was read. */
typedef struct {
    Buffer text;
    Dialect dialect;
    size_t width;
    bool is_waiting, was_misread;
} LoneLine;

typedef struct {
    const char *name;
    size_t number; /* among the inputs */
    SchemaOptions request;
    BlockReader reader;
    Block opening;
    Layout *layout; /* NULL until it is known; whoever reads by it takes it over */
    bool is_settled;
    LoneLine lone;
} Input;

void input_open(Input *input, const Config *config, const char *path, Part part);
void input_close(Input *input);

/* Reads `lines` opening lines and decides the layout, or exits with why it cannot. When the wait
 * ends first, it makes do with those that came if `hurry` is set. It is ready with no layout if
 * the opening block is an overlong line. */
ReadOutcome input_settle(Input *input, size_t lines, Patience patience, bool hurry);

void layout_discard(Layout *layout);

#endif
