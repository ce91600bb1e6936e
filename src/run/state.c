#include "run/state.h"

#include "base/glyph.h"
#include "base/message.h"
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

void counts_load(Loader *loader, int descriptor, const char *name, size_t max_memory) {
    BlockReader reader;
    Block block = {0};
    reader_init(&reader, descriptor, 0);
    reader_begin(&reader, (Dialect){SYNTAX_LINES, '\n'}, 0);
    while (reader_take(&reader, (Patience){-1, INFINITY}, &block) == READ_READY) {
        load_block(loader, &block, name);
        const Limit limit =
            tally_bytes(&loader->tally) > max_memory ? LIMIT_MEMORY : tally_limit(&loader->tally);
        if (limit)
            message_fatal("%s: %s", name, limit_message(limit));
    }
    if (reader.error)
        message_fatal("%s: %s", name, strerror(reader.error));
    buffer_free(&block.memory);
    reader_free(&reader);
}

static bool lock(int descriptor) {
    return fcntl(descriptor, F_SETLK, &(struct flock){.l_type = F_WRLCK}) == 0;
}

/* Each save puts a new file in place, locked beforehand. A lock on one that has just been replaced
 * therefore means that another process is at work, as does a refusal. */
void state_open(State *state, const char *path, Loader *loader, size_t max_memory) {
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
    *state = (State){path, fdopen(descriptor, "r")};

    counts_load(loader, descriptor, path, max_memory);
    const char *const cause = held.st_size && !loader->ledger.has_setup
                                  ? "not a whole file of counts, so it is left alone"
                                  : loader_check(loader);
    if (cause)
        message_fatal("--state %s: %s", path, cause);
}

bool state_save(State *state, const Tally *tally) {
    if (!state->path)
        return true;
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

void state_load(State *state, const Config *config, Loader *loader) {
    state_open(state, config->state_file.bytes, loader, config->max_memory);
    struct stat saved, output;
    if (config->output_file.size && stat(config->output_file.bytes, &output) == 0 &&
        stat(config->state_file.bytes, &saved) == 0 && same_file(&saved, &output))
        message_fatal("-o and --state cannot name the same file");
}

void state_report(State *state, Reporter *reporter, Tally *tally, Occasion occasion,
                  uint64_t records) {
    const Config *const config = reporter->config;
    Text word = {0};
    const double count = config->format->audience == FOR_MERGING ? 0 : tally_rescore(tally, &word);
    if (count > 0) {
        (config->skip_bad ? message_note : message_error)(
            "%s bad, with a word such as \"%s\" among the scores; -l "
            "reads labels instead",
            numeral_exact(count).string, glyph_shown(word).string);
        if (config->rules.strict)
            exit(STATUS_TROUBLE);
        reporter->had_trouble |= !config->skip_bad;
    }
    tally_settle(tally);
    reporter_evaluate(reporter, tally, occasion);
    if ((occasion == OCCASION_INTERIM || occasion >= OCCASION_CLOSING) &&
        !(tally->traits & TRAIT_PARTIAL) && !state_save(state, tally))
        reporter->had_trouble = true;
    reporter_publish(reporter, records);
}
