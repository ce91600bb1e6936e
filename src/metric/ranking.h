/* Ranking: how well scores put one class above the rest, and what they say as probabilities. */
#ifndef CMX_METRIC_RANKING_H
#define CMX_METRIC_RANKING_H

#include "count/sketch.h"
#include "count/sums.h"

/* What predicting the class at and above a threshold catches. */
typedef struct {
    double threshold, tp, fp;
} CurvePoint;

/* There may be one for each class of each group, so it is smaller than the counts behind it. */
typedef struct {
    double positives[SUM_COUNT], negatives[SUM_COUNT];
    double auc, auc_error, auc_variance, average_precision, average_precision_error, ks, ks_error;
    CurvePoint operating; /* at the threshold that it was built with */
    bool keeps_steps;
    LIST(CurvePoint)
    steps; /* falling; the first predicts no positives, unless a score is infinite */
} Ranking;

/* A stream's sums, or one region of its scores. */
typedef struct {
    Ranking *ranking;
    const Sums *sums;
    const Region *region;
    Id stream;
    bool positive;
} RankingPart;

typedef struct {
    bool whole_weights;
    double threshold, counted; /* as for ranking_at, or NaN */
} RankingSetup;

/* Works out the rankings of `parts`, one at a time. Reorders `parts`. */
void ranking_build_all(RankingPart *parts, size_t count, RankingSetup setup);

/* `counted` is the threshold that the sums have counted exactly. Any other than that, 0 and 0.5
 * is taken at the edges of merged cells. */
CurvePoint ranking_at(const Ranking *ranking, double threshold, double counted);

/* The total over both sides of the sums from `first` to `last`. */
double ranking_span(const Ranking *ranking, size_t first, size_t last);
double ranking_weight(const Ranking *ranking);
bool ranking_has_probabilities(const Ranking *ranking);

typedef struct {
    double weight, scores, positives;
} CalibrationBin;

CalibrationBin ranking_bin(const Ranking *ranking, size_t bin);

#endif
