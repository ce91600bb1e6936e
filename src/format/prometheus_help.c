#include "format/prometheus_help.h"

#include "metric/query.h"

#include <assert.h>

/* What the series of a table are about. */
static const struct TableScope {
    const char *table, *scope;
    bool keeps_rows;
} SCOPES[] = {
    {"summary", nullptr, .keeps_rows = true},
    {"matrix", "by true and predicted class", .keeps_rows = true},
    {"cells", "by true and predicted class", .keeps_rows = true},
    {"classes", "by class", .keeps_rows = true},
    {"by_group", "by group", .keeps_rows = true},
    {"predictions", "by predicted label", .keeps_rows = true},
    {"confusions", "for the largest confusions"},
    {"thresholds", "by threshold"},
    {"roc", "by threshold"},
    {"pr", "by threshold"},
    {"coverage", "by threshold of confidence"},
    {"calibration", "by bin of scores"},
    {"comparison", "by metric"},
    {"spread", "by metric"},
    {"changes", "by class"},
    {"changed", "by whether this model fixed or broke them"},
};

/* The columns that are no metric. The first that fits is meant. */
static const struct {
    const char *figure, *definition;
    const char *table; /* or null for any */
} COLUMNS[] = {
    {"count", "records; with -w, their weight"},
    {"share", "share of the records that --normalize names", "matrix"},
    {"share", "share of the true class", "confusions"},
    {"share", "share of the predictions"},
    {"reverse", "records confused the other way"},
    {"one_way", "1 if a binomial test finds this way the commoner"},
    {"mean_score", "mean score"},
    {"observed", "share of records that are positive"},
    {"slack", "how many records each count may be off by"},
    {"value", "this model's value"},
    {"rival", "the rival's share of its predictions", "predictions"},
    {"rival", "the rival's value"},
    {"delta", "this model's share less the rival's", "predictions"},
    {"delta", "this model's value less the rival's"},
    {"low", "low end of the interval of delta"},
    {"high", "high end of the interval of delta"},
    {"p", "p-value of delta"},
    {"mean", "mean of the groups"},
    {"sd", "standard deviation of the groups"},
    {"min", "least of the groups"},
    {"max", "greatest of the groups"},
    {"gap", "greatest of the groups less the least"},
};

static const struct TableScope *scope_of(const char *table) {
    size_t i = 0;
    while (i < COUNT_OF(SCOPES) && strcmp(SCOPES[i].table, table) != 0)
        i++;
    assert(i < COUNT_OF(SCOPES));
    return &SCOPES[i];
}

static const char *column_definition(const char *table, Text figure) {
    size_t i = 0;
    while (i < COUNT_OF(COLUMNS) && !(text_is(figure, COLUMNS[i].figure) &&
                                      (!COLUMNS[i].table || strcmp(COLUMNS[i].table, table) == 0)))
        i++;
    assert(i < COUNT_OF(COLUMNS));
    return COLUMNS[i].definition;
}

static void add_clause(Buffer *out, const char *clause) {
    if (clause)
        buffer_printf(out, "; %s", clause);
}

/* The clauses are in the order in which they are worked out. */
static void add_query(Buffer *out, const Query *query) {
    static const char *const AVERAGES[AVERAGE_COUNT] = {
        [AVERAGE_MACRO] = "mean of the classes",
        [AVERAGE_WEIGHTED] = "mean of the classes, weighted by support",
        [AVERAGE_MICRO] = "of all classes pooled",
        [AVERAGE_WORST] = "of the worst class"};
    static const char *const SUBJECTS[SUBJECT_COUNT] = {
        [SUBJECT_RIVAL] = "the rival's", [SUBJECT_DELTA] = "this model's less the rival's"};
    static const char *const BOUNDS[BOUND_COUNT] = {[BOUND_LOW] = "low end of its interval",
                                                    [BOUND_HIGH] = "high end of its interval",
                                                    [BOUND_P] = "its p-value"};
    static const char *const COLUMN_ACROSS[ACROSS_COUNT] = {[ACROSS_MEAN] = "mean",
                                                            [ACROSS_SD] = "sd",
                                                            [ACROSS_MIN] = "min",
                                                            [ACROSS_MAX] = "max",
                                                            [ACROSS_GAP] = "gap"};
    buffer_add_string(out, query->metric->definition);
    add_clause(out, query->class.size ? "of the class named" : AVERAGES[query->average]);
    add_clause(out, SUBJECTS[query->subject]);
    add_clause(out, BOUNDS[query->bound]);
    if (query->across)
        add_clause(out, column_definition("spread", text_of(COLUMN_ACROSS[query->across])));
}

void prometheus_add_help(Buffer *out, const char *table, Text figure) {
    Query query;
    if (query_parse(&query, figure))
        add_query(out, &query);
    else
        buffer_add_string(out, column_definition(table, figure));
    add_clause(out, scope_of(table)->scope);
}

bool prometheus_figure_grows(const char *table, Text figure) {
    if (!scope_of(table)->keeps_rows)
        return false;
    Query query;
    if (!query_parse(&query, figure))
        return text_is(figure, "count");
    return query.metric->grows && !query.average && !query.subject && !query.bound && !query.across;
}
