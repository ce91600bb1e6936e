#include "metric/registry.h"

#include "metric/formulas.h"
#include "metric/statistics.h"

static Ratio just(double value) {
    return (Ratio){value, 1};
}

static Ratio per_record(const MetricInput *s, double total) {
    return (Ratio){total, s->result->records};
}

/* A test counts trials, which fractional weights are not. */
static Ratio tested(const MetricInput *s, double p) {
    return s->result->context->is_fractional ? ratio_undefined(WITH_FRACTIONAL_WEIGHTS)
                                             : (Ratio){p, s->result->records > 0};
}

static Ratio records(const MetricInput *s) {
    return just(s->result->records);
}

static Ratio missing(const MetricInput *s) {
    return just(s->result->missing);
}

static Ratio bad(const MetricInput *s) {
    return just(s->result->bad);
}

static Ratio ignored(const MetricInput *s) {
    return just(s->result->ignored);
}

static Ratio pending(const MetricInput *s) {
    return just(s->result->pending);
}

static Ratio unanswered(const MetricInput *s) {
    return just(s->result->unanswered);
}

static Ratio threshold(const MetricInput *s) {
    if (s->result->abstains)
        return just(s->result->covered.threshold);
    return s->result->context->task->needs_threshold || !isnan(s->result->threshold)
               ? just(s->result->threshold)
               : ratio_undefined("where the predictions do not come from one score");
}

static Ratio only_first(const MetricInput *s) {
    return just(s->result->only_first);
}

static Ratio only_second(const MetricInput *s) {
    return just(s->result->only_second);
}

static Ratio classes(const MetricInput *s) {
    double count = 0;
    for (size_t i = 0; i < s->result->count; i++)
        count += class_occurs(&s->result->entries[i]);
    return just(count);
}

static double covered_weight(const MetricInput *s) {
    return s->result->covered.tp + s->result->covered.fp;
}

/* The steps may add up fractional weights in another order than the cells. */
static Ratio coverage(const MetricInput *s) {
    const double records = s->result->records;
    return per_record(s, !s->result->abstains || covered_weight(s) >= records * (1 - 1e-13)
                             ? records
                             : covered_weight(s));
}

/* The right and the wrong records that are covered may each be off by the slack. */
static Ratio coverage_error(const MetricInput *s) {
    return per_record(s, 2 * s->result->covered.slack);
}

static Ratio covered_share_error(const MetricInput *s) {
    const double slack = s->result->covered.slack;
    return slack > 0 ? (Ratio){slack, fmax(covered_weight(s) - 2 * slack, slack)} : just(0);
}

static Ratio judged(const MetricInput *s, double weight) {
    return isnan(s->result->cases.right) ? ratio_undefined(WITHOUT_WHOLE_SETS)
                                         : per_record(s, weight);
}

static Ratio accuracy(const MetricInput *s) {
    return s->result->abstains ? (Ratio){s->result->covered.tp, covered_weight(s)}
                               : judged(s, formula_correct(s->result));
}

static Ratio error_rate(const MetricInput *s) {
    return s->result->abstains ? (Ratio){s->result->covered.fp, covered_weight(s)}
                               : judged(s, formula_wrong(s->result));
}

static Ratio baseline(const MetricInput *s) {
    const size_t majority = result_majority(s->result);
    return per_record(s, majority == NO_ENTRY ? 0 : s->result->entries[majority].support);
}

static Ratio baseline_p(const MetricInput *s) {
    const Ratio share = baseline(s);
    return tested(s,
                  binomial_tail(formula_correct(s->result), share.whole, share.part / share.whole));
}

static Ratio cost(const MetricInput *s) {
    return just(formula_cost(s));
}

static Ratio mean_cost(const MetricInput *s) {
    return per_record(s, formula_cost(s));
}

static Ratio wrong_edges(const MetricInput *s) {
    return s->result->context->is_column
               ? ratio_undefined("for the rival of --versus; give it as --against")
               : just(s->result->cases.wrong_edges);
}

