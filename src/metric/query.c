#include "metric/query.h"

#include "base/number.h"
#include "metric/statistics.h"

#include <assert.h>

const char *const AVERAGE_NAMES[] = {"", "macro", "weighted", "micro", "worst"};
static const char *const SUBJECT_NAMES[SUBJECT_COUNT] = {"", "rival", "delta"};
static const char *const ACROSS_NAMES[ACROSS_COUNT] = {"",           "groups_mean", "groups_sd",
                                                       "groups_min", "groups_max",  "groups_gap"};
static const char *const BOUND_SUFFIXES[BOUND_COUNT] = {"", "_low", "_high", "_p"};

static bool average_is_sound(const Query *query) {
    const Metric *const metric = query->metric;
    if (!metric_is_per_class(metric) || query->class.size)
        return false;
    if (query->average == AVERAGE_WORST)
        return metric->better != BETTER_NEITHER;
    return metric->unit != UNIT_COUNT &&
           (query->average != AVERAGE_MICRO || metric->basis == FROM_OUTCOMES);
}

bool query_has_interval(const Query *query) {
    const Metric *const metric = query->metric;
    if (query->average)
        return query->average != AVERAGE_WORST && metric->basis == FROM_OUTCOMES;
    return metric->unit == UNIT_SHARE || metric->variance || metric->least < metric->most;
}

bool query_is_sound(const Query *query) {
    const Metric *const metric = query->metric;
    if ((query->class.size && !metric_is_per_class(metric)) ||
        (query->average && !average_is_sound(query)))
        return false;
    if (query->subject && (metric->basis == FROM_VERSUS || metric->basis == FROM_RIVAL))
        return false;
    return !query->bound || (query_has_interval(query) &&
                             (query->bound != BOUND_P || query->subject == SUBJECT_DELTA));
}

/* Takes one of `names` and an underscore off the front. 0 if none is there. */
static unsigned take_prefix(Text *rest, const char *const *names, unsigned count) {
    for (unsigned i = 1; i < count; i++) {
        const size_t size = strlen(names[i]);
        if (rest->size > size && text_starts_with(*rest, names[i]) && rest->bytes[size] == '_') {
            *rest = text_after(*rest, size + 1);
            return i;
        }
    }
    return 0;
}

bool query_parse(Query *query, Text name) {
    *query = (Query){.name = name, .class = name};
    Text rest = text_cut(&query->class, ':');
    query->across = (Across)take_prefix(&rest, ACROSS_NAMES, ACROSS_COUNT);
    query->subject = (Subject)take_prefix(&rest, SUBJECT_NAMES, SUBJECT_COUNT);
    query->average = (Average)take_prefix(&rest, AVERAGE_NAMES, AVERAGE_COUNT);
    for (query->metric = METRICS; query->metric < METRICS + METRIC_COUNT; query->metric++)
        for (query->bound = BOUND_NONE;
             text_starts_with(rest, query->metric->name) && query->bound < BOUND_COUNT;
             query->bound++)
            if (text_is(text_after(rest, strlen(query->metric->name)),
                        BOUND_SUFFIXES[query->bound]))
                return query_is_sound(query) && (!query->class.bytes || query->class.size);
    return false;
}

Query query_named(const char *name) {
    Query query;
    const bool known = query_parse(&query, text_of(name));
    assert(known);
    (void)known;
    return query;
}

static void list_bounds(Dictionary *names, Query query) {
    Buffer name = {0};
    for (query.bound = BOUND_NONE; query.bound < BOUND_COUNT; query.bound++) {
        if (!query_is_sound(&query))
            continue;
        name.size = 0;
        buffer_printf(&name, "%s%s%s%s%s%s%s%s", ACROSS_NAMES[query.across],
                      query.across ? "_" : "", SUBJECT_NAMES[query.subject],
                      query.subject ? "_" : "", AVERAGE_NAMES[query.average],
                      query.average ? "_" : "", query.metric->name, BOUND_SUFFIXES[query.bound]);
        dictionary_intern(names, buffer_text(&name));
    }
    buffer_free(&name);
}

void query_list_names(Dictionary *names) {
    for (Query query = {0}; query.across < ACROSS_COUNT; query.across++)
        for (query.subject = SUBJECT_OURS; query.subject < SUBJECT_COUNT; query.subject++)
            for (query.metric = METRICS; query.metric < METRICS + METRIC_COUNT; query.metric++)
                for (query.average = AVERAGE_NONE; query.average < AVERAGE_COUNT; query.average++)
                    list_bounds(names, query);
}

bool query_needs_rival(const Query *query) {
    return query->subject || query->metric->basis == FROM_RIVAL;
}

bool queries_are_across(const Query *queries, size_t count) {
    for (size_t i = 0; i < count; i++)
        if (!queries[i].across)
            return false;
    return count > 0;
}

