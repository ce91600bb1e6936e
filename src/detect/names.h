/* The column names that cmx knows. */
#ifndef CMX_DETECT_NAMES_H
#define CMX_DETECT_NAMES_H

#include "base/text.h"

typedef enum {
    MEANS_NOTHING,
    MEANS_TRUTH,
    MEANS_LABEL, /* the truth, unless a column says so more plainly */
    MEANS_PREDICTION,
    MEANS_SCORE,
    MEANS_CONFIDENCE, /* of the winning class, so never a score */
    MEANS_ID,
} Meaning;

Meaning name_meaning(Text name);

/* What a word within a name suggests, as in "predicted_sentiment": the truth, a label, a prediction
 * of either kind, or nothing. */
Meaning name_hint(Text name);

/* The meaning of a known word inside a longer name, such as "true_label_id". A word for the truth
 * or a prediction outranks "score", "label" and "class". */
Meaning name_within(Text name);

/* Like "id" and "PassengerId", but not "label_id". */
bool name_is_id(Text name);

/* Whether a name is also an everyday label, like "y" and "true", and so proves no header. */
bool name_is_everyday(Text name);

/* Whether a score column's name, such as "prob_fraud", is after the class `label`. */
bool name_is_after(Text name, Text label);

#endif
