#include "report/headline.h"

/* An interval may take a twentieth of the run. On few records it matters most, so there it may
 * take what nobody notices: a few milliseconds, as the time of so many records. */
constexpr double SHARE_OF_RUN = (double)0.05;
constexpr double FEW_RECORDS = 1e5;
constexpr double UNNOTICED = 5e5;

bool headline_is_positive(const Result *all) {
    return all->context->classes.has_positive && layout_is_plain(all);
}

const char *headline_f1(const Result *all) {
    return headline_is_positive(all) ? "f1" : layout_of(all)->f1;
}

const char *headline_of_models(const Result *all) {
    return result_ranking(all) && (!all->rival || result_ranking(all->rival)) ? "roc_auc"
                                                                              : headline_f1(all);
}

/* Weights say nothing of how long the reading took. */
bool headline_is_affordable(const Query *query, const Result *result) {
    const bool is_short = result->context->is_weighted || result->records <= FEW_RECORDS;
    return query_interval_cost(query, result) <=
           (is_short ? UNNOTICED : SHARE_OF_RUN * result->records);
}

/* Programs get the same tables whether or not the truths have come. */
bool headline_is_drift(const SectionBuilder *section) {
    const Result *const all = &section->evaluation->all;
    return all->context->lacks_truth ||
           (section_is_for_people(section) && all->records == 0 && !isnan(all->drift));
}
