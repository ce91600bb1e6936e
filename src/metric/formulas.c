#include "metric/formulas.h"

#include <float.h>

static const char NO_PROBABILITIES[] = "unless every score is from 0 to 1";
static const char NO_PLACE[] = "where a record has no prediction, which has no place in the order";
static const char NO_ORDER[] = "without an order; name every class, in order, with --classes";

double formula_correct(const Result *result) {
    if (result->context->task->cases != CASE_LABEL)
        return result->cases.right;
    double total = 0;
    for (size_t i = 0; i < result->count; i++)
        total += result->entries[i].tp;
    return total;
}

double formula_wrong(const Result *result) {
    if (result->context->task->cases != CASE_LABEL)
        return result_rest(result->records, result->cases.right);
    double total = 0;
    for (size_t i = 0; i < result->count; i++)
        total += result->entries[i].fn;
    return total;
}

/* Beyond the usual 1 for an error. */
double formula_cell_cost(const Result *result, size_t truth, size_t pred) {
    const ResultContext *const context = result->context;
    const Id predicted = pred < result->count ? result->entries[pred].class : CLASS_NONE;
    for (size_t i = 0; i < context->extra_costs.count; i++) {
        const ExtraCost cost = context->extra_costs.items[i];
        if (cost.truth == result->entries[truth].class && cost.pred == predicted)
            return cost.extra;
    }
    return 0;
}

double formula_distance(const Result *result, size_t truth, size_t pred) {
    (void)result;
    return fabs((double)truth - (double)pred);
}

double formula_squared_distance(const Result *result, size_t truth, size_t pred) {
    const double distance = formula_distance(result, truth, pred);
    return distance * distance;
}

static double position_of(const Result *result, size_t entry) {
    const Classes *const classes = &result->context->classes;
    const Id class = result->entries[entry].class;
    return classes->are_numbers ? class_label(classes, class)->number : class;
}

double formula_absolute_error(const Result *result, size_t truth, size_t pred) {
    return fabs(position_of(result, truth) - position_of(result, pred));
}

double formula_cost(const MetricInput *input) {
    const Result *const result = input->result;
    const ResultContext *const context = result->context;
    if (!isnan(context->options->fp_cost)) {
        const Outcomes outcomes = result_outcomes(result, result->positive);
        return context->classes.has_positive ? outcomes.fp * context->options->fp_cost +
                                                   outcomes.fn * context->options->fn_cost
                                             : NAN;
    }
    double total = formula_wrong(result);
    if (input->penalty)
        return total + *input->penalty;
    for (size_t i = 0; i < context->extra_costs.count; i++) {
        const ExtraCost cost = context->extra_costs.items[i];
        const size_t pred =
            cost.pred == CLASS_NONE ? result->count : result_find(result, cost.pred);
        total += cost.extra * result_cell(result, result_find(result, cost.truth), pred);
    }
    return total;
}

Ratio formula_balanced_accuracy(const MetricInput *input) {
    const Result *const result = input->result;
    Ratio mean = {};
    for (const ClassCounts *entry = result->entries; entry < result->entries + result->count;
         entry++)
        if (entry->support > 0 && class_is_averaged(entry)) {
            mean.part += entry->tp / entry->support;
            mean.whole++;
        }
    return mean;
}

/* Each is the records squared, times the statistic of its name. They are summed class by class from
 * products of outcomes, where the textbook forms would lose a rare class to rounding. */
typedef struct {
    double covariance, true_variance, predicted_variance, chance_disagreement;
} Moments;

static Moments moments_of(const Result *result) {
    Moments moments = {.predicted_variance =
                           result->unanswered * (result->records - result->unanswered)};
    for (size_t i = 0; i < result->count; i++) {
        const Outcomes o = result_outcomes(result, i);
        moments.covariance += o.tp * o.tn - o.fp * o.fn;
        moments.true_variance += (o.tp + o.fn) * (o.fp + o.tn);
        moments.predicted_variance += (o.tp + o.fp) * (o.fn + o.tn);
        moments.chance_disagreement += (o.tp + o.fn) * (o.fn + o.tn);
    }
    return moments;
}

Ratio formula_mcc(const MetricInput *input) {
    const Moments moments = moments_of(input->result);
    const double a = moments.true_variance, b = moments.predicted_variance;
    return (Ratio){moments.covariance, a == b ? a : sqrt(a) * sqrt(b)};
}

Ratio formula_kappa(const MetricInput *input) {
    const Moments moments = moments_of(input->result);
    return (Ratio){moments.covariance, moments.chance_disagreement};
}

/* The distances, or their squares, from every true label to every predicted one, in one pass. */
static double chance_distance(const Result *result, bool squared) {
    struct {
        double weight, distances, squares;
    } behind[2] = {{}};
    double total = 0;
    for (const ClassCounts *entry = result->entries; entry < result->entries + result->count;
         entry++) {
        const double here[2] = {entry->support, entry->tp + entry->fp};
        for (size_t side = 0; side < 2; side++) {
            total += here[1 - side] * (squared ? behind[side].squares : behind[side].distances);
            behind[side].weight += here[side];
            behind[side].squares += 2 * behind[side].distances + behind[side].weight;
            behind[side].distances += behind[side].weight;
        }
    }
    return total;
}

