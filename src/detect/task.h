/* The table of tasks: what the records of each hold, and which tasks may be counted together. */
#ifndef CMX_DETECT_TASK_H
#define CMX_DETECT_TASK_H

/* What a field is for. Class probabilities take ROLE_PROBS and the numbers after it. */
typedef enum {
    ROLE_TRUTH,
    ROLE_PRED, /* a label or a score, as the task says */
    ROLE_SCORE,
    ROLE_WEIGHT,
    ROLE_GROUP,
    ROLE_VERSUS,
    ROLE_TOP_SCORE,
    ROLE_ID, /* pairs a --truth file with its predictions */
    ROLE_PROBS,
} Role;

typedef enum {
    TASK_OPEN, /* labels, unless a fraction comes */
    TASK_LABELS,
    TASK_SCORES,
    TASK_BOTH, /* a label and a score */
    TASK_PROBS,
    TASK_TOP, /* a label and the confidence in it */
    TASK_RANKED,
    TASK_SETS,
    TASK_SET_SCORES, /* a set, and a score for each class */
    TASK_SPANS,
    TASK_STRICT_SPANS,
    TASK_COUNT
} TaskId;

/* What is right or wrong as a whole, and is resampled. */
typedef enum { CASE_LABEL, CASE_SET, CASE_SENTENCE } CaseKind;

typedef struct {
    const char *name;        /* in saved counts */
    const char *description; /* of a record, for messages */
    bool reads_label;        /* the prediction is a field of its own */
    bool is_provisional;     /* the labels may yet turn out to be scores */
    bool has_scores;
    bool scores_each_class; /* rather than only the positive one */
    bool needs_threshold;   /* to make predictions of the scores */
    bool has_confidence;    /* in the predicted label: the highest score, or the only one */
    bool has_ranks;         /* of the true class among the predicted ones */
    Role score_role;        /* of the first score */
    CaseKind cases;
} Task;

extern const Task TASKS[TASK_COUNT];

/* Whether a record has one score, which is for the positive class. */
static inline bool task_scores_positive(const Task *task) {
    return task->has_scores && !task->has_confidence && !task->scores_each_class;
}

/* The task of records of both, or TASK_COUNT if they cannot be counted together. */
TaskId task_join(TaskId a, TaskId b);

#endif
