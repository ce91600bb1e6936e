#include "run/counts_file.h"

#include "base/message.h"
#include "base/numeral.h"
#include "run/audit.h"

#include <inttypes.h>

static void load_block(Loader *loader, const Block *block, const char *name) {
    uint64_t line = block->line;
    for (Text rest = block->text; rest.size || block->overlong; line++) {
        const char *const cause = block->overlong ? fault_message(FAULT_LONG_RECORD)
                                                  : loader_add(loader, text_cut(&rest, '\n'));
        if (cause)
            message_fatal("%s:%" PRIu64 ": %s", name, line, cause);
    }
}

void counts_read(Loader *loader, BlockReader *reader, const char *name, const Config *config) {
    Block block = {};
    reader_begin(reader, WHOLE_LINES, 0);
    while (reader_take(reader, (Patience){-1, INFINITY}, &block) == READ_READY) {
        load_block(loader, &block, name);
        while (memory_in_use() > config_room_for_counts(config) && tally_shrink(&loader->tally))
            continue;
        const Limit limit = memory_in_use() > config_room_for_counts(config)
                                ? LIMIT_MEMORY
                                : tally_limit(&loader->tally);
        if (limit)
            message_fatal("%s: %s", name, limit_message(limit));
    }
    if (reader->error)
        message_fatal("%s: %s", name, strerror(reader->error));
    buffer_free(&block.memory);
}

void counts_read_file(Loader *loader, int descriptor, const char *name, const Config *config) {
    BlockReader reader;
    reader_init(&reader, descriptor, 0);
    counts_read(loader, &reader, name, config);
    reader_free(&reader);
}

bool counts_check_last(Loader *loader, const Config *config, const char *name) {
    Tally *const tally = &loader->tally;
    const char *const colon = *name ? ": " : "";
    tally_settle(tally);
    const bool has_scores_alone = !tally->word_among_scores || audit_scores(tally, config);
    const char *const cause = loader_check(loader);
    const bool is_partial = tally->traits & TRAIT_PARTIAL;
    const double bad = config->skip_bad ? 0 : tally->bad;
    if (cause)
        message_fatal("%s%s%s", name, colon, cause);
    if (is_partial)
        message_error("%s%sthe counts are partial: a limit, an error or a signal ended the run "
                      "that made them",
                      name, colon);
    if (bad > 0)
        message_error("%s%sthe counts include %s bad line%s; --skip-bad accepts that", name, colon,
                      numeral_exact(bad).string, bad == 1 ? "" : "s");
    if (bad > 0 && config->worker.stops_at_bad_line)
        exit(STATUS_TROUBLE);
    return has_scores_alone && !is_partial && bad == 0;
}

void counts_vouch(Tally *tally, const Config *config) {
    const Text refusal = config->schema.refusals[tally->task];
    if (tally->has_task && refusal.size)
        message_fatal("%.*s", (int)refusal.size, refusal.bytes);
    if (config->schema.task == TASK_OPEN)
        return;
    if (!tally_admit(tally, config->schema.task))
        message_fatal("-l or -s is at odds with the kind of these counts; give it with -F counts");
    tally->traits |= TRAIT_VOUCHED;
}
