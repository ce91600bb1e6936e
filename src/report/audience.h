/* Who a report is for: the one thing that views know about the format. */
#ifndef CMX_REPORT_AUDIENCE_H
#define CMX_REPORT_AUDIENCE_H

typedef enum {
    FOR_READER,      /* footers, remarks and findings; long tables are thinned */
    FOR_PAGE,        /* the same with room for more: figures by default, and every row */
    FOR_FIGURE,      /* one view that has a picture */
    FOR_SPREADSHEET, /* data rows alone; with groups, no section about all records */
    FOR_PROGRAM,     /* data rows alone */
    FOR_MONITOR,     /* the same, but of a matrix only the cells that occur are read */
    FOR_MERGING,     /* no tables: the counts themselves */
} Audience;

#endif
