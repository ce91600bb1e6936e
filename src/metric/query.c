#include "metric/query.h"

#include "base/number.h"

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
    return metric->unit != UNIT_COUNT;
}

bool query_has_interval(const Query *query) {
    const Metric *const metric = query->metric;
    if (query->average)
        return query->average != AVERAGE_WORST && metric->basis == FROM_OUTCOMES;
    return metric->unit == UNIT_SHARE || metric->least < metric->most;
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
    /* Bare names come first, since baseline_p is no test of the baseline. */
    for (query->bound = BOUND_NONE; query->bound < BOUND_COUNT; query->bound++)
        for (query->metric = METRICS; query->metric < METRICS + METRIC_COUNT; query->metric++)
            if (text_starts_with(rest, query->metric->name) &&
                text_is(text_after(rest, strlen(query->metric->name)),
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
    Buffer name = {};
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
    for (Query query = {}; query.across < ACROSS_COUNT; query.across++)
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

/* A mean of 0.7, 0.8 and 0.9 must not fail ">=0.8" by a rounding, nor 0.7 less 0.8 ">=-0.1". */
static unsigned relation_of(const Condition *condition, double value) {
    const double bound = condition->bound;
    const bool rounded = condition->query.metric->unit == UNIT_REAL || condition->query.average ||
                         condition->query.across;
    const bool subtracted = condition->query.subject == SUBJECT_DELTA ||
                            condition->query.across == ACROSS_GAP ||
                            condition->query.across == ACROSS_SD;
    const bool equal =
        value == bound ||
        (subtracted && condition->query.bound != BOUND_P && fabs(value - bound) <= 1e-14) ||
        (rounded && isfinite(bound) && fabs(value - bound) <= 1e-14 * fabs(bound));
    return equal ? IS_EQUAL : value < bound ? IS_LESS : IS_GREATER;
}

bool condition_holds(const Condition *condition, const Result *result) {
    const ValueRange range = query_range(&condition->query, result);
    unsigned possible = relation_of(condition, range.low) | relation_of(condition, range.high);
    possible |= possible == (IS_LESS | IS_GREATER) ? IS_EQUAL : 0;
    return !isnan(range.low) && !(possible & ~condition->accepted);
}
