/* Gathers the cells and scores of a tally into the results of a study. */
#ifndef CMX_METRIC_GATHER_H
#define CMX_METRIC_GATHER_H

#include "metric/study.h"

/* Makes `all`, and `groups` in the tally's order. Scores are not yet split at a threshold. */
void gather_results(Study *study);

#endif
