/* Report: takes a tally through the metrics, the views and a format, and voices its doubts. */
#ifndef CMX_CLI_REPORT_H
#define CMX_CLI_REPORT_H

#include "base/message.h"
#include "base/numeral.h"
#include "cli/counts.h"
#include "cli/output.h"
#include "cli/watch.h"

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
    State state;
    Watch watch;
    bool is_watching, in_series;
    const Ledger *ledger; /* of merged counts, or NULL */
    Buffer columns_read;
    LIST(const char *) said; /* topics, each of which comes up once */
    Numeral threshold;       /* of the last report that had one to choose, or empty */
    Status verdict;          /* of the last report */
    bool had_trouble;
} Reporter;

void reporter_init(Reporter *reporter, const Config *config);
void reporter_free(Reporter *reporter);

/* Opens the file of --state, and adds its counts to `loader`. */
void reporter_load_state(Reporter *reporter, Loader *loader);

/* Also saves the state. `records` is how many were ever read. */
void report(Reporter *reporter, Tally *tally, Occasion occasion, uint64_t records);

static inline Status reporter_status(const Reporter *reporter) {
    return reporter->had_trouble ? STATUS_TROUBLE : reporter->verdict;
}

#endif
