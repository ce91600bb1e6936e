/* Confidence: ranks right predictions above wrong ones by how sure the model was, and finds where
 * it should abstain. */
#ifndef CMX_METRIC_CONFIDENCE_H
#define CMX_METRIC_CONFIDENCE_H

#include "metric/evaluation.h"
#include "metric/spellings.h"

/* For an evaluation whose results are counted, and whose groups still go by their ids. */
void confidence_gather(Evaluation *evaluation, const SpellingMap *map);

#endif
