/* The run of --merge: adds up saved counts, and reports once. */
#include "base/numeral.h"
#include "run/audit.h"
#include "run/run.h"
#include "run/signals.h"
#include "run/state.h"

/* False after a complaint. */
static bool check_merged(const Config *config, Loader *loader) {
    const char *const cause = loader_check(loader);
    const bool is_partial = loader->tally.traits & TRAIT_PARTIAL;
    const double bad = config->skip_bad ? 0 : loader->tally.bad;
    if (cause)
        message_fatal("%s", cause);
    if (is_partial)
        message_error(
            "the counts are partial: a limit, an error or a signal ended the run that made them");
    if (bad > 0)
        message_error("the counts include %s bad line%s; --skip-bad accepts that",
                      numeral_exact(bad).string, bad == 1 ? "" : "s");
    if (bad > 0 && config->worker.stops_at_bad_line)
        exit(STATUS_TROUBLE);
    return !is_partial && bad == 0;
}

Status run_merge(const Config *config) {
    /* Half of the counts make no report, so a request for one waits for the end. */
    signals_defer();
    Reporter reporter;
    State state = {0};
    Loader loader;
    Tally *const tally = &loader.tally;
    reporter_init(&reporter, config);
    loader_init(&loader);
    reporter.ledger = &loader.ledger;
    if (config->state_file.size)
        state_open(&state, config, &loader);
    for (size_t i = 0; i < config->inputs.count; i++) {
        const char *const path = config->inputs.items[i].bytes;
        const int descriptor = file_open(path);
        state_read_counts(&loader, descriptor, file_name(path), config);
        file_close(descriptor);
    }

    if (config->schema.task != TASK_OPEN) {
        if (!tally_admit(tally, config->schema.task))
            message_fatal(
                "-l or -s is at odds with the kind of these counts; give it with -F counts");
        tally->traits |= TRAIT_VOUCHED;
    }
    tally_settle(tally);
    const bool is_last_stage = config->format->audience != FOR_MERGING || config->state_file.size;
    bool had_trouble = is_last_stage && tally->word_among_scores && !audit_scores(tally, config);
    had_trouble |= is_last_stage && !check_merged(config, &loader);
    reporter_evaluate(&reporter, tally, OCCASION_FINAL);
    reporter_publish(&reporter, 0);
    if (state_may_save_last(&state, &reporter, had_trouble))
        had_trouble |= !state_save(&state, tally);

    const Status status = had_trouble ? STATUS_TROUBLE : reporter_status(&reporter);
    loader_free(&loader);
    state_close(&state);
    reporter_free(&reporter);
    return status;
}