static Ratio support(const MetricInput *s) {
    return just(s->support);
}

static Ratio prevalence(const MetricInput *s) {
    return per_record(s, s->support);
}

static Ratio f_score(Outcomes o, double beta) {
    const double caught = (1 + beta * beta) * o.tp;
    return (Ratio){caught, caught + beta * beta * o.fn + o.fp};
}

static Ratio f1(const MetricInput *s) {
    return f_score(s->outcomes, 1);
}

static Ratio fbeta(const MetricInput *s) {
    return f_score(s->outcomes, s->result->context->options->beta);
}

static Ratio youden(const MetricInput *s) {
    const Outcomes o = s->outcomes;
    return (Ratio){o.tp * o.tn - o.fp * o.fn, (o.tp + o.fn) * (o.fp + o.tn)};
}

static Ratio lr_plus(const MetricInput *s) {
    const Outcomes o = s->outcomes;
    if (o.fp == 0 && o.tp * o.tn > 0)
        return ratio_undefined("with no false positives");
    return (Ratio){o.tp * (o.fp + o.tn), o.fp * (o.tp + o.fn)};
}

static Ratio lr_minus(const MetricInput *s) {
    const Outcomes o = s->outcomes;
    if (o.tn == 0 && o.fn * o.fp > 0)
        return ratio_undefined("with no true negatives");
    return (Ratio){o.fn * (o.fp + o.tn), o.tn * (o.tp + o.fn)};
}

static Ratio roc_auc(const MetricInput *s) {
    return (Ratio){s->ranking->auc, !isnan(s->ranking->auc)};
}

static Ratio roc_auc_error(const MetricInput *s) {
    return just(s->ranking->auc_error);
}

static Ratio average_precision(const MetricInput *s) {
    return just(s->ranking->average_precision);
}

static Ratio average_precision_error(const MetricInput *s) {
    return just(s->ranking->average_precision_error);
}

static Ratio ks(const MetricInput *s) {
    return just(s->ranking->ks);
}

static Ratio ks_error(const MetricInput *s) {
    return just(s->ranking->ks_error);
}

static double delong_variance(const MetricInput *s) {
    return s->ranking->auc_variance;
}

static double average_precision_variance(const MetricInput *s) {
    return s->ranking->average_precision_variance;
}

static Ratio top_k_accuracy(const MetricInput *s) {
    return per_record(s, s->result->in_top_k);
}

static Ratio versus_accuracy(const MetricInput *s) {
    return per_record(s,
                      formula_correct(s->result) - s->result->only_first + s->result->only_second);
}

static Ratio mcnemar_p(const MetricInput *s) {
    return tested(s, sign_test(s->result->only_first, s->result->only_second));
}

static Ratio drift(const MetricInput *s) {
    return just(s->result->drift);
}

static Ratio drift_error(const MetricInput *s) {
    return (Ratio){s->result->drift_error, !isnan(s->result->drift)};
}

