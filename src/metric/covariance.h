/* DeLong's covariance of two AUCs on the same records. */
#ifndef CMX_METRIC_COVARIANCE_H
#define CMX_METRIC_COVARIANCE_H

#include "count/score_pairs.h"
#include "metric/ranking.h"

/* The records of one truth, and whether that is the positive class of each model. */
typedef struct {
    const ScorePairs *pairs;
    bool is_positive[2];
} PairedRow;

typedef LIST(PairedRow) PairedRows;

/* Exact if the rows hold every record. Otherwise they give the correlation, and the rankings the
 * variances. 0 if the records are too few to tell. */
double covariance_of_aucs(const PairedRows *rows, const Ranking *ours, const Ranking *rival);

#endif
