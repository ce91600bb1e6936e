/* Decides which class is the positive one. */
#ifndef CMX_METRIC_POSITIVE_H
#define CMX_METRIC_POSITIVE_H

#include "base/label.h"

/* Either may be a label that has not come yet. */
typedef struct {
    Text positive; /* empty if there is no telling */
    Text negative; /* empty if there is no single one */
    bool names_conflict;
} BinaryClasses;

/* `chosen` is -P's, or empty. */
BinaryClasses positive_choose(const Texts *labels, Text chosen, const Texts *score_names,
                              Folding folding);

#endif
