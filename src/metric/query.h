/* Queries: a metric as the user names it, such as "macro_f1", "recall:fraud" or "accuracy_low", and
 * conditions such as "recall>=0.8". */
#ifndef CMX_METRIC_QUERY_H
#define CMX_METRIC_QUERY_H

#include "metric/registry.h"

typedef enum {
    AVERAGE_NONE,
    AVERAGE_MACRO,
    AVERAGE_WEIGHTED,
    AVERAGE_MICRO,
    AVERAGE_WORST,
    AVERAGE_COUNT
} Average;
typedef enum { BOUND_NONE, BOUND_LOW, BOUND_HIGH, BOUND_P, BOUND_COUNT } Bound;
typedef enum { SUBJECT_OURS, SUBJECT_RIVAL, SUBJECT_DELTA, SUBJECT_COUNT } Subject;
typedef enum {
    ACROSS_NONE,
    ACROSS_MEAN,
    ACROSS_SD,
    ACROSS_MIN,
    ACROSS_MAX,
    ACROSS_GAP,
    ACROSS_COUNT
} Across;

extern const char *const AVERAGE_NAMES[AVERAGE_COUNT];

/* A name is [ACROSS_][SUBJECT_][AVERAGE_]METRIC[_BOUND][:CLASS]. */
struct Query {
    Text name;
    const Metric *metric;
    Average average;
    Bound bound;
    Text class; /* empty for the positive one */
    Subject subject;
    Across across; /* the groups */
};

typedef LIST(Query) Queries;

/* False if no metric has that name. The query borrows it. */
bool query_parse(Query *query, Text name);

/* For a name that the program itself gives. */
Query query_named(const char *name);

/* Adds every name that parses, leaving out classes. */
void query_list_names(Dictionary *names);

/* Whether it makes sense to average or bound the metric so. */
bool query_is_sound(const Query *query);

/* Whether it is about the positive class, for want of another. */
bool query_needs_positive(const Query *query);

/* Whether it is a mean of the classes' values. */
static inline bool query_is_mean(const Query *query) {
    return query->average == AVERAGE_MACRO || query->average == AVERAGE_WEIGHTED;
}

/* Whether it is rival_, delta_ or drift. */
bool query_needs_rival(const Query *query);

/* Whether there are queries and all summarise the groups, so that one line answers them. */
bool queries_are_across(const Query *queries, size_t count);

/* Whether, with its average, it takes _low and _high, and as a delta _p. */
bool query_has_interval(const Query *query);

/* Whether its value takes a bootstrap, which is too slow to try at every threshold. */
bool query_is_resampled(const Query *query);

/* Which way is better, which for a spread or a p is not the metric's. */
Better query_better(const Query *query);

/* NaN if undefined. A summary of the groups is the same for every result of an evaluation. */
double query_value(const Query *query, const Result *result);

/* The value of a per-class metric for one entry. */
double query_entry_value(const Query *query, const Result *result, size_t entry);

/* The value of a groups_ query. Groups in which the metric is undefined are left out. */
double query_across(const Query *query, const Result *groups, size_t count);

/* Why a query that has no value has none, to follow "is undefined"; null for 0/0. */
const char *query_obstacle(const Query *query, const Result *result);

/* Where the true value lies. The ends differ only if scores were merged. */
typedef struct {
    double low, high;
} ValueRange;

ValueRange query_range(const Query *query, const Result *result);

/* Both ends, for the cost of one. They are NaN if there is no interval. */
ValueRange query_interval(const Query *query, const Result *result);

/* What query_interval costs, in the time it takes to read a record. It needs no clock. */
double query_interval_cost(const Query *query, const Result *result);

/* `low`, `high` and `p` are those of the delta. What is undefined is NaN. */
typedef struct {
    double value, rival, delta, low, high, p;
} Comparison;

/* These two ignore the query's subject and bound. */
Comparison query_compare(const Query *query, const Result *result);
Comparison query_compare_entry(const Query *query, const Result *result, size_t entry);

/* Sets of these make the operators. */
enum { IS_LESS = 1, IS_EQUAL = 2, IS_GREATER = 4 };

struct Condition {
    Text text;
    Query query;
    unsigned accepted;
    double bound;
};

typedef LIST(Condition) Conditions;

/* Whether a goal and its conditions are about where to abstain. */
bool query_varies_coverage(const Query *goal, const Condition *given, size_t given_count);

/* Splits NAME OP NUMBER, and leaves the name in query.name to be parsed. */
bool condition_split(Condition *condition, Text text);

/* Whether it holds over the value's whole range. False if that is undefined. */
bool condition_holds(const Condition *condition, const Result *result);

#endif
