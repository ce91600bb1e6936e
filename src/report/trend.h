/* The trend: groups whose first key is a time, as a picture. */
#ifndef CMX_REPORT_TREND_H
#define CMX_REPORT_TREND_H

#include "report/view.h"

/* What is drawn: the first of --columns that judges the model, else the metric of --sort, else
 * the plainest that the input has. */
Query trend_query(const SectionBuilder *section);

/* Adds a table that is only a picture for each value of the other keys, all on one scale. */
void trend_add(SectionBuilder *section);

#endif