const Metric METRICS[] = {
    {"records", FROM_INPUT, BETTER_NEITHER, UNIT_COUNT, "records counted; with -w, their weight",
     .measure = records, .grows = true},
    {"missing", FROM_INPUT, BETTER_LOWER, UNIT_COUNT,
     "lines left out for want of a truth or a score", .measure = missing, .grows = true},
    {"bad", FROM_INPUT, BETTER_LOWER, UNIT_COUNT, "lines that could not be read", .measure = bad,
     .grows = true},
    {"ignored", FROM_INPUT, BETTER_NEITHER, UNIT_COUNT, "lines dropped by --ignore or --where",
     .measure = ignored, .grows = true},
    {"pending", FROM_INPUT, BETTER_LOWER, UNIT_COUNT, "predictions that wait for their truth",
     .measure = pending, .needs_late_truths = true},
    {"unanswered", FROM_INPUT, BETTER_LOWER, UNIT_COUNT,
     "records with no predicted label, which are wrong", .measure = unanswered, .grows = true},
    {"classes", FROM_INPUT, BETTER_NEITHER, UNIT_COUNT, "classes that occur", .measure = classes},
    {"accuracy", FROM_MATRIX, BETTER_HIGHER, UNIT_SHARE, "share of records predicted rightly",
     .measure = accuracy, .error = covered_share_error},
    {"error_rate", FROM_MATRIX, BETTER_LOWER, UNIT_SHARE, "share of records predicted wrongly",
     .measure = error_rate, .error = covered_share_error},
    {"baseline", FROM_INPUT, BETTER_NEITHER, UNIT_SHARE, "share of the largest true class",
     .measure = baseline, .only = FOR_LABELS},
    {"baseline_p", FROM_MATRIX, BETTER_LOWER, UNIT_REAL,
     "one-sided binomial test of accuracy against the baseline", .measure = baseline_p,
     .only = FOR_LABELS},
    {"balanced_accuracy", FROM_MATRIX, BETTER_HIGHER, UNIT_REAL, "mean recall of the true classes",
     .measure = formula_balanced_accuracy, .least = 0, .most = 1, .only = FOR_LABELS},
    {"mcc", FROM_MATRIX, BETTER_HIGHER, UNIT_REAL, "Matthews correlation coefficient",
     .measure = formula_mcc, .least = -1, .most = 1, .only = FOR_LABELS},
    {"kappa", FROM_MATRIX, BETTER_HIGHER, UNIT_REAL, "Cohen's kappa: agreement beyond chance",
     .measure = formula_kappa, .least = -1, .most = 1, .only = FOR_LABELS},
    {"kappa_linear", FROM_MATRIX, BETTER_HIGHER, UNIT_REAL,
     "kappa with errors weighted by distance in class order", .measure = formula_kappa_linear,
     .least = -1, .most = 1, .penalty = formula_distance, .only = FOR_LABELS},
    {"kappa_quadratic", FROM_MATRIX, BETTER_HIGHER, UNIT_REAL,
     "kappa with errors weighted by squared distance", .measure = formula_kappa_quadratic,
     .least = -1, .most = 1, .penalty = formula_squared_distance, .only = FOR_LABELS},
    {"mae", FROM_MATRIX, BETTER_LOWER, UNIT_REAL, "mean absolute error, by value or by place",
     .measure = formula_mae, .least = 0, .most = INFINITY, .penalty = formula_absolute_error,
     .only = FOR_LABELS},
    {"cost", FROM_MATRIX, BETTER_LOWER, UNIT_COUNT, "total cost, by --cost or --cost-file",
     .measure = cost, .least = 0, .most = INFINITY, .penalty = formula_cell_cost,
     .only = FOR_LABELS, .grows = true},
    {"mean_cost", FROM_MATRIX, BETTER_LOWER, UNIT_REAL, "cost per record", .measure = mean_cost,
     .least = 0, .most = INFINITY, .penalty = formula_cell_cost, .only = FOR_LABELS},
    {"hamming_loss", FROM_MATRIX, BETTER_LOWER, UNIT_REAL,
     "share of wrong decisions, one for each set and class", .measure = formula_hamming_loss,
     .least = 0, .most = 1, .only = FOR_SETS},
    {"samples_precision", FROM_MATRIX, BETTER_HIGHER, UNIT_REAL, "mean of each set's own precision",
     .measure = formula_samples_precision, .least = 0, .most = 1, .only = FOR_SETS},
    {"samples_recall", FROM_MATRIX, BETTER_HIGHER, UNIT_REAL, "mean of each set's own recall",
     .measure = formula_samples_recall, .least = 0, .most = 1, .only = FOR_SETS},
    {"samples_f1", FROM_MATRIX, BETTER_HIGHER, UNIT_REAL, "mean of each set's own f1",
     .measure = formula_samples_f1, .least = 0, .most = 1, .only = FOR_SETS},
    {"samples_jaccard", FROM_MATRIX, BETTER_HIGHER, UNIT_REAL, "mean of each set's own jaccard",
     .measure = formula_samples_jaccard, .least = 0, .most = 1, .only = FOR_SETS},
    {"wrong_edges", FROM_MATRIX, BETTER_LOWER, UNIT_COUNT,
     "spans with the right type and the wrong edges", .measure = wrong_edges, .least = 0,
     .most = INFINITY, .only = FOR_SPANS, .grows = true},
    {"tp", FROM_OUTCOMES, BETTER_HIGHER, UNIT_COUNT, "true positives", .part = TP, .least = 0,
     .most = INFINITY, .grows = true},
    {"fp", FROM_OUTCOMES, BETTER_LOWER, UNIT_COUNT, "false positives", .part = FP, .least = 0,
     .most = INFINITY, .grows = true},
    {"fn", FROM_OUTCOMES, BETTER_LOWER, UNIT_COUNT, "false negatives", .part = FN, .least = 0,
     .most = INFINITY, .grows = true},
    {"tn", FROM_OUTCOMES, BETTER_HIGHER, UNIT_COUNT, "true negatives", .part = TN, .least = 0,
     .most = INFINITY, .only = FOR_LABELS | FOR_SETS, .grows = true},
    {"support", FROM_OUTCOMES, BETTER_NEITHER, UNIT_COUNT, "tp + fn", .measure = support,
     .least = 0, .most = INFINITY, .grows = true},
    {"predicted", FROM_OUTCOMES, BETTER_NEITHER, UNIT_COUNT, "tp + fp", .part = TP | FP, .least = 0,
     .most = INFINITY, .grows = true},
    {"prevalence", FROM_OUTCOMES, BETTER_NEITHER, UNIT_SHARE, "support / records",
     .measure = prevalence, .only = FOR_LABELS | FOR_SETS},
    {"precision", FROM_OUTCOMES, BETTER_HIGHER, UNIT_SHARE, "tp / (tp + fp)", .part = TP,
     .whole = TP | FP},
    {"recall", FROM_OUTCOMES, BETTER_HIGHER, UNIT_SHARE, "tp / (tp + fn)", .part = TP,
     .whole = TP | FN},
    {"specificity", FROM_OUTCOMES, BETTER_HIGHER, UNIT_SHARE, "tn / (tn + fp)", .part = TN,
     .whole = TN | FP, .only = FOR_LABELS | FOR_SETS},
    {"npv", FROM_OUTCOMES, BETTER_HIGHER, UNIT_SHARE, "tn / (tn + fn)", .part = TN,
     .whole = TN | FN, .only = FOR_LABELS | FOR_SETS},
    {"fpr", FROM_OUTCOMES, BETTER_LOWER, UNIT_SHARE, "fp / (fp + tn)", .part = FP, .whole = FP | TN,
     .only = FOR_LABELS | FOR_SETS},
    {"fnr", FROM_OUTCOMES, BETTER_LOWER, UNIT_SHARE, "fn / (fn + tp)", .part = FN,
     .whole = FN | TP},
    {"fdr", FROM_OUTCOMES, BETTER_LOWER, UNIT_SHARE, "fp / (fp + tp)", .part = FP,
     .whole = FP | TP},
    {"f1", FROM_OUTCOMES, BETTER_HIGHER, UNIT_REAL, "2 tp / (2 tp + fp + fn)", .measure = f1,
     .least = 0, .most = 1},
    {"fbeta", FROM_OUTCOMES, BETTER_HIGHER, UNIT_REAL,
     "f1 with recall counting --beta times as much", .measure = fbeta, .least = 0, .most = 1},
    {"jaccard", FROM_OUTCOMES, BETTER_HIGHER, UNIT_SHARE, "tp / (tp + fp + fn)", .part = TP,
     .whole = TP | FP | FN},
    {"youden", FROM_OUTCOMES, BETTER_HIGHER, UNIT_REAL, "recall - fpr", .measure = youden,
     .least = -1, .most = 1, .only = FOR_LABELS | FOR_SETS},
    {"lr_plus", FROM_OUTCOMES, BETTER_HIGHER, UNIT_REAL, "recall / fpr", .measure = lr_plus,
     .least = 0, .most = INFINITY, .only = FOR_LABELS | FOR_SETS},
    {"lr_minus", FROM_OUTCOMES, BETTER_LOWER, UNIT_REAL, "fnr / specificity", .measure = lr_minus,
     .least = 0, .most = INFINITY, .only = FOR_LABELS | FOR_SETS},
    {"threshold", FROM_SCORES, BETTER_NEITHER, UNIT_SCORE,
     "the lowest score that predicts the positive class", .measure = threshold},
    {"roc_auc", FROM_RANKING, BETTER_HIGHER, UNIT_REAL,
     "chance that a positive outscores a negative", .measure = roc_auc, .variance = delong_variance,
     .error = roc_auc_error, .least = 0, .most = 1},
    {"average_precision", FROM_RANKING, BETTER_HIGHER, UNIT_REAL,
     "mean precision at the positives' scores", .measure = average_precision,
     .error = average_precision_error, .least = 0, .most = 1,
     .variance = average_precision_variance},
    {"roc_auc_error", FROM_RANKING, BETTER_LOWER, UNIT_REAL,
     "bound on the error of roc_auc; 0 while exact", .measure = roc_auc_error},
    {"average_precision_error", FROM_RANKING, BETTER_LOWER, UNIT_REAL,
     "bound on the error of average_precision", .measure = average_precision_error},
    {"ks", FROM_RANKING, BETTER_HIGHER, UNIT_REAL, "largest gap between recall and fpr",
     .measure = ks, .error = ks_error},
    {"brier", FROM_SCORES, BETTER_LOWER, UNIT_REAL, "mean squared error of the probabilities",
     .measure = formula_brier},
    {"log_loss", FROM_SCORES, BETTER_LOWER, UNIT_REAL,
     "mean of -log(probability of the true class)", .measure = formula_log_loss},
    {"ece", FROM_RANKING, BETTER_LOWER, UNIT_REAL, "expected calibration error, in ten even bins",
     .measure = formula_ece},
    {"top_k_accuracy", FROM_RANKS, BETTER_HIGHER, UNIT_SHARE,
     "share of truths among the --top-k likeliest classes", .measure = top_k_accuracy,
     .only = FOR_LABELS},
    {"top_ece", FROM_CONFIDENCE, BETTER_LOWER, UNIT_REAL,
     "calibration error of the confidence in the predicted label", .measure = formula_top_ece,
     .only = FOR_LABELS},
    {"coverage", FROM_CONFIDENCE, BETTER_HIGHER, UNIT_SHARE,
     "share of records whose confidence reaches the threshold", .measure = coverage,
     .error = coverage_error, .only = FOR_LABELS},
    {"versus_accuracy", FROM_VERSUS, BETTER_HIGHER, UNIT_SHARE, "accuracy of the --versus model",
     .measure = versus_accuracy, .only = FOR_LABELS | FOR_SETS},
    {"only_first", FROM_VERSUS, BETTER_HIGHER, UNIT_COUNT,
     "records that only the first model got right", .measure = only_first, .grows = true},
    {"only_second", FROM_VERSUS, BETTER_LOWER, UNIT_COUNT,
     "records that only the --versus model got right", .measure = only_second, .grows = true},
    {"mcnemar_p", FROM_VERSUS, BETTER_NEITHER, UNIT_REAL,
     "exact two-sided McNemar test between the models", .measure = mcnemar_p,
     .only = FOR_LABELS | FOR_SETS},
    {"drift", FROM_RIVAL, BETTER_LOWER, UNIT_REAL,
     "Jensen-Shannon distance from the rival's predictions", .measure = drift,
     .error = drift_error},
    {"drift_error", FROM_RIVAL, BETTER_LOWER, UNIT_REAL,
     "bound on the error of drift; 0 while exact", .measure = drift_error},
};

const size_t METRIC_COUNT = COUNT_OF(METRICS);

bool metric_follows_coverage(const Metric *metric) {
    return metric->error == coverage_error || metric->error == covered_share_error;
}
