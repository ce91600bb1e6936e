#define _GNU_SOURCE /* for F_SETPIPE_SZ, where there is one */
#include "read/feed.h"

#include "base/clock.h"
#include "read/fault.h"
#include "read/kernel.h"
#include "read/sheet.h"

#include <errno.h>
#include <fcntl.h>
#include <math.h>
#include <poll.h>
#include <sys/stat.h>
#include <unistd.h>

/* A short unfinished record is copied in front of the next read, into the HEADROOM. */
enum { HEADROOM = 4096, FIRST_READ = 16 * 1024, ENOUGH_OPENING = 4 << 20, SPINS = 20000 };

void pad_buffer(Buffer *buffer) {
    memset(buffer_room(buffer, PADDING), 0, PADDING);
}

void feed_init(Feed *feed, int descriptor, uint64_t skipped_lines) {
    *feed = (Feed){.descriptor = descriptor,
                   .read_size = READ_SIZE,
                   .line = 1,
                   .lines_to_drop = skipped_lines};
    pthread_mutex_init(&feed->lock, NULL);
    pthread_cond_init(&feed->turned, NULL);
    struct stat status;
    feed->is_file = fstat(descriptor, &status) == 0 && S_ISREG(status.st_mode);
    feed->size = feed->is_file ? (uint64_t)status.st_size : 0;
#ifdef F_SETPIPE_SZ
    if (!feed->is_file) /* the writer and cmx then wait for each other far less often */
        fcntl(descriptor, F_SETPIPE_SZ, LARGEST_PIPE);
#endif
}

void feed_free(Feed *feed) {
    if (feed->shared) /* as if it had been read in the usual way */
        lseek(feed->descriptor, 0, SEEK_END);
    pthread_mutex_destroy(&feed->lock);
    pthread_cond_destroy(&feed->turned);
    buffer_free(&feed->pending);
}

/* The reading functions return a size, which is 0 at the end, or one of these. */
enum { FAILED = -1, NOT_YET = -2 };

static ssize_t read_stream(const Feed *feed, Patience patience, char *bytes, size_t size) {
    for (;;) {
        struct pollfd watched[] = {{feed->descriptor, POLLIN, 0}, {patience.wake, POLLIN, 0}};
        if (!feed->is_file) {
            const double wait = ceil(1000 * (patience.deadline - clock_now()));
            const int ready = poll(watched, COUNT_OF(watched), (int)fmin(fmax(wait, 0), 1e9));
            if (ready < 0 && errno == EINTR)
                continue;
            if (ready == 0 || watched[1].revents)
                return NOT_YET;
        }
        const ssize_t got = read(feed->descriptor, bytes, size);
        /* A signal that also killed the writer must be known before its last line is judged. */
        if (got == 0 && !feed->is_file && poll(&watched[1], 1, 0) > 0)
            return NOT_YET;
        if (got >= 0 || (errno != EINTR && errno != EAGAIN))
            return got;
    }
}

static ssize_t read_part(const Feed *feed, size_t ticket, char *bytes) {
    const uint64_t start = feed->origin + (uint64_t)ticket * feed->read_size;
    size_t size = 0;
    for (ssize_t got = 1; got && size < feed->read_size; size += (size_t)got)
        if ((got = pread(feed->descriptor, bytes + size, feed->read_size - size,
                         (off_t)(start + size))) < 0)
            return FAILED;
    return (ssize_t)size;
}

/* Makes each CR or CRLF an LF, wherever reads divide them, and returns the new size. */
static size_t replace_returns(Feed *feed, char *bytes, size_t size) {
    size_t kept = 0;
    for (size_t i = 0; i < size; i++) {
        const char byte = bytes[i];
        if (byte != '\n' || !feed->after_return)
            bytes[kept++] = byte == '\r' ? '\n' : byte;
        feed->after_return = byte == '\r';
    }
    return kept;
}

/* Notes what a read brought, and returns its size. */
static size_t receive(Feed *feed, char *bytes, ssize_t got, int error) {
    if (got == FAILED)
        feed->error = error;
    const size_t size = got > 0 ? (size_t)got : 0;
    feed->exhausted = feed->shared ? size < feed->read_size : !size;
    feed->progress += size;
    return feed->bare_returns ? replace_returns(feed, bytes, size) : size;
}

