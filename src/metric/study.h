/* Study: a tally as it is understood for one report. */
#ifndef CMX_METRIC_STUDY_H
#define CMX_METRIC_STUDY_H

#include "metric/result.h"

typedef enum {
    THRESHOLD_NONE,
    THRESHOLD_GIVEN,
    THRESHOLD_MOVED, /* to the edge of a merged cell */
    THRESHOLD_PROBABILITIES,
    THRESHOLD_MARGINS,
    THRESHOLD_BEST,
} ThresholdReason;

/* How a cell's cost differs from the usual 1 for an error and 0 otherwise. */
typedef struct {
    Id truth, pred;
    double extra;
} Surcharge;

struct Study {
    const Tally *tally;
    const MetricOptions *settings;
    Classes classes;
    LIST(Surcharge) surcharges;
    Result all;
    LIST(Result) groups; /* those that have records, in natural order */
    ThresholdReason reason;
    double z; /* for intervals; NaN if the weights allow none */
};

/* The tally is settled and rescored, and must outlive the study, which must not move. */
void study_init(Study *study, const Tally *tally, const MetricOptions *settings);
void study_free(Study *study);

static inline bool study_has_scores(const Study *study) {
    return study->tally->task >= TASK_SCORES;
}

#endif
