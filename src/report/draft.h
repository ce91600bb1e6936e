/* What the views share: tables of stored rows, columns of metrics, and the order of rows. */
#ifndef CMX_REPORT_DRAFT_H
#define CMX_REPORT_DRAFT_H

#include "base/glyph.h"
#include "base/numeral.h"
#include "report/view.h"

static inline bool is_for_people(const Draft *draft) {
    return draft->options->audience == FOR_READER || draft->options->audience == FOR_PAGE;
}

static inline bool wants_pictures(const Draft *draft) {
    return is_for_people(draft) || draft->options->audience == FOR_FIGURE;
}

/* Starts a table with the comma-separated `headers` and then the queries' names. The pointer is
 * good until the next table starts. */
Table *draft_table(Draft *draft, const char *name, const char *headers, const Queries *queries);

/* Gives a table room for `most` stored rows. */
void table_reserve(Draft *draft, Table *table, size_t most);

/* A blank new row of such a table. */
Value *table_add_row(Table *table);

/* Comma-separated names of metrics, as queries in the draft's arena. */
Queries draft_queries(Draft *draft, const char *names);

/* Those of --columns, else the `usual` ones. */
Queries draft_columns(Draft *draft, const char *usual);

/* The value of a metric that the program itself names. */
double draft_figure(const Draft *draft, const char *name);

Value metric_value(const Query *query, double number);
Value result_value(const Query *query, const Result *result);
Text entry_name(const Result *result, size_t entry);
Text group_name(const Result *result);

/* A number as people see it. */
Numeral draft_real(const Draft *draft, double number);
Numeral draft_count(const Draft *draft, double number);

/* Sorts by this key to put the worst first, or of plain counts the largest. */
uint64_t worst_first(const Query *query, double number, bool reversed);

#endif