static void pass_over(Feed *feed, Text text) {
    feed->offset += text.size;
    feed->line += kernel->count_lines(text);
}

void feed_skip(Feed *feed, size_t size) {
    Buffer *const pending = &feed->pending;
    pad_buffer(pending);
    pass_over(feed, (Text){pending->bytes, size});
    pending->size -= size;
    if (size)
        memmove(pending->bytes, pending->bytes + size, pending->size);
}

/* Drops unwanted lines, and ends the last line if the input did not. */
static void tidy_pending(Feed *feed) {
    Buffer *const pending = &feed->pending;
    Text rest = buffer_text(pending);
    while (feed->lines_to_drop && rest.size) {
        text_cut(&rest, '\n');
        feed->lines_to_drop -= rest.bytes != NULL;
    }
    feed_skip(feed, pending->size - rest.size);
    if (feed->exhausted && !feed->error && !feed->cut_short && pending->size &&
        pending->bytes[pending->size - 1] != '\n')
        buffer_add_byte(pending, '\n');
    pad_buffer(pending);
}

/* Settles the line ends and the encoding, once there is a line end to go by. */
static void look_at_start(Feed *feed) {
    const Text text = buffer_text(&feed->pending);
    const size_t start = MIN(text.size, HEADROOM);
    feed->binary = memchr(text.bytes, '\0', start) || text_starts_with(text, "\x1F\x8B") ||
                   text_starts_with(text, "\xFF\xFE");
    const char *const newline = memchr(text.bytes, '\n', text.size);
    size_t returns = 0;
    for (const char *at = text.bytes;
         (at = memchr(at, '\r', (size_t)(text_end(text) - at))) && ++at < text_end(text);)
        returns += *at != '\n' && *at != '\r';
    feed->looked_at = newline || returns || feed->exhausted || text.size > LONGEST_RECORD;
    if (!feed->looked_at)
        return;
    pad_buffer(&feed->pending);
    feed->bare_returns = returns > kernel->count_lines(buffer_text(&feed->pending));
    if (feed->bare_returns)
        feed->pending.size = replace_returns(feed, feed->pending.bytes, feed->pending.size);
    if (text_starts_with(buffer_text(&feed->pending), BYTE_ORDER_MARK))
        feed_skip(feed, strlen(BYTE_ORDER_MARK));
}

static void place_block(const Feed *feed, Block *block, Text text) {
    block->text = text;
    block->offset = feed->offset;
    block->line = feed->line;
    block->overlong = false;
}

static FeedOutcome drop_overlong(Feed *feed, Block *block) {
    place_block(feed, block, text_of(""));
    block->overlong = true;
    feed->lines_to_drop = 1;
    feed->unsearched = true;
    return FEED_READY;
}

/* The size of the first `lines` lines that are not empty, or of as many whole ones as came. */
static size_t opening_size(Text text, size_t *lines) {
    size_t size = 0;
    for (Text rest = text; *lines && rest.size;) {
        const Text line = text_cut(&rest, '\n');
        if (rest.bytes) {
            size += line.size + 1;
            *lines -= text_trim(line).size > 0;
        }
    }
    return size;
}

/* False if the wait ended first. */
static bool read_opening(Feed *feed, Patience patience) {
    const size_t wanted = MAX(MIN(FIRST_READ, feed->read_size), feed->pending.size / 2);
    char *const room = buffer_room(&feed->pending, wanted + PADDING);
    const ssize_t got = read_stream(feed, patience, room, wanted);
    if (got == NOT_YET) {
        pad_buffer(&feed->pending);
        return false;
    }
    feed->pending.size += receive(feed, room, got, errno);
    if (!feed->looked_at)
        look_at_start(feed);
    return true;
}

FeedOutcome feed_peek(Feed *feed, size_t lines, Patience patience, Block *block) {
    const size_t most = MAX(lines, OPENING_LINES);
    for (;;) {
        if (feed->looked_at)
            tidy_pending(feed);
        const Text text = buffer_text(&feed->pending);
        size_t lacking = most;
        const size_t size = opening_size(text, &lacking), found = most - lacking;
        place_block(feed, block, (Text){text.bytes, size});
        if (!found && size) {
            feed_skip(feed, size);
        } else if (!found && text.size > LONGEST_RECORD) {
            if (!text_starts_with(text, "["))
                return drop_overlong(feed, block);
            feed->pending.bytes[text.size - 1] = '\n'; /* enough to be refused as a JSON array */
        } else if (feed->exhausted || feed->binary) {
            return FEED_ENDED;
        } else if (found >= lines || (found && text.size > ENOUGH_OPENING)) {
            return FEED_READY;
        } else if (!read_opening(feed, patience)) {
            block->text.bytes = feed->pending.bytes;
            return FEED_PAUSED;
        }
    }
}

