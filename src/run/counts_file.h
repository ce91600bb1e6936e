/* Reads saved counts from files: those of --merge, --against and --state. */
#ifndef CMX_RUN_COUNTS_FILE_H
#define CMX_RUN_COUNTS_FILE_H

#include "count/saved.h"
#include "run/config.h"

/* Adds a file's counts, or exits with the line that is wrong. */
void counts_read(Loader *loader, BlockReader *reader, const char *name, const Config *config);
void counts_read_file(Loader *loader, int descriptor, const char *name, const Config *config);

/* Applies -l or -s to counts that were read, or exits. */
void counts_vouch(Tally *tally, const Config *config);

/* Settles counts that are to be reported on. False after a complaint, which starts with `name`
 * unless that is empty. */
bool counts_check_last(Loader *loader, const Config *config, const char *name);

#endif
