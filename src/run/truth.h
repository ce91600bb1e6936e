/* What --truth adds to a run: the options that each file is read by, and the pairing of the two. */
#ifndef CMX_RUN_TRUTH_H
#define CMX_RUN_TRUTH_H

#include "run/pool.h"

SchemaOptions truth_options(const Config *config, Part part);

/* Chooses the ids of two settled inputs, or exits. The first time, it gives the pool its pairing.
 */
void truth_pair_with(WorkerPool *pool, Input *truth, Input *predictions);

#endif
