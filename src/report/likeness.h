/* What labels that were read one to a record look like: the tags of spans, or sets of labels. */
#ifndef CMX_REPORT_LIKENESS_H
#define CMX_REPORT_LIKENESS_H

#include "metric/result.h"

/* A truth that shows the labels to be tags, such as B-PER, or null. */
const Label *likeness_of_tags(const Result *all);

typedef struct {
    const Label *example; /* or null */
    char separator;
} JoinedLabels;

JoinedLabels likeness_of_sets(const Result *all);

#endif
