/* Report: takes a tally through the metrics, the views and a format, and voices its doubts. */
#ifndef CMX_RUN_REPORTER_H
#define CMX_RUN_REPORTER_H

#include "base/message.h"
#include "base/numeral.h"
#include "count/saved.h"
#include "report/doubts.h"
#include "report/gate.h"
#include "run/output.h"
#include "run/watch.h"

typedef enum {
    OCCASION_PREVIEW, /* only to learn early that no report will make sense */
    OCCASION_INTERIM,
    OCCASION_REDRAW,  /* the terminal was resized */
    OCCASION_CLOSING, /* the last report is out already; what remains is to judge it as the last */
    OCCASION_FINAL,
} Occasion;

typedef struct {
    const Config *config;
    Output output;
    Watch watch;
    Alarms alarms;
    bool is_watching, in_series;
    bool shares_screen;   /* with standard error, where the drawing stands in for messages */
    bool has_forgotten;   /* reports leave out records that came before */
    const Ledger *ledger; /* of merged counts, or null */
    Buffer columns_read;
    LIST(const char *) said; /* topics, each of which comes up once */
    Numeral threshold;       /* of the last report that had one to choose, or empty */
    Status verdict;          /* of the last report */
    bool had_trouble;

    /* Between evaluating and publishing. */
    const Tally *tally; /* null at other times */
    Occasion occasion;
    MetricOptions settings;
    Evaluation evaluation;
    Doubts doubts;
    Gate gate;
} Reporter;

void reporter_init(Reporter *reporter, const Config *config);
void reporter_free(Reporter *reporter);

/* Works out the report that is published next, or exits if none makes sense. */
void reporter_evaluate(Reporter *reporter, const Tally *tally, Occasion occasion);

/* `records` is how many were ever read. */
void reporter_publish(Reporter *reporter, uint64_t records);

static inline Status reporter_status(const Reporter *reporter) {
    return reporter->had_trouble ? STATUS_TROUBLE : reporter->verdict;
}

#endif
