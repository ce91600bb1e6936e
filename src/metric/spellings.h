/* Decides what the spellings of a tally mean: a class, a missing value, or a stray line. */
#ifndef CMX_METRIC_SPELLINGS_H
#define CMX_METRIC_SPELLINGS_H

#include "count/tally.h"
#include "metric/classes.h"
#include "metric/options.h"

/* Each array is indexed by the tally's spellings. */
typedef struct {
    const Tally *tally;
    Id *label, *truth_class, *pred_class;
} SpellingMap;

SpellingMap spellings_resolve(Classes *classes, const Tally *tally, const MetricOptions *options);
void spellings_free(SpellingMap *map);

/* How much of a cell of the tally is lines that are no records, for want of a score. */
double spellings_unscored(const Tally *tally, Cell cell);

#endif
