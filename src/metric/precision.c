#include "metric/precision.h"

#include <float.h>
#include <math.h>

/* A record moves the precision of every positive that scores no higher. */
double precision_variance(CurvePoints steps, double average_precision) {
    double squares = 0, lift = 0, drag = 0;
    for (size_t i = steps.count; i-- > 0;) {
        const CurvePoint step = steps.items[i], before = i ? steps.items[i - 1] : (CurvePoint){};
        const double positives = step.tp - before.tp;
        const double share = 1 / MAX(step.tp + step.fp, DBL_MIN);
        lift += positives * step.fp * share * share;
        drag += positives * step.tp * share * share;
        const double influence = step.tp * share - average_precision + lift;
        squares += positives * influence * influence;
        squares += (step.fp - before.fp) * drag * drag;
    }
    const double all = steps.count ? steps.items[steps.count - 1].tp : 0;
    return all > 0 ? squares / (all * all) : NAN;
}
