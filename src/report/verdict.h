/* The verdict on a rival, in words: who is ahead, whether that is clear, and how it was tested. */
#ifndef CMX_REPORT_VERDICT_H
#define CMX_REPORT_VERDICT_H

#include "base/numeral.h"
#include "report/view.h"

/* What people know the rival by. */
const char *verdict_rival(SectionBuilder *section);

/* Like "p = 0.03" or "p < 0.001". */
Numeral verdict_p(double p);

/* Above a table: the rival, and how its records were paired. `subject` is a metric, or empty. */
Text verdict_caption(SectionBuilder *section, const char *subject);

/* A sentence about this comparison of the section's result. */
Text verdict_of(SectionBuilder *section, const Query *query, Comparison comparison);

#endif
