/* The table of ways in. Each is a shell command over the files that files.h lists. */
#ifndef CMX_LAWS_WAYS_H
#define CMX_LAWS_WAYS_H

#include "sample.h"

/* What becomes of the sample's rival. */
typedef enum { NO_RIVAL, PAIRED, UNPAIRED } Rivalry;

typedef struct {
    const char *name;
    const char *command; /* with the placeholders that ways.c lists */
    Trait needs[3], forbids[6];
    Trait excuses[4]; /* clean traits that this way makes awkward */
    Rivalry rivalry;
} Way;

extern const Way ways[];
extern const size_t way_count;

bool way_fits(const Way *way, const Sample *sample);
Text way_command(const Way *way, const Sample *sample);

#endif
