/* The run of --merge: adds up saved counts, and reports once. */
#include "run/against.h"
#include "run/counts_file.h"
#include "run/run.h"
#include "run/signals.h"
#include "run/state.h"

Status run_merge(const Config *given) {
    /* Half of the counts make no report, so a request for one waits for the end. */
    signals_defer();
    Config own = *given;
    const Config *const config = &own;
    Against against;
    against_open(&against, &own, &(Replay){});
    Reporter reporter;
    State state;
    Loader loader;
    Tally *const tally = &loader.tally;
    reporter_init(&reporter, config);
    loader_init(&loader);
    state_init(&state, config);
    reporter.ledger = &loader.ledger;
    if (config->state_file.size)
        state_open(&state, config, &loader);
    for (size_t i = 0; i < config->inputs.count; i++) {
        const char *const path = config->inputs.items[i].bytes;
        const int descriptor = file_open(path);
        counts_read_file(&loader, descriptor, file_name(path), config);
        file_close(descriptor);
    }

    counts_vouch(tally, config);
    tally_settle(tally);
    const bool is_last_stage = config->format->audience != FOR_MERGING || config->state_file.size;
    bool had_trouble = against.had_trouble;
    had_trouble |= is_last_stage && !counts_check_last(&loader, config, "");
    reporter_evaluate(&reporter, tally, OCCASION_FINAL);
    reporter_publish(&reporter, 0);
    if (state_may_save_last(&state, &reporter, had_trouble))
        had_trouble |= !state_save(&state, tally);

    const Status status = had_trouble ? STATUS_TROUBLE : reporter_status(&reporter);
    loader_free(&loader);
    state_close(&state);
    reporter_free(&reporter);
    against_free(&against);
    return status;
}
