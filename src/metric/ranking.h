/* Ranking: how well scores put one class above the rest, and what they say as probabilities. */
#ifndef CMX_METRIC_RANKING_H
#define CMX_METRIC_RANKING_H

#include "count/stream.h"

/* What predicting the class at and above a threshold catches. */
typedef struct {
    double threshold, tp, fp;
    double slack; /* how far tp and fp may each be off, inside a split cell */
} CurvePoint;

typedef LIST(CurvePoint) CurvePoints;

/* There may be one for each class of each group, so it is smaller than the counts behind it. */
typedef struct {
    double positives[SUM_COUNT], negatives[SUM_COUNT];
    double auc, auc_error, auc_variance, average_precision, average_precision_error, ks, ks_error;
    double average_precision_variance;
    CurvePoint operating; /* at the setup's threshold, or at the edge of a merged cell below it */
    CurvePoints steps;    /* falling; the first predicts no positives, unless a score is infinite */
} Ranking;

typedef struct {
    const Stream *stream;
    bool positive;
} RankingPart;

typedef struct {
    StreamSetup streams;
    bool whole_weights, keeps_steps;
    double threshold; /* or NaN */
    bool may_move;    /* the threshold, to where the counts are exact */
} RankingSetup;

Ranking ranking_build(const RankingPart *parts, size_t count, RankingSetup setup);

/* `counted` is the threshold that the sums have counted exactly. Any other than that, 0 and 0.5
 * is taken at the next step above it. */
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
