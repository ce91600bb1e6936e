/* Gathers the cells, scores and examples of a tally into results. */
#ifndef CMX_METRIC_GATHER_H
#define CMX_METRIC_GATHER_H

#include "metric/evaluation.h"
#include "metric/spellings.h"

/* Scores are not yet split at a threshold. */
void gather_all(Evaluation *evaluation, const SpellingMap *map);

/* In the tally's order. Their rankings are read at the threshold of `all`. */
void gather_groups(Evaluation *evaluation, const SpellingMap *map);

/* Gives each example to the results that it is in, once they are split. */
void gather_examples(Evaluation *evaluation, const SpellingMap *map);

#endif
