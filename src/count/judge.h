/* The general rules for one row: what its fields say, and whether it is a record at all. */
#ifndef CMX_COUNT_JUDGE_H
#define CMX_COUNT_JUDGE_H

#include "count/intake.h"

typedef enum {
    VERDICT_RECORD, /* its entries in the batch are now set */
    VERDICT_ASIDE,  /* likewise, but missing or ignored */
    VERDICT_BAD,
    VERDICT_EMPTY,
    VERDICT_HEADER,
    VERDICT_FRACTION, /* the labels are scores after all */
    VERDICT_LIMIT,
} Verdict;

typedef struct {
    Verdict verdict;
    Fault fault;
    Source *source; /* that has the fault */
} Judgement;

Judgement judge_row(Intake *intake, size_t row);

static inline bool kind_has_pred(TaskId kind) {
    return kind != TASK_SCORES && kind != TASK_PROBS;
}

static inline size_t intake_score_count(const Intake *intake) {
    return intake->kind == TASK_PROBS ? intake->classes.count
                                      : intake->kind == TASK_SCORES || intake->kind == TASK_BOTH;
}

static inline size_t first_score_role(TaskId kind) {
    return kind == TASK_PROBS ? ROLE_PROBS : kind == TASK_BOTH ? ROLE_SCORE : ROLE_PRED;
}

static inline bool source_has(const Source *source, size_t role) {
    return source->rows.layout->picks.items[role].used;
}

/* Whether both files of --truth have a column of the same ids. */
static inline bool intake_has_ids(const Intake *intake) {
    const Pick *const ours = &intake->source.rows.layout->picks.items[ROLE_ID];
    const Pick *const theirs = &intake->truths->rows.layout->picks.items[ROLE_ID];
    return ours->used && text_equal_ignoring_case(ours->name, theirs->name);
}

/* Like 1,234, which is a thousand times more in some countries than in others. */
static inline bool has_doubtful_comma(Dialect dialect, Text raw) {
    while (raw.size && !is_digit(raw.bytes[raw.size - 1]))
        raw.size--;
    return raw.size > 4 && raw.bytes[raw.size - 4] == ',' && dialect.separator != ';' &&
           !(raw.bytes[raw.size - 5] == '0' &&
             (raw.size == 5 || !is_digit(raw.bytes[raw.size - 6])));
}

static inline bool is_weight(double weight) {
    return weight >= 0 && weight <= 1e100;
}

#endif
