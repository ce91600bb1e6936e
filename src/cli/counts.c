#include "cli/counts.h"

#include "base/message.h"
#include "cli/file.h"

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
            die("%s:%" PRIu64 ": %s", name, line, cause);
    }
}

void counts_load(Loader *loader, int descriptor, const char *name, size_t max_memory) {
    Feed feed;
    Block block = {0};
    feed_init(&feed, descriptor, 0);
    feed_begin(&feed, (Dialect){SYNTAX_LINES, '\n'}, 0);
    while (feed_take(&feed, (Patience){-1, INFINITY}, &block) == FEED_READY) {
        load_block(loader, &block, name);
        const Limit limit =
            tally_bytes(&loader->tally) > max_memory ? LIMIT_MEMORY : tally_limit(&loader->tally);
        if (limit)
            die("%s: %s", name, limit_message(limit));
    }
    if (feed.error)
        die("%s: %s", name, strerror(feed.error));
    buffer_free(&block.memory);
    feed_free(&feed);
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
        die("--state %s: %s", path, strerror(errno));
    if (!S_ISREG(held.st_mode))
        die("--state %s: not a regular file", path);
    if (!lock(descriptor) && errno != EAGAIN && errno != EACCES)
        die("--state %s: cannot lock it: %s", path, strerror(errno));
    if (!lock(descriptor) || stat(path, &named) || !same_file(&held, &named))
        die("--state %s: in use by another cmx; give each its own file, and --merge them", path);
    *state = (State){path, fdopen(descriptor, "r")};

    counts_load(loader, descriptor, path, max_memory);
    const char *const cause = held.st_size && !loader->ledger.has_setup
                                  ? "not a whole file of counts, so it is left alone"
                                  : loader_check(loader);
    if (cause)
        die("--state %s: %s", path, cause);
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
        complain("--state %s: cannot save: %s; it still holds the last save", state->path,
                 strerror(errno));
    }
    replacement_end(&replacement);
    return saved;
}

void state_close(State *state) {
    if (state->locked)
        fclose(state->locked);
}