Better query_better(const Query *query) {
    if (query->across == ACROSS_SD || query->across == ACROSS_GAP)
        return BETTER_LOWER;
    return query->bound == BOUND_P ? BETTER_NEITHER : query->metric->better;
}

bool query_needs_positive(const Query *query) {
    return metric_is_per_class(query->metric) && !query->average && !query->class.size;
}

static double value_of(Ratio ratio) {
    return ratio.whole != 0 ? ratio.part / ratio.whole : NAN;
}

static double evaluate(const Query *query, const MetricInput *input) {
    const Metric *const metric = query->metric;
    const Ratio ratio = metric_measure(metric, input);
    if (!query->bound)
        return value_of(ratio);
    const double sign = query->bound == BOUND_LOW ? -1 : 1, z = input->result->context->z;
    if (isnan(z) || ratio.obstacle)
        return NAN;
    if (ratio.whole == 0) /* nothing is known */
        return query->bound == BOUND_HIGH;
    if (!metric->variance)
        return wilson_bound(ratio.part, ratio.whole, sign * z);
    const double error = metric->error ? value_of(metric->error(input)) : 0;
    const double end = value_of(ratio) + sign * (z * sqrt(metric->variance(input)) + error);
    return end < 0 ? 0 : end > 1 ? 1 : end;
}

static MetricInput input_for(const Result *result, size_t entry) {
    const ClassCounts *const counts = entry == NO_ENTRY ? NULL : &result->entries[entry];
    return (MetricInput){result, result_outcomes(result, entry), counts ? counts->support : 0,
                         counts ? counts->ranking : NULL};
}

double query_entry_value(const Query *query, const Result *result, size_t entry) {
    const MetricInput input = input_for(result, entry);
    return evaluate(query, &input);
}

static double pooled_value(const Query *query, const Result *result) {
    Result pooled = *result;
    MetricInput total = {.result = &pooled};
    pooled.records = 0;
    for (size_t i = 0; i < result->count; i++) {
        if (!class_is_averaged(&result->entries[i]))
            continue;
        const Outcomes o = result_outcomes(result, i), sum = total.outcomes;
        total.outcomes = (Outcomes){sum.tp + o.tp, sum.fp + o.fp, sum.fn + o.fn, sum.tn + o.tn};
        total.support += result->entries[i].support;
        pooled.records += result->records;
    }
    return evaluate(query, &total);
}

/* Zero would be a harsh stand-in for the ranking of a class with no records, so it gets none. */
static double mean_value(const Query *query, const Result *result) {
    const bool ranked = query->metric->basis == FROM_RANKING;
    if (ranked ? !result->context->task->scores_each_class : !result_is_classified(result))
        return NAN;
    Ratio mean = {0};
    for (size_t i = 0; i < result->count; i++) {
        if (!class_is_averaged(&result->entries[i]))
            continue;
        double value = query_entry_value(query, result, i);
        value = isnan(value) && !ranked ? result->context->options->zero_division : value;
        const double weight = query->average == AVERAGE_MACRO ? 1 : result->entries[i].support;
        if (!isnan(value))
            mean = (Ratio){mean.part + weight * value, mean.whole + weight};
    }
    return value_of(mean);
}

static double plain_value(const Query *query, const Result *result) {
    if (query->average)
        return query->average == AVERAGE_MICRO ? pooled_value(query, result)
                                               : mean_value(query, result);
    const Classes *const classes = &result->context->classes;
    if (query->class.size) {
        const Id class = classes_find(classes, query->class);
        return class == NO_ID ? NAN : query_entry_value(query, result, result_find(result, class));
    }
    if (metric_is_per_class(query->metric) && !classes->has_positive && result->records > 0)
        return NAN;
    return query_entry_value(query, result, result->positive);
}

static double value_with_counts(const Query *query, const Result *result, double more_tp,
                                double more_fp) {
    if (result->abstains) {
        const CurvePoint at = result->covered;
        const Result trial = result_covering(
            result, (CurvePoint){at.threshold, fmax(at.tp + more_tp, 0), fmax(at.fp + more_fp, 0)});
        return plain_value(query, &trial);
    }
    ClassCounts entries[2] = {result->entries[0], result->entries[1]};
    const ClassCounts positive = entries[result->positive];
    Result trial = *result;
    trial.entries = entries;
    result_split(
        &trial,
        (CurvePoint){result->threshold, fmin(fmax(positive.tp + more_tp, 0), positive.support),
                     fmin(fmax(positive.fp + more_fp, 0), entries[1 - result->positive].support)});
    return plain_value(query, &trial);
}

/* A metric only rises or only falls with each count, so its ends are at the corners. Near a corner
 * where it is undefined, it may be anything. */
