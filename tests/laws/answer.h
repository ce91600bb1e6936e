/* The known answer, worked out from the records and never from their text. */
#ifndef CMX_LAWS_ANSWER_H
#define CMX_LAWS_ANSWER_H

#include "sample.h"

typedef struct {
    double records, missing, bad, ignored, classes, accuracy, roc_auc;
    double top_two, hamming_loss, samples_f1, micro_f1, macro_f1;
    double cells[MAX_CLASSES][MAX_CLASSES + 1]; /* by truth and prediction; the last is (none) */
} Figures;

typedef struct {
    Figures pooled, groups[GROUP_COUNT], rival;
    double only_first; /* the weight of the records that only the rival got wrong */
} Answer;

Answer answer_of(const Sample *sample);

#endif
