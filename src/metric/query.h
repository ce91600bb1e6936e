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
    AVERAGE_COUNT
} Average;
typedef enum { BOUND_NONE, BOUND_LOW, BOUND_HIGH, BOUND_COUNT } Bound;

extern const char *const AVERAGE_NAMES[AVERAGE_COUNT];

struct Query {
    Text name;
    const Metric *metric;
    Average average;
    Bound bound;
    Text class; /* empty for the positive one */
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

/* NaN if undefined. */
double query_value(const Query *query, const Result *result);

/* The value of a per-class metric for one entry. */
double query_entry_value(const Query *query, const Result *result, size_t entry);

/* Why a query that has no value has none, to follow "is undefined"; NULL for 0/0. */
const char *query_obstacle(const Query *query, const Result *result);

/* Where the true value lies. The ends differ only if scores were merged. */
typedef struct {
    double low, high;
} ValueRange;

ValueRange query_range(const Query *query, const Result *result);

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