void feed_begin(Feed *feed, Dialect dialect, size_t skipped) {
    feed->dialect = dialect;
    feed->unsearched = true;
    feed_skip(feed, skipped);
    const off_t origin =
        feed->size > 2 * feed->read_size ? lseek(feed->descriptor, 0, SEEK_CUR) : -1;
    feed->shared = origin >= 0;
    feed->origin = (uint64_t)origin;
}

/* Hands out the whole records of `text`, which lies in the block, and keeps the rest. */
static void hand_out(Feed *feed, Block *block, Text text, size_t whole) {
    place_block(feed, block, (Text){text.bytes, whole});
    pass_over(feed, block->text);
    feed->pending.size = 0;
    buffer_add(&feed->pending, text_after(text, whole));
}

/* The general way: everything is in `pending`, and the block takes that buffer over. */
static FeedOutcome take_pending(Feed *feed, Block *block) {
    tidy_pending(feed);
    const Text text = buffer_text(&feed->pending);
    const bool too_long = text.size > LONGEST_RECORD + 1;
    const size_t whole =
        whole_records(feed->dialect, (Text){text.bytes, MIN(text.size, LONGEST_RECORD + 1)},
                      feed->exhausted && !too_long);
    feed->unsearched = too_long;
    if (!whole) {
        place_block(feed, block, text_of(""));
        return too_long ? drop_overlong(feed, block) : feed->exhausted ? FEED_ENDED : FEED_READY;
    }
    const Buffer spare = block->memory;
    block->memory = feed->pending;
    feed->pending = spare;
    hand_out(feed, block, text, whole);
    return FEED_READY;
}

static FeedOutcome take_fresh(Feed *feed, Block *block, char *fresh, size_t size) {
    const Text tail = buffer_text(&feed->pending);
    if (tail.size > HEADROOM || feed->lines_to_drop || feed->exhausted || feed->unsearched) {
        buffer_add(&feed->pending, (Text){fresh, size});
        return take_pending(feed, block);
    }
    memset(fresh + size, 0, PADDING);
    const Text text = {memcpy(fresh - tail.size, tail.bytes, tail.size), tail.size + size};
    hand_out(feed, block, text, whole_records(feed->dialect, text, false));
    return FEED_READY;
}

/* A turn is short, so it pays to spin before sleeping. */
static void await_turn(Feed *feed, size_t ticket) {
    for (int spin = 0; spin < SPINS; spin++)
        if (feed->turn == ticket)
            return;
    pthread_mutex_lock(&feed->lock);
    feed->sleepers++;
    while (feed->turn != ticket)
        pthread_cond_wait(&feed->turned, &feed->lock);
    feed->sleepers--;
    pthread_mutex_unlock(&feed->lock);
}

static void end_turn(Feed *feed) {
    feed->turn++;
    if (feed->sleepers) {
        pthread_mutex_lock(&feed->lock);
        pthread_cond_broadcast(&feed->turned);
        pthread_mutex_unlock(&feed->lock);
    }
}

FeedOutcome feed_take(Feed *feed, Patience patience, Block *block) {
    block->memory.size = 0;
    char *const fresh =
        buffer_room(&block->memory, HEADROOM + feed->read_size + PADDING) + HEADROOM;
    const size_t ticket = feed->tickets++;
    ssize_t got = feed->shared ? read_part(feed, ticket, fresh) : 0;
    int error = errno;

    await_turn(feed, ticket);
    FeedOutcome outcome = FEED_PAUSED;
    if (feed->exhausted || (feed->unsearched && !feed->shared)) {
        outcome = take_pending(feed, block);
    } else {
        if (!feed->shared) {
            got = read_stream(feed, patience, fresh, feed->read_size);
            error = errno;
        }
        if (got != NOT_YET)
            outcome = take_fresh(feed, block, fresh, receive(feed, fresh, got, error));
    }
    end_turn(feed);
    return outcome;
}
