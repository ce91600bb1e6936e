#include "run/state.h"

#include "base/message.h"
#include "run/audit.h"
#include "run/file.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <unistd.h>

static void load_block(Loader *loader, const Block *block, const char *name) {
    uint64_t line = block->line;
    for (Text rest = block->text; rest.size || block->overlong; line++) {
        const char *const cause = block->overlong ? fault_message(FAULT_LONG_RECORD)
                                                  : loader_add(loader, text_cut(&rest, '\n'));
        if (cause)
            message_fatal("%s:%" PRIu64 ": %s", name, line, cause);
    }
}

void state_read_counts(Loader *loader, BlockReader *reader, const char *name,
                       const Config *config) {
    Block block = {0};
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

void state_read_file(Loader *loader, int descriptor, const char *name, const Config *config) {
    BlockReader reader;
    reader_init(&reader, descriptor, 0);
    state_read_counts(loader, &reader, name, config);
    reader_free(&reader);
}

bool state_check_last_counts(Loader *loader, const Config *config, const char *name) {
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

void state_vouch(Tally *tally, const Config *config) {
    const Text refusal = config->schema.refusals[tally->task];
    if (tally->has_task && refusal.size)
        message_fatal("%.*s", (int)refusal.size, refusal.bytes);
    if (config->schema.task == TASK_OPEN)
        return;
    if (!tally_admit(tally, config->schema.task))
        message_fatal("-l or -s is at odds with the kind of these counts; give it with -F counts");
    tally->traits |= TRAIT_VOUCHED;
}

static bool lock(int descriptor) {
    return fcntl(descriptor, F_SETLK, &(struct flock){.l_type = F_WRLCK}) == 0;
}

/* Each save puts a new file in place, locked beforehand. A lock on one that has just been replaced
 * therefore means that another process is at work, as does a refusal. */
void state_open(State *state, const Config *config, Loader *loader) {
    const char *const path = config->state_file.bytes;
    const int descriptor = open(path, O_RDWR | O_CREAT | O_NONBLOCK, 0666);
    struct stat held, named;
    if (descriptor < 0 || fstat(descriptor, &held))
        message_fatal("--state %s: %s", path, strerror(errno));
    if (!S_ISREG(held.st_mode))
        message_fatal("--state %s: not a regular file", path);
    if (!lock(descriptor) && errno != EAGAIN && errno != EACCES)
        message_fatal("--state %s: cannot lock it: %s", path, strerror(errno));
    if (!lock(descriptor) || stat(path, &named) || !same_file(&held, &named))
        message_fatal("--state %s: in use by another cmx; give each its own file, and --merge them",
                      path);
    if (config->output_file.size && stat(config->output_file.bytes, &named) == 0 &&
        same_file(&held, &named))
        message_fatal("-o and --state cannot name the same file");
    *state = (State){path, fdopen(descriptor, "r"), true};
    for (size_t i = 0; i < config->inputs.count; i++)
        state->inputs_are_files &= S_ISREG(file_status(config->inputs.items[i].bytes).st_mode);

    state_read_file(loader, descriptor, path, config);
    const char *const cause = held.st_size && !loader->ledger.has_setup
                                  ? "not a whole file of counts, so it is left alone"
                                  : loader_check(loader);
    if (cause)
        message_fatal("--state %s: %s", path, cause);
}

bool state_save(State *state, Tally *tally) {
    if (!state->path || tally->traits & TRAIT_PARTIAL)
        return true;
    tally_settle(tally);
    Replacement replacement;
    bool saved =
        replacement_begin(&replacement, state->path, ".cmx-new") && lock(fileno(replacement.file));
    if (saved) {
        Buffer out = {.sink = replacement.file};
        saved_write(&out, tally, NULL);
        buffer_drain(&out);
        buffer_free(&out);
        saved = replacement_commit(&replacement, true);
    }
    if (saved) {
        FILE *const old = state->locked;
        state->locked = replacement.file;
        replacement.file = old;
    } else {
        message_error("--state %s: cannot save: %s; it still holds the last save", state->path,
                      strerror(errno));
    }
    replacement_end(&replacement);
    return saved;
}

void state_close(State *state) {
    if (state->locked)
        fclose(state->locked);
}

/* A stream that had bad lines may not come again, so the rest of it is kept. */
bool state_may_save_last(const State *state, const Reporter *reporter, bool had_trouble) {
    const bool has_failed = had_trouble || reporter_status(reporter) == STATUS_TROUBLE;
    const bool may_save = !has_failed || (!state->inputs_are_files && !reporter->had_trouble);
    if (state->path && has_failed)
        message_error(
            may_save ? "--state %s has the records that were counted, so do not send them again"
                     : "--state %s stays as it was, so that the run can be repeated",
            state->path);
    return may_save;
}
