/* Tables and the document that holds them: all that views make, and all that formats know. */
#ifndef CMX_REPORT_TABLE_H
#define CMX_REPORT_TABLE_H

#include "base/arena.h"
#include "base/text.h"

typedef enum {
    VALUE_BLANK,
    VALUE_TEXT,  /* any bytes, so every format escapes it */
    VALUE_COUNT, /* whole, unless weights made it a fraction */
    VALUE_REAL,  /* people see it rounded; NaN is undefined */
    VALUE_P,     /* the same, but never rounded to zero, which would read as certain */
    VALUE_EXACT, /* a threshold: never rounded, so that it can be given back to -t */
} ValueKind;

typedef struct {
    ValueKind kind;
    double number;
    double shade; /* in a matrix, the cell's share of its row */
    Text text;
} Value;

typedef enum {
    SHAPE_ROWS,   /* `key_columns` columns say what a row is about, and the rest describe it */
    SHAPE_MATRIX, /* a column of true classes, then a column per predicted class */
    SHAPE_PAIRS,  /* a name, a value and, for people, a remark; people see no header */
} TableShape;

/* An input line that shows what a row is about. */
typedef struct {
    const char *file;
    uint64_t line;
    Text text;
} Quote;

typedef struct {
    const Quote *items;
    size_t count;
} Quotes;

typedef struct {
    double x, y;
} Point;

typedef enum {
    TRACE_LINE,   /* straight from point to point */
    TRACE_STEPS,  /* each point's y holds back to the x before it */
    TRACE_MARKED, /* a line with a mark on each of its few points */
} Trace;

/* A curve in the unit square. */
typedef struct {
    const char *title, *x_name, *y_name;
    Trace trace;
    const Point *points; /* x never falls; there may be several hundred thousand, or none */
    size_t point_count;
    Point chance[2]; /* the ends of the line that a model without skill would draw */
    const char *chance_name;
    Point operating;            /* where the report's threshold is */
    const char *operating_name; /* null if there is no such point */

    const char *name, *rival_name; /* of the two curves, for a legend; null if there is one */
    const Point *rival_points;     /* like `points`, and drawn behind them */
    size_t rival_point_count;
} Plot;

typedef struct {
    double time;      /* when the bucket starts, in Unix seconds */
    Text name;        /* the same for people */
    double value;     /* or NaN */
    double low, high; /* its interval, or NaN */
} TrendPoint;

/* A value over time. The line breaks at a NaN, and where points are more than `step` apart. */
typedef struct {
    const char *title, *y_name;
    const char *interval_name; /* "95% interval", or null if no point has one */
    double step;               /* in seconds */
    double bottom, top;        /* round ends for the y axis, which hold all that is drawn */
    const TrendPoint *points;  /* in order of time; at least one, and maybe many thousand */
    size_t point_count;
} Trend;

/* Takes a cell of a matrix: its row, its column not counting the key, and its value. */
typedef void CellVisitor(void *context, size_t row, size_t column, const Value *value);

/* The order in which tables get room on a screen that is too small for all. */
typedef enum { RANK_ASKED, RANK_KEY, RANK_DETAIL, RANK_EXTRA, RANK_COUNT } TableRank;

/* What such a screen tries to show of each, at the least. */
enum { FEW_ROWS = 3 };

typedef struct Table Table;
struct Table {
    const char *name; /* the view's */
    Text caption;     /* for people, above the table; may be empty */
    Text postscript;  /* for people, below it; may be empty */
    TableShape shape;
    const Text *headers;
    size_t columns, rows;
    size_t key_columns;
    size_t footer_columns, footer_rows; /* the last ones are totals or averages; only for people */
    size_t estimate_column; /* if not 0, a difference to draw; the next two are its interval */
    const Plot *plot;       /* or null */
    const Trend *trend;     /* or null; never with a plot */
    const Quotes *quotes;   /* one per row, or null */

    /* For a screen that cuts it: "3 of `listed_among` `listing`" then replaces the caption. */
    TableRank rank;
    Text listing; /* ends in a NUL; may be empty */
    size_t listed_among;

    /* Rows are made on demand, in any order, since a matrix may be too large to hold. */
    void (*fill)(const Table *table, size_t row, Value *values);
    const void *source;

    /* For a matrix that is drawn or monitored, whose rows are named as its columns are: visits the
     * cells that have weight, in no useful order. */
    void (*visit_cells)(const Table *table, CellVisitor *visit, void *context);
};

/* The tables about all records, or about one group of them. */
typedef struct {
    bool is_group;
    Text group;       /* for people: its keys in one text */
    const Text *keys; /* of a group: a value for each of the document's `key_names` */
    const Table *tables;
    size_t table_count;
} Section;

/* A condition of --require. */
typedef struct {
    Text condition; /* as the user wrote it; the same one may come twice */
    bool holds;     /* in every group; the status is 1 unless all do */
} Requirement;

/* One report. Sections of groups all hold the same views in the same order, and follow the section
 * about all records, if there is one. */
typedef struct {
    Text title;            /* "1000 records, 2 classes"; for people; may be empty */
    const Text *key_names; /* "group", or several that differ from every other name in use */
    size_t key_count;
    bool is_grouped; /* even if no group has a record yet */
    const Section *sections;
    size_t section_count;
    const Text *findings; /* plain sentences for people, after the tables */
    size_t finding_count;
    bool partial; /* a limit, a read error or a signal cut the reading short */
    const Requirement *requirements;
    size_t requirement_count;
    double last_record_at; /* in Unix seconds, or 0 if that is unknown */
    bool counts_only_grow; /* from report to report, unless they start again from zero */
    Arena arena;           /* owns what was made for it */
} Document;

static inline Value text_value(Text text) {
    return (Value){.kind = VALUE_TEXT, .text = text};
}

static inline Value number_value(ValueKind kind, double number) {
    return (Value){.kind = kind, .number = number};
}

#endif
