#include "run/state.h"

#include "base/clock.h"
#include "base/message.h"
#include "run/counts_file.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <sys/wait.h>
#include <unistd.h>

/* Writing fewer takes no longer than the disk does to confirm it. */
enum { MANY_HALVES = 20000 };

static bool lock(int descriptor) {
    return fcntl(descriptor, F_SETLK, &(struct flock){.l_type = F_WRLCK}) == 0;
}

void state_init(State *state, const Config *config) {
    *state = (State){};
    state->resumption.late = (Late){
        .table.limit = config->max_memory / 8 * 3,
        .patience = (uint64_t)fmin(ceil(1000 * config->wait.seconds), (double)LATEST_MILLISECOND)};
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
    state->path = path;
    state->locked = fdopen(descriptor, "r");
    state->inputs_are_files = !config->follows;
    for (size_t i = 0; !config->follows && i < config->inputs.count; i++)
        state->inputs_are_files &= S_ISREG(file_status(config->inputs.items[i].bytes).st_mode);

    loader->resumption = &state->resumption;
    counts_read_file(loader, descriptor, path, config);
    loader->resumption = nullptr;
    const char *const cause = held.st_size && !loader->ledger.has_setup
                                  ? "not a whole file of counts, so it is left alone"
                                  : loader_check(loader);
    if (cause)
        message_fatal("--state %s: %s", path, cause);
}

static bool begin_file(State *state) {
    return replacement_begin(&state->replacement, state->path, ".cmx-new") &&
           lock(fileno(state->replacement.file));
}

static void write_file(State *state, const Tally *tally) {
    Buffer out = {.sink = state->replacement.file};
    saved_write(&out, tally, nullptr, &state->resumption);
    buffer_drain(&out);
    buffer_free(&out);
}

static bool end_file(State *state, bool is_written) {
    Replacement *const replacement = &state->replacement;
    const bool saved = is_written && replacement_commit(replacement, true);
    if (saved) {
        FILE *const old = state->locked;
        state->locked = replacement->file;
        replacement->file = old;
    } else {
        message_error("--state %s: cannot save: %s; it still holds the last save", state->path,
                      strerror(errno));
    }
    replacement_end(replacement);
    return saved;
}

/* Only the parent puts the file in place, so a child that outlives it does no harm. */
static bool await_saver(State *state, int options) {
    int status = 0;
    const pid_t ended = state->saver ? waitpid(state->saver, &status, options) : 0;
    if (!ended)
        return true;
    const double now = clock_now();
    state->saver = 0;
    state->rests_until = now + (now - state->busy_since);
    if (ended > 0)
        errno = WIFEXITED(status) ? WEXITSTATUS(status) : EINTR;
    return end_file(state, ended > 0 && !errno);
}

bool state_save(State *state, Tally *tally) {
    const bool was_saved = await_saver(state, 0);
    if (!state->path || tally->traits & TRAIT_PARTIAL)
        return was_saved;
    tally_settle(tally);
    const bool is_open = begin_file(state);
    if (is_open)
        write_file(state, tally);
    return end_file(state, is_open) && was_saved;
}

bool state_begin_saving(State *state, Tally *tally) {
    assert(!state->saver);
    if (!state->path || tally->traits & TRAIT_PARTIAL ||
        late_count(&state->resumption.late) < MANY_HALVES)
        return state_save(state, tally);
    tally_settle(tally);
    signal(SIGCHLD, SIG_DFL); /* if it is ignored, there is no status to wait for */
    const pid_t child = begin_file(state) ? fork() : -1;
    if (child < 0)
        return end_file(state, false);
    if (!child) {
        FILE *const file = state->replacement.file;
        write_file(state, tally);
        _exit(fflush(file) || ferror(file) || fsync(fileno(file)) ? MAX(errno, 1) : 0);
    }
    state->saver = child;
    state->busy_since = clock_now();
    return true;
}

bool state_is_busy(const State *state) {
    return state->saver || clock_now() < state->rests_until;
}

bool state_attend(State *state) {
    return await_saver(state, WNOHANG);
}

bool state_await(State *state) {
    return await_saver(state, 0);
}

void state_close(State *state) {
    assert(!state->saver);
    if (state->locked)
        fclose(state->locked);
    bookmarks_free(&state->resumption.bookmarks);
    late_free(&state->resumption.late);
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
