/* Findings: the few plain sentences that a reviewer would say first. */
#ifndef CMX_REPORT_FINDINGS_H
#define CMX_REPORT_FINDINGS_H

#include "report/view.h"

enum { MOST_FINDINGS = 3 };

/* Returns how many it wrote, the gravest first. */
size_t find_findings(Draft *draft, Text findings[MOST_FINDINGS]);

#endif
