/* Gate: judges the conditions of --require. */
#ifndef CMX_REPORT_GATE_H
#define CMX_REPORT_GATE_H

#include "metric/evaluation.h"
#include "metric/query.h"

/* If `aloud`, says what failed. */
bool gate_passes(const Conditions *required, const Evaluation *evaluation, bool aloud);

#endif
