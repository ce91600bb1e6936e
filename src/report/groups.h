/* What the tables with a row for each group share: their key columns, and the rows to show. */
#ifndef CMX_REPORT_GROUPS_H
#define CMX_REPORT_GROUPS_H

#include "report/section.h"

/* As section_table, with a column for each key first. */
Table *groups_table(SectionBuilder *section, const char *name, const char *headers,
                    const Queries *queries);

/* These add a row, and return its values after the keys. */
Value *groups_add_row(SectionBuilder *section, Table *table, const Result *group);
Value *groups_add_footer(Table *table, const char *name);

typedef struct {
    const Result **items;
    size_t count;
    Text caption; /* for people, if some are left out */
} ShownGroups;

/* Those that --sort and --top choose, or in a long trend the worst. */
ShownGroups groups_shown(SectionBuilder *section);

#endif
