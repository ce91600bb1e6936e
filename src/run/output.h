/* Output: where reports go. That is a descriptor, a device, or a file that each one replaces. */
#ifndef CMX_RUN_OUTPUT_H
#define CMX_RUN_OUTPUT_H

#include "run/config.h"
#include "run/file.h"

typedef struct {
    const char *name;
    FILE *stream;          /* null if each report replaces the file */
    bool escapes_controls; /* for a terminal, in a format that passes them on */
    Replacement replacement;
    Buffer buffer;
    Buffer last_header;
} Output;

/* Exits if the output or the state would overwrite an input, or the output cannot be written. */
void output_open(Output *output, const Config *config);
void output_close(Output *output);

/* Returns where to write one report, or null after a complaint. */
Buffer *output_begin(Output *output);

/* False after a complaint. */
bool output_end(Output *output);

/* How a report is to look here, now. */
Style output_style(Output *output, const Config *config);

#endif
