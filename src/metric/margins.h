/* Margins: the few sums that a metric of the matrix depends on, laid out as slots, so that it can
 * be measured on other counts than those observed. They need not come from a matrix: anything that
 * has replicates of each class's tp, fp and fn can use margins_add_replicates. */
#ifndef CMX_METRIC_MARGINS_H
#define CMX_METRIC_MARGINS_H

#include "metric/measure.h"

/* The last three are repeated for each entry. */
enum { SLOT_RECORDS, SLOT_UNANSWERED, SLOT_PENALTY, SLOT_TP, SLOT_FP, SLOT_FN };

static inline size_t slot_of(size_t entry, size_t outcome) {
    return outcome + 3 * entry;
}

typedef struct {
    const Query *query;
    Result trial;     /* with entries of its own */
    bool is_of_one;   /* class, which is then entry 0, with all the rest as entry 1 */
    size_t size;      /* in slots */
    double *observed; /* by slot; zero at first */
    double *slopes;   /* of the metric along each slot, once probed */
    double centre;    /* the mean over the records of what they add by those slopes */
    double bias;      /* from the curvature along them */
} Margins;

Margins margins_new(const Query *query, const Result *result);
void margins_free(Margins *margins);

/* What a record adds to the slots. */
typedef struct {
    size_t count, slots[4];
    double amounts[4];
} Effect;

Effect margins_effect(const Margins *margins, size_t truth, size_t pred);

/* Adds `sign` times the metric of each replicate to `values`. Each slot has REPLICATES counts, and
 * each replicate is scaled to the observed records, as if the sample's size had been fixed. */
void margins_add_replicates(Margins *margins, const double *slots, double sign, double *values);

/* Finds the slopes at the observed counts. */
void margins_probe(Margins *margins);

/* How far a record moves the metric, if it takes the place of an average one. */
double margins_influence(const Margins *margins, size_t truth, size_t pred);

/* The least and the greatest influence that a record could have. */
ValueRange margins_extremes(const Margins *margins);

#endif
