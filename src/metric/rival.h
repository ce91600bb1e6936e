/* Evaluates the rival of an evaluation, and sets each result beside the rival's. */
#ifndef CMX_METRIC_RIVAL_H
#define CMX_METRIC_RIVAL_H

#include "metric/evaluation.h"
#include "metric/spellings.h"

/* An evaluation whose groups are still in the order of its tally. */
typedef struct {
    Evaluation *evaluation;
    SpellingMap map;
} Model;

/* The counts of the model of --versus. They borrow from `tally`; only rival_tally_free frees them.
 */
Tally rival_tally(const Tally *tally);
void rival_tally_free(Tally *rival);

/* The options under which the rival's labels mean what ours do. They last as long as our context.
 */
const MetricOptions *rival_options(ResultContext *context, const Tally *rival);

void rival_compare(const Model *ours, const Model *rival);

#endif
