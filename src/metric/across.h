/* What the groups say together: which of them is worse than the rest. Their summaries are queries.
 */
#ifndef CMX_METRIC_ACROSS_H
#define CMX_METRIC_ACROSS_H

#include "metric/result.h"

typedef struct {
    const Result *group; /* or null */
    double accuracy, rest_accuracy;
    double p; /* allowing for the number of groups */
} WeakGroup;

/* The group whose accuracy is most clearly below that of the others together, if that is more than
 * chance at the confidence in force. The tokens of spans are not independent, so none is named. */
WeakGroup across_weakest(const Result *groups, size_t count);

#endif
