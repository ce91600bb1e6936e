/* MetricOptions: the options that say how a tally is to be understood. */
#ifndef CMX_METRIC_OPTIONS_H
#define CMX_METRIC_OPTIONS_H

#include "base/label.h"
#include "detect/costs.h"

#include <math.h>

typedef struct Query Query;
typedef struct Condition Condition;

typedef struct {
    Folding folding;
    Texts classes, excluded, ignored;
    Text positive;     /* or empty */
    double threshold;  /* or NaN */
    const Query *best; /* or null */
    const Condition *given;
    size_t given_count;
    bool abstains; /* the threshold that `best` chooses is on the confidence */

    double fp_cost, fn_cost; /* or NaN */
    const Costs *costs;      /* or null */
    double beta, confidence, zero_division;
    size_t top_k;
    size_t usual_bins; /* those that the user did not choose; 0 under --bins */

    const struct Tally *rival; /* the settled counts of --against, or null */
    Text rival_name;           /* its file, or the field of --versus */

    bool skips_group_curves; /* no view needs them, and they may be large */
    bool has_forgotten;      /* earlier records, so a label that looks new may be common */
    bool has_saved_counts;   /* which keep no trace of a label that sets dropped */
    bool is_excerpt; /* a window, or the start of more: few records need not be all there are */
} MetricOptions;

static inline bool options_have_costs(const MetricOptions *options) {
    return options->costs || !isnan(options->fp_cost);
}

#endif
