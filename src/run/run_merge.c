/* The run of --merge: adds up saved counts, and reports once. */
#include "base/numeral.h"
#include "run/run.h"
#include "run/signals.h"
#include "run/state.h"

static void check_merged(const Config *config, Loader *loader, Reporter *reporter) {
    const char *const cause = loader_check(loader);
    if (cause)
        message_fatal("%s", cause);
    if (loader->tally.traits & TRAIT_PARTIAL) {
        message_error("the counts are partial: a limit ended the run that made them");
        reporter->had_trouble = true;
    }
    if (loader->tally.bad > 0 && !config->skip_bad) {
        message_error("the counts include %s bad line%s; --skip-bad accepts that",
                      numeral_exact(loader->tally.bad).string, loader->tally.bad == 1 ? "" : "s");
        reporter->had_trouble = true;
    }
    if (loader->tally.bad > 0 && config->rules.strict)
        exit(STATUS_TROUBLE);
}

Status run_merge(const Config *config) {
    /* Half of the counts make no report, so a request for one waits for the end. */
    signals_defer();
    Reporter reporter;
    State state = {0};
    Loader loader;
    reporter_init(&reporter, config);
    loader_init(&loader);
    reporter.ledger = &loader.ledger;
    if (config->state_file.size)
        state_load(&state, config, &loader);
    for (size_t i = 0; i < config->inputs.count; i++) {
        const char *const path = config->inputs.items[i].bytes;
        const int descriptor = file_open(path);
        counts_load(&loader, descriptor, file_name(path), config->max_memory);
        file_close(descriptor);
    }

    if (!tally_admit(&loader.tally, config->request.kind))
        message_fatal("-l or -s is at odds with the kind of these counts; give it with -F counts");
    if (config->request.kind != TASK_OPEN)
        loader.tally.traits |= TRAIT_VOUCHED;
    if (config->format->audience != FOR_MERGING || config->state_file.size)
        check_merged(config, &loader, &reporter);
    state_report(&state, &reporter, &loader.tally, OCCASION_FINAL, 0);

    const Status status = reporter_status(&reporter);
    loader_free(&loader);
    state_close(&state);
    reporter_free(&reporter);
    return status;
}
