/* Applies a row of the table of metrics to an input, or says why that cannot be done. */
#include "metric/registry.h"

static double total_of(Outcomes o, unsigned set) {
    return (set & TP ? o.tp : 0) + (set & FP ? o.fp : 0) + (set & FN ? o.fn : 0) +
           (set & TN ? o.tn : 0);
}

Ratio metric_measure(const Metric *metric, const MetricInput *input) {
    const Result *const result = input->result;
    const char *const unfit = metric_why_unfit(metric, result->context->task);
    if (unfit)
        return ratio_undefined(unfit);
    if (metric->basis == FROM_CONFIDENCE && result_why_no_confidence(result))
        return ratio_undefined(result_why_no_confidence(result));
    if (!metric_applies(metric, result->context))
        return ratio_undefined(metric->basis == FROM_VERSUS
                                   ? "without --versus, or an --against that can be paired"
                               : metric->basis == FROM_RIVAL ? NO_RIVAL
                               : metric->basis == FROM_RANKS
                                   ? "without --probs, or a list of labels as the prediction"
                                   : "without scores; -f TRUE,SCORE or -f TRUE,PRED,SCORE chooses "
                                     "them, and whole numbers need -s");
    const bool needs_rankings = metric->basis == FROM_RANKING ||
                                (metric->basis == FROM_SCORES && metric->unit != UNIT_SCORE);
    if (needs_rankings && result_why_unranked(result))
        return ratio_undefined(result_why_unranked(result));
    if (metric->basis == FROM_RANKING && !input->ranking)
        return result->records > 0 ? ratio_undefined("for a class that has no scores of its own")
                                   : (Ratio){0, 0};
    if (metric->measure)
        return metric->measure(input);
    return (Ratio){total_of(input->outcomes, metric->part),
                   metric->whole ? total_of(input->outcomes, metric->whole) : 1};
}

const char *metric_why_unfit(const Metric *metric, const Task *task) {
    if (!metric->only || metric->only & 1U << task->cases)
        return nullptr;
    if (metric->only == FOR_SETS)
        return "except for sets of labels";
    if (metric->only == FOR_SPANS)
        return "without --spans";
    if (task->cases == CASE_SET)
        return "for sets, since it needs one label on each side";
    return metric->basis == FROM_OUTCOMES ? "for spans, which have no true negatives"
           : metric->basis == FROM_VERSUS ? "for spans, whose tokens are not independent; ask for "
                                            "rival_accuracy or delta_accuracy_p"
                                          : "for spans, since it needs one label on each side";
}

bool metric_applies(const Metric *metric, const ResultContext *context) {
    if (metric_why_unfit(metric, context->task))
        return false;
    switch (metric->basis) {
    case FROM_RANKING:
    case FROM_SCORES:
        return context->task->has_scores;
    case FROM_RANKS:
        return context->task->has_ranks;
    case FROM_CONFIDENCE:
        return context->task->has_confidence;
    case FROM_VERSUS:
        return context->has_versus;
    case FROM_RIVAL:
        return context->has_versus || context->options->rival;
    default:
        return true;
    }
}
