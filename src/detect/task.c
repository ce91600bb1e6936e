#include "detect/task.h"

const Task TASKS[] = {
    [TASK_OPEN] = {"open", "labels", .reads_label = true, .is_provisional = true},
    [TASK_LABELS] = {"labels", "labels", .reads_label = true},
    [TASK_SCORES] = {"scores", "scores", .has_scores = true, .needs_threshold = true,
                     .score_role = ROLE_PRED},
    [TASK_BOTH] = {"both", "labels with scores", .reads_label = true, .has_scores = true,
                   .score_role = ROLE_SCORE},
    [TASK_PROBS] = {"probs", "class probabilities", .has_scores = true, .scores_each_class = true,
                    .has_confidence = true, .score_role = ROLE_PROBS, .has_ranks = true},
    [TASK_TOP] = {"top", "labels with --top-score", .reads_label = true, .has_scores = true,
                  .has_confidence = true, .score_role = ROLE_TOP_SCORE},
    [TASK_RANKED] = {"ranked", "ranked labels", .reads_label = true, .has_ranks = true},
    [TASK_SETS] = {"sets", "sets of labels", .reads_label = true, .cases = CASE_SET},
    [TASK_SET_SCORES] = {"set-scores", "sets with scores", .has_scores = true,
                         .scores_each_class = true, .score_role = ROLE_PROBS, .cases = CASE_SET},
    [TASK_SPANS] = {"spans", "spans", .reads_label = true, .cases = CASE_SENTENCE},
    [TASK_STRICT_SPANS] = {"strict-spans", "strict spans", .reads_label = true,
                           .cases = CASE_SENTENCE},
};

TaskId task_join(TaskId a, TaskId b) {
    const TaskId other = a == TASK_OPEN ? b : a;
    const bool open =
        (a == TASK_OPEN || b == TASK_OPEN) && (other == TASK_LABELS || other == TASK_SCORES);
    return a == b || open ? other : TASK_COUNT;
}
