/* The table of metrics: each one's name, definition and better direction. */
#ifndef CMX_METRIC_REGISTRY_H
#define CMX_METRIC_REGISTRY_H

#include "metric/result.h"

/* What a metric is worked out from. */
typedef enum {
    FROM_INPUT,      /* what was read */
    FROM_MATRIX,     /* the whole matrix */
    FROM_OUTCOMES,   /* one class against the rest */
    FROM_RANKING,    /* one class's scores */
    FROM_SCORES,     /* all scores */
    FROM_RANKS,      /* of the true class among the predicted ones */
    FROM_CONFIDENCE, /* in the predicted labels */
    FROM_VERSUS,     /* records paired with a rival's */
    FROM_RIVAL,
} MetricBasis;

typedef enum { BETTER_NEITHER, BETTER_HIGHER, BETTER_LOWER } Better;

typedef enum {
    UNIT_COUNT,
    UNIT_SHARE, /* of records, so it has a Wilson interval */
    UNIT_REAL,
    UNIT_SCORE,
} MetricUnit;

typedef struct {
    const Result *result;
    Outcomes outcomes;
    double support; /* known even where the outcomes are not */
    const Ranking *ranking;
    const double *penalty; /* the sum of the metric's penalties, or null to read the matrix */
} MetricInput;

/* Undefined if `whole` is zero. */
typedef struct {
    double part, whole;
    const char *obstacle; /* why, unless it is 0/0; to follow "is undefined" */
} Ratio;

static inline Ratio ratio_undefined(const char *obstacle) {
    return (Ratio){NAN, 0, obstacle};
}

static inline double ratio_value(Ratio ratio) {
    return ratio.whole != 0 ? ratio.part / ratio.whole : NAN;
}

#define NO_RIVAL "without --against or --versus"
#define WITHOUT_WHOLE_SETS                                                                         \
    "where a label is left out of more distinct sets than are kept; drop it with --ignore as the " \
    "lines are read"
#define WITH_FRACTIONAL_WEIGHTS "with weights that are not whole, since they count no trials"

/* Sets of outcomes. */
enum { TP = 1, FP = 2, FN = 4, TN = 8 };

/* Sets of the kinds of case. */
enum { FOR_LABELS = 1 << CASE_LABEL, FOR_SETS = 1 << CASE_SET, FOR_SPANS = 1 << CASE_SENTENCE };

typedef struct {
    const char *name;
    MetricBasis basis;
    Better better;
    MetricUnit unit;
    const char *definition;
    Ratio (*measure)(const MetricInput *input);
    unsigned char part, whole; /* with no `measure`, the metric is these outcomes out of those */
    unsigned only;             /* the kinds of case for which it has a meaning, or 0 for all */
    double (*variance)(const MetricInput *input); /* for an interval from scores, or null */
    Ratio (*error)(const MetricInput *input); /* how far off merged scores may leave it, or null */
    bool grows;             /* it adds up over the records, so that more of them never lower it */
    bool needs_late_truths; /* or it is 0, and not worth listing */
    double least, most;     /* given for those with an interval, unless they are shares */
    /* What a record adds to the one sum that the metric takes from single cells, or null. */
    double (*penalty)(const Result *result, size_t truth, size_t pred);
} Metric;

extern const Metric METRICS[];
extern const size_t METRIC_COUNT;

Ratio metric_measure(const Metric *metric, const MetricInput *input);

static inline bool metric_is_per_class(const Metric *metric) {
    return metric->basis == FROM_OUTCOMES || metric->basis == FROM_RANKING;
}

/* Whether, where a model abstains, the metric is about what it answers. */
bool metric_follows_coverage(const Metric *metric);

/* Why the metric has no meaning for a task's kind of case, to follow "is undefined". Or null. */
const char *metric_why_unfit(const Metric *metric, const Task *task);

/* Whether the input has what the metric is worked out from. */
bool metric_applies(const Metric *metric, const ResultContext *context);

#endif