static ValueRange range_over_slack(const Query *query, const Result *result, double slack) {
    ValueRange range = {INFINITY, -INFINITY};
    for (int corner = 0; corner < 4; corner++) {
        const double value = value_with_counts(query, result, corner & 1 ? slack : -slack,
                                               corner & 2 ? slack : -slack);
        if (isnan(value))
            return query->metric->unit == UNIT_SHARE ? (ValueRange){0, 1}
                                                     : (ValueRange){-INFINITY, INFINITY};
        range = (ValueRange){fmin(value, range.low), fmax(value, range.high)};
    }
    return range;
}

static bool feels_slack(const Query *query, const Result *result) {
    return result_slack(result) > 0 && !query->metric->error;
}

double query_value(const Query *query, const Result *result) {
    const double value = plain_value(query, result);
    if (!query->bound || !feels_slack(query, result) || isnan(value))
        return value;
    const ValueRange range = range_over_slack(query, result, result_slack(result));
    return query->bound == BOUND_LOW ? range.low : range.high;
}

const char *query_obstacle(const Query *query, const Result *result) {
    const ResultContext *const context = result->context;
    if (query->average && query->metric->basis == FROM_RANKING && context->task->has_scores &&
        !context->task->scores_each_class)
        return "without --probs";
    size_t entry = result->positive;
    if (query->class.size)
        entry = result_find(result, classes_find(&context->classes, query->class));
    else if (query->average || entry == NO_ENTRY)
        entry = result_majority(result);
    const MetricInput input = input_for(result, entry);
    const char *const obstacle = metric_measure(query->metric, &input).obstacle;
    return !obstacle && query->bound && context->is_fractional ? WITH_FRACTIONAL_WEIGHTS : obstacle;
}

/* The error of a mean is at most the mean of the errors, and an interval already includes it. */
ValueRange query_range(const Query *query, const Result *result) {
    const double value = query_value(query, result);
    if (feels_slack(query, result) && !query->bound && !isnan(value))
        return range_over_slack(query, result, result_slack(result));
    if (!query->metric->error || query->bound || isnan(value))
        return (ValueRange){value, value};
    Metric bound = *query->metric;
    bound.measure = bound.error;
    Query same = *query;
    same.metric = &bound;
    const double error = query_value(&same, result);
    return error > 0 ? (ValueRange){fmax(value - error, 0), fmin(value + error, 1)}
                     : (ValueRange){value, value};
}

bool query_varies_coverage(const Query *goal, const Condition *given, size_t given_count) {
    bool varies = goal->metric->basis == FROM_CONFIDENCE;
    for (size_t i = 0; i < given_count; i++)
        varies |= given[i].query.metric->basis == FROM_CONFIDENCE;
    return varies;
}

/* The operator is the last one, since a class's name may hold such signs too. */
bool condition_split(Condition *condition, Text text) {
    static const struct {
        const char *sign;
        unsigned accepted;
    } OPERATORS[] = {
        {">=", IS_GREATER | IS_EQUAL},
        {"<=", IS_LESS | IS_EQUAL},
        {"==", IS_EQUAL},
        {"!=", IS_LESS | IS_GREATER},
        {">", IS_GREATER},
        {"<", IS_LESS},
        {"=", IS_EQUAL},
    };
    size_t end = text.size;
    while (end && !strchr("<>=", text.bytes[end - 1]))
        end--;
    for (size_t i = 0; i < COUNT_OF(OPERATORS); i++) {
        const size_t size = strlen(OPERATORS[i].sign);
        if (end > size && text_starts_with(text_after(text, end - size), OPERATORS[i].sign)) {
            *condition = (Condition){text,
                                     {.name = text_trim((Text){text.bytes, end - size})},
                                     OPERATORS[i].accepted,
                                     number_parse(text_trim(text_after(text, end)))};
            return !isnan(condition->bound);
        }
    }
    return false;
}

/* A mean of 0.7, 0.8 and 0.9 must not fail ">=0.8" by a rounding. */
static unsigned relation_of(const Condition *condition, double value) {
    const double bound = condition->bound;
    const bool rounded = condition->query.metric->unit == UNIT_REAL || condition->query.average;
    const bool equal = value == bound ||
                       (rounded && isfinite(bound) && fabs(value - bound) <= 1e-14 * fabs(bound));
    return equal ? IS_EQUAL : value < bound ? IS_LESS : IS_GREATER;
}

bool condition_holds(const Condition *condition, const Result *result) {
    const ValueRange range = query_range(&condition->query, result);
    unsigned possible = relation_of(condition, range.low) | relation_of(condition, range.high);
    possible |= possible == (IS_LESS | IS_GREATER) ? IS_EQUAL : 0;
    return !isnan(range.low) && !(possible & ~condition->accepted);
}
