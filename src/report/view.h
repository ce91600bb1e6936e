/* The table of views. Each turns a result into tables, and knows nothing of formats. */
#ifndef CMX_REPORT_VIEW_H
#define CMX_REPORT_VIEW_H

#include "metric/evaluation.h"
#include "metric/query.h"
#include "report/audience.h"
#include "report/table.h"

typedef enum {
    VIEW_MATRIX,
    VIEW_CLASSES,
    VIEW_SUMMARY,
    VIEW_CONFUSIONS,
    VIEW_CELLS,
    VIEW_THRESHOLDS,
    VIEW_ROC,
    VIEW_PR,
    VIEW_CALIBRATION,
    VIEW_COVERAGE,
    VIEW_GROUPS,
    VIEW_COMPARISON,
    VIEW_COUNT,
} ViewId;

typedef enum { NORMALIZE_NOT, NORMALIZE_TRUE, NORMALIZE_PRED, NORMALIZE_ALL } Normalize;

/* What the user asked to see. */
typedef struct {
    Audience audience;
    ViewId views[VIEW_COUNT]; /* none for the default report */
    size_t view_count;
    Normalize normalize;
    Queries get, columns;
    bool gets_time; /* "time" was among the names of --get */
    size_t queries_before_time;
    Query sort; /* with no metric, the usual order */
    bool sort_reversed;
    size_t top;        /* or 0 */
    Text columns_read; /* for the title, if they were chosen by name */
    int digits;
    bool rounds_all; /* --digits was given, so it holds for programs and messages too */
    bool forgets;    /* by a window or --reset, so counts may fall */

    /* What heads a screen that may cut tables, whose worst rows then come first; or no metric. */
    Query watched;
} ReportOptions;

/* The section that is being made. */
typedef struct {
    const ReportOptions *options;
    const Evaluation *evaluation;
    const Result *result; /* one of its results */
    Arena *arena;
    bool is_default; /* the views were not named */
    LIST(Table) tables;
} SectionBuilder;

typedef struct {
    const char *name;
    void (*add)(SectionBuilder *section);
    bool needs_ranking, has_picture;
} View;

extern const View VIEWS[VIEW_COUNT];

/* Above this many classes, the default report has no matrix. */
enum { MOST_CLASSES_SHOWN = 30 };

void view_add_matrix(SectionBuilder *section);
void view_add_classes(SectionBuilder *section);
void view_add_summary(SectionBuilder *section);
void view_add_confusions(SectionBuilder *section);
void view_add_cells(SectionBuilder *section);
void view_add_thresholds(SectionBuilder *section);
void view_add_roc(SectionBuilder *section);
void view_add_pr(SectionBuilder *section);
void view_add_calibration(SectionBuilder *section);
void view_add_coverage(SectionBuilder *section);
void view_add_groups(SectionBuilder *section);
void view_add_comparison(SectionBuilder *section);

/* These have no name, and are parts of default reports. */
void view_add_best_thresholds(SectionBuilder *section);
void view_add_predictions(SectionBuilder *section);
void view_add_spread(SectionBuilder *section);
void view_add_group_comparison(SectionBuilder *section);

/* Whether it can be a column of the table of classes, or order it. */
bool view_classes_take(const Query *query);

bool view_is_wanted(const ReportOptions *options, ViewId view);
bool view_wants_group_curves(const ReportOptions *options);
bool view_wants_coverage(const ReportOptions *options);
void view_want(ReportOptions *options, ViewId view);

/* The document borrows from the evaluation. It is freed with its arena. */
void document_build(Document *document, const Evaluation *evaluation, const ReportOptions *options);

#endif
