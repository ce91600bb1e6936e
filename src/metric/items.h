/* Items: the labels of sets and the spans of sentences, gathered into results. */
#ifndef CMX_METRIC_ITEMS_H
#define CMX_METRIC_ITEMS_H

#include "metric/evaluation.h"
#include "metric/spellings.h"

/* Opens the result of all records, or those of the groups, and fills their entries and matrices. */
void items_gather(Evaluation *evaluation, const SpellingMap *map, bool by_group);

#endif
