/* Findings: the few plain sentences that a reviewer would say first. */
#ifndef CMX_REPORT_FINDINGS_H
#define CMX_REPORT_FINDINGS_H

#include "report/view.h"

enum { MOST_FINDINGS = 3 };

/* Returns how many it wrote, the gravest first. */
size_t findings_collect(SectionBuilder *section, Text findings[MOST_FINDINGS]);

#endif
