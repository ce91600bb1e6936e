/* The first line of a report for people: what was read, and how. */
#ifndef CMX_REPORT_TITLE_H
#define CMX_REPORT_TITLE_H

#include "report/view.h"

Text title_of(SectionBuilder *section);

#endif
