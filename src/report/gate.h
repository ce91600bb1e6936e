/* Gate: judges the conditions of --require, and says why they fail. */
#ifndef CMX_REPORT_GATE_H
#define CMX_REPORT_GATE_H

#include "metric/evaluation.h"
#include "metric/query.h"
#include "report/table.h"

typedef enum {
    FAILURE_VALUE,           /* it is out of bounds, or undefined */
    FAILURE_UNDEFINED_CLASS, /* which worst_ leaves out */
    FAILURE_UNDEFINED_GROUP, /* which a summary of the groups leaves out */
    FAILURE_UNSCORED,        /* records had a truth but no score, which fails every condition */
} FailureKind;

typedef struct {
    FailureKind kind;
    const Condition *condition; /* null for FAILURE_UNSCORED */
    const Result *result;
    size_t entry; /* of the undefined class */
    double miss;  /* how far the figure is from the bound; NaN if there was none to judge */
} Failure;

/* It borrows from the conditions and the evaluation. */
typedef struct {
    const Conditions *required;
    const Result *all;
    Requirement *requirements; /* one for each condition */
    LIST(Failure) failures;
} Gate;

Gate gate_judge(const Conditions *required, const Evaluation *evaluation);
void gate_free(Gate *gate);

enum { ALL_DIGITS = -1 };

/* These make messages, with figures of so many decimals. */
Text gate_explain(Arena *arena, const Failure *failure, int digits);
Text gate_explain_recovery(Arena *arena, const Gate *gate, const Condition *condition, int digits);

#endif