/* Two classes are read from their entries, since the matrix may be that of another threshold. */
static double total_penalty(const MetricInput *input,
                            double (*penalty)(const Result *, size_t, size_t)) {
    const Result *const result = input->result;
    if (input->penalty)
        return *input->penalty;
    if (result->count == 2)
        return formula_wrong(result) * penalty(result, 0, 1);
    Sum total = {};
    const Cell *cell;
    for (CellWalk walk = {}; (cell = matrix_next(result->matrix, &walk));)
        sum_add(&total, cell->weight * penalty(result, cell->row, cell->column));
    return sum_value(total);
}

Ratio formula_mae(const MetricInput *input) {
    const Result *const result = input->result;
    const Classes *const classes = &result->context->classes;
    if (result->unanswered > 0)
        return ratio_undefined(NO_PLACE);
    if (result->count && !class_is_real(result->entries[result->count - 1].class))
        return ratio_undefined("where one class stands against the rest");
    if (!classes->are_numbers && !classes->is_ordered)
        return ratio_undefined(NO_ORDER);
    return (Ratio){total_penalty(input, formula_absolute_error), result->records};
}

static Ratio weighted_kappa(const MetricInput *input, bool squared) {
    const Result *const result = input->result;
    if (result->unanswered > 0)
        return ratio_undefined(NO_PLACE);
    if (result->count <= 2)
        return formula_kappa(input);
    if (!result->context->classes.is_ordered)
        return ratio_undefined(NO_ORDER);
    const double observed =
        total_penalty(input, squared ? formula_squared_distance : formula_distance);
    const double expected = chance_distance(result, squared);
    return (Ratio){expected - observed * result->records, expected};
}

Ratio formula_kappa_linear(const MetricInput *input) {
    return weighted_kappa(input, false);
}

Ratio formula_kappa_quadratic(const MetricInput *input) {
    return weighted_kappa(input, true);
}

/* A group lacks the classes that it does not use, but they were decided all the same. */
Ratio formula_hamming_loss(const MetricInput *input) {
    const Result *const result = input->result;
    return (Ratio){result->cases.wrong_labels,
                   result->records * (double)result->context->classes.order.count};
}

/* The sets whose own rate is 0/0 weigh `undefined`. */
static Ratio mean_of_sets(const Result *result, double total, double undefined) {
    const double stand_in = result->context->options->zero_division;
    if (isnan(total))
        return ratio_undefined(WITHOUT_WHOLE_SETS);
    return isnan(stand_in) ? (Ratio){total, result_rest(result->records, undefined)}
                           : (Ratio){total + stand_in * undefined, result->records};
}

Ratio formula_samples_precision(const MetricInput *input) {
    return mean_of_sets(input->result, input->result->cases.precision,
                        input->result->cases.unpredicted);
}

Ratio formula_samples_recall(const MetricInput *input) {
    return mean_of_sets(input->result, input->result->cases.recall, input->result->cases.untrue);
}

Ratio formula_samples_f1(const MetricInput *input) {
    return mean_of_sets(input->result, input->result->cases.f1, input->result->cases.empty);
}

Ratio formula_samples_jaccard(const MetricInput *input) {
    return mean_of_sets(input->result, input->result->cases.jaccard, input->result->cases.empty);
}

/* The mean of a sum for the true side of each ranking, and if `wrong` for the other side too.
 * Each class of a set is a question of its own, so there it is the mean over those too. */
static Ratio mean_penalty(const Result *result, SumName if_positive, SumName if_negative,
                          bool wrong) {
    Ratio mean = {};
    for (const ClassCounts *entry = result->entries; entry < result->entries + result->count;
         entry++) {
        if (!entry->ranking)
            continue;
        if (!ranking_has_probabilities(entry->ranking))
            return ratio_undefined(NO_PROBABILITIES);
        mean.part += entry->ranking->positives[if_positive] +
                     (wrong ? entry->ranking->negatives[if_negative] : 0);
        mean.whole = result->records + (result->context->task->cases == CASE_SET ? mean.whole : 0);
    }
    return mean;
}

/* Two columns say the same thing twice, so scikit-learn halves their sum. A truth with no column
 * has probability 0. */
Ratio formula_brier(const MetricInput *input) {
    const Result *const result = input->result;
    Ratio mean = mean_penalty(result, SQUARES_IF_POSITIVE, SQUARES_IF_NEGATIVE, true);
    mean.part += result->columnless;
    mean.whole *=
        result->context->classes.columns == 2 && result->context->task->cases == CASE_LABEL ? 2 : 1;
    return mean;
}

Ratio formula_log_loss(const MetricInput *input) {
    const Result *const result = input->result;
    Ratio mean = mean_penalty(result, LOSS_IF_POSITIVE, LOSS_IF_NEGATIVE,
                              !result->context->task->scores_each_class ||
                                  result->context->task->cases == CASE_SET);
    mean.part -=
        result->columnless * log(DBL_EPSILON); /* a probability of 0, clipped like any other */
    return mean;
}

static Ratio calibration_error(const Ranking *ranking) {
    if (!ranking_has_probabilities(ranking))
        return ratio_undefined(NO_PROBABILITIES);
    Ratio mean = {0, ranking_weight(ranking)};
    for (size_t i = 0; i < CALIBRATION_BINS; i++) {
        const CalibrationBin bin = ranking_bin(ranking, i);
        mean.part += fabs(bin.positives - bin.scores);
    }
    return mean;
}

Ratio formula_ece(const MetricInput *input) {
    return calibration_error(input->ranking);
}

Ratio formula_top_ece(const MetricInput *input) {
    const Ranking *const confidence = input->result->confidence;
    return confidence ? calibration_error(confidence) : (Ratio){0, 0};
}
