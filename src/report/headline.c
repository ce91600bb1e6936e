#include "report/headline.h"

/* An interval may take a twentieth of the run, or what nobody notices: the time of this many
 * records. */
static const double SHARE_OF_RUN = 0.05, UNNOTICED = 5e5;

const char *headline_f1(const Result *all) {
    return all->context->classes.has_positive ? "f1" : "macro_f1";
}

const char *headline_of_models(const Result *all) {
    return result_ranking(all) && (!all->rival || result_ranking(all->rival)) ? "roc_auc"
                                                                              : headline_f1(all);
}

/* Weights say nothing of how long the reading took. */
bool headline_is_affordable(double cost, const Result *all) {
    return cost <= fmax(all->context->is_weighted ? 0 : SHARE_OF_RUN * all->records, UNNOTICED);
}

bool headline_lacks_truth(const Result *all) {
    return all->context->lacks_truth || (all->records == 0 && all->missing > 0 && !isnan(all->drift));
}
