/* Saved counts in files: those given to --merge, and the one that --state keeps. */
#ifndef CMX_RUN_STATE_H
#define CMX_RUN_STATE_H

#include "count/saved.h"
#include "run/reporter.h"

/* Adds a file's counts, or exits with the line that is wrong. */
void counts_load(Loader *loader, int descriptor, const char *name, size_t max_memory);

typedef struct {
    const char *path; /* NULL without --state */
    FILE *locked;     /* the file that is there now */
} State;

/* Makes the file if need be, locks it and loads it, or exits. */
void state_open(State *state, const char *path, Loader *loader, size_t max_memory);

/* False after a complaint; the file then still holds the last save. */
bool state_save(State *state, const Tally *tally);
void state_close(State *state);

void state_load(State *state, const Config *config, Loader *loader);

/* Reports, and saves the state. */
void state_report(State *state, Reporter *reporter, Tally *tally, Occasion occasion,
                  uint64_t records);

#endif
