/* What the views share: tables of stored rows, columns of metrics, and the order of rows. */
#ifndef CMX_REPORT_SECTION_H
#define CMX_REPORT_SECTION_H

#include "base/glyph.h"
#include "base/numeral.h"
#include "report/layout.h"
#include "report/view.h"

static inline bool section_is_for_people(const SectionBuilder *section) {
    return section->options->audience == FOR_READER || section->options->audience == FOR_PAGE;
}

static inline bool section_is_for_programs(const SectionBuilder *section) {
    return section->options->audience == FOR_PROGRAM || section->options->audience == FOR_MONITOR;
}

static inline bool section_wants_pictures(const SectionBuilder *section) {
    return section_is_for_people(section) || section->options->audience == FOR_FIGURE;
}

/* Starts a table with the comma-separated `headers` and then the queries' names. The pointer is
 * good until the next table starts. */
Table *section_table(SectionBuilder *section, const char *name, const char *headers,
                     const Queries *queries);

/* Adds a last column, for how far the counts of each row may be off. */
void section_add_slack(SectionBuilder *section, Table *table);

/* The same for a table with a row for each of these steps, if it needs one. */
void section_add_slack_of_steps(SectionBuilder *section, Table *table, const CurvePoint *steps);

/* Gives a table room for `most` stored rows. */
void section_reserve_rows(SectionBuilder *section, Table *table, size_t most);

/* A blank new row of such a table. */
Value *section_add_row(Table *table);

/* Comma-separated names of metrics, as queries in the section's arena. */
Queries section_queries(SectionBuilder *section, const char *names);

/* For a list of such names that depends on the input. Taking it frees the buffer. */
void section_add_names(Buffer *names, bool wanted, const char *more);
Queries section_take_names(SectionBuilder *section, Buffer *names);

/* Those of --columns, else the `usual` ones. */
Queries section_columns(SectionBuilder *section, const char *usual);

/* The value of a metric that the program itself names. */
double section_figure(const SectionBuilder *section, const char *name);

Value section_value(const Query *query, double number);
Value section_measure(const Query *query, const Result *result);

/* A label as it is shown among footers with the space-separated `names`, which only people see. */
Text section_label(const SectionBuilder *section, Text label, const char *names);

/* A number as people see it. */
Numeral section_real(const SectionBuilder *section, double number);
Numeral section_count(const SectionBuilder *section, double number);

#endif
