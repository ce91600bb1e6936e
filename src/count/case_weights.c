#include "count/case_weights.h"

static bool stands_alone(const CaseSample *sample, const Case *one) {
    return one->weight == 0 || votes_would_win(&sample->votes, one->hash, one->weight);
}

void case_weights_set(CaseSample *sample) {
    struct {
        double heavy, light;
    } *const sums = allocate(sample->strata.count, sizeof *sums);
    for (size_t i = 0; i < sample->strata.count; i++)
        sample->strata.items[i].kept = 0;
    for (size_t i = 0; i < sample->cases.count; i++) {
        Case *const one = &sample->cases.items[i];
        one->stands_for = one->weight > 0 ? one->weight : votes_won(&sample->votes, one->hash);
        *(stands_alone(sample, one) ? &sums[one->stratum].heavy : &sums[one->stratum].light) +=
            one->stands_for;
        sample->strata.items[one->stratum].kept += one->weight;
    }
    for (size_t i = 0; i < sample->cases.count; i++) {
        Case *const one = &sample->cases.items[i];
        const double all = sample->strata.items[one->stratum].weight,
                     heavy = sums[one->stratum].heavy, light = sums[one->stratum].light;
        if (one->stands_for > 0 && (light == 0 || heavy + light >= all))
            one->stands_for *= all / (heavy + light);
        else if (!stands_alone(sample, one))
            one->stands_for *= (all - heavy) / light;
    }
    release(sums);
}
