#define _GNU_SOURCE /* for F_SETPIPE_SZ, where there is one */
#include "scan/reader.h"

#include "base/clock.h"
#include "scan/fault.h"
#include "scan/kernel.h"
#include "scan/reader_steps.h"

#include <errno.h>
#include <fcntl.h>
#include <math.h>
#include <poll.h>
#include <sys/stat.h>
#include <unistd.h>

enum { SPINS = 20000 };

void pad_buffer(Buffer *buffer) {
    memset(buffer_room(buffer, PADDING), 0, PADDING);
}

void reader_init(BlockReader *reader, int descriptor, uint64_t skipped_lines) {
    *reader = (BlockReader){.descriptor = descriptor,
                            .read_size = READ_SIZE,
                            .line = 1,
                            .lines_to_drop = skipped_lines};
    pthread_mutex_init(&reader->lock, nullptr);
    pthread_cond_init(&reader->turned, nullptr);
    struct stat status;
    reader->is_file = fstat(descriptor, &status) == 0 && S_ISREG(status.st_mode);
    reader->size = reader->is_file ? (uint64_t)status.st_size : 0;
    reader->start = reader->size && !descriptor ? (uint64_t)lseek(descriptor, 0, SEEK_CUR) : 0;
#ifdef F_SETPIPE_SZ
    if (!reader->is_file) /* the writer and cmx then wait for each other far less often */
        fcntl(descriptor, F_SETPIPE_SZ, LARGEST_PIPE);
#endif
}

void reader_free(BlockReader *reader) {
    if (reader->shared) /* as if it had been read in the usual way */
        lseek(reader->descriptor, 0, SEEK_END);
    pthread_mutex_destroy(&reader->lock);
    pthread_cond_destroy(&reader->turned);
    buffer_free(&reader->pending);
    conversion_free(&reader->conversion);
}

void reader_allow_conversion(BlockReader *reader, Reading reading) {
    reader->conversion.reading = reading;
    reader->conversion.out = &reader->pending;
    reader->may_convert = true;
}

ssize_t reader_read_stream(const BlockReader *reader, Patience patience, char *bytes, size_t size) {
    if (reader->feed.read)
        return reader->feed.read(reader->feed.context, bytes, size);
    for (;;) {
        struct pollfd watched[] = {{reader->descriptor, POLLIN, 0}, {patience.wake, POLLIN, 0}};
        if (!reader->is_file) {
            const double wait = ceil(1000 * (patience.deadline - clock_now()));
            const int ready = poll(watched, COUNT_OF(watched), (int)fmin(fmax(wait, 0), 1e9));
            if (ready < 0 && errno == EINTR)
                continue;
            if (ready == 0 || watched[1].revents)
                return NOT_YET;
        }
        const ssize_t got = read(reader->descriptor, bytes, size);
        /* A signal that also killed the writer must be known before its last line is judged. */
        if (got == 0 && !reader->is_file && poll(&watched[1], 1, 0) > 0)
            return NOT_YET;
        if (got >= 0 || (errno != EINTR && errno != EAGAIN))
            return got;
    }
}

static ssize_t read_part(const BlockReader *reader, size_t turn, char *bytes) {
    const uint64_t start = reader->origin + (uint64_t)turn * reader->read_size;
    size_t size = 0;
    for (ssize_t got = 1; got && size < reader->read_size; size += (size_t)got)
        if ((got = pread(reader->descriptor, bytes + size, reader->read_size - size,
                         (off_t)(start + size))) < 0)
            return FAILED;
    return (ssize_t)size;
}

size_t reader_replace_returns(BlockReader *reader, char *bytes, size_t size) {
    size_t kept = 0;
    for (size_t i = 0; i < size; i++) {
        const char byte = bytes[i];
        if (byte != '\n' || !reader->after_return)
            bytes[kept++] = byte == '\r' ? '\n' : byte;
        reader->after_return = byte == '\r';
    }
    return kept;
}

size_t reader_receive(BlockReader *reader, char *bytes, ssize_t got, int error) {
    if (got == FAILED)
        reader->error = error;
    const size_t size = got > 0 ? (size_t)got : 0;
    reader->exhausted = reader->shared ? size < reader->read_size : !size;
    reader->progress += size;
    return reader->bare_returns ? reader_replace_returns(reader, bytes, size) : size;
}

void reader_convert(BlockReader *reader, char *bytes, size_t size, size_t room) {
    Conversion *const conversion = &reader->conversion;
    size = reader->is_drained ? 0 : size;
    reader->is_drained |= reader->exhausted;
    memset(bytes + size, 0, PADDING);
    conversion_feed(conversion, bytes, size, room, reader->is_drained);
    if (conversion->failure.size)
        buffer_string(&conversion->failure);
    reader->exhausted = conversion->failure.size || (reader->is_drained && !conversion->has_more);
}

static void pass_over(BlockReader *reader, Text text) {
    LineNumbers *const origins = &reader->conversion.origins;
    const size_t lines = kernel->count_lines(text);
    reader->offset += text.size;
    reader->line += lines;
    if (origins->count) {
        assert(lines <= origins->count);
        origins->count -= lines;
        memmove(origins->items, origins->items + lines, origins->count * sizeof *origins->items);
    }
}

void reader_skip(BlockReader *reader, size_t size) {
    Buffer *const pending = &reader->pending;
    pad_buffer(pending);
    pass_over(reader, (Text){pending->bytes, size});
    pending->size -= size;
    if (size)
        memmove(pending->bytes, pending->bytes + size, pending->size);
}

void reader_tidy_pending(BlockReader *reader) {
    Buffer *const pending = &reader->pending;
    Text rest = buffer_text(pending);
    while (reader->lines_to_drop && rest.size) {
        text_cut(&rest, '\n');
        reader->lines_to_drop -= rest.bytes != nullptr;
    }
    reader_skip(reader, pending->size - rest.size);
    if (reader->exhausted && !reader->error && !reader->cut_short && pending->size &&
        pending->bytes[pending->size - 1] != '\n') {
        buffer_add_byte(pending, '\n');
        reader->added_newline = true;
    }
    pad_buffer(pending);
}

void reader_place_block(const BlockReader *reader, Block *block, Text text) {
    block->text = text;
    block->offset = reader->offset;
    block->line = reader->line;
    block->line_count = 0;
    block->origins = nullptr;
    block->overlong = block->lacked_end = block->ends_paragraph = false;
}

ReadOutcome reader_drop_overlong(BlockReader *reader, Block *block) {
    reader_place_block(reader, block, text_of(""));
    block->overlong = true;
    reader->lines_to_drop = 1;
    reader->unsearched = true;
    return READ_READY;
}

void reader_begin(BlockReader *reader, Dialect dialect, size_t skipped) {
    reader->dialect = dialect;
    reader->unsearched = true;
    reader_skip(reader, skipped);
    const off_t origin =
        reader->size > 2 * reader->read_size ? lseek(reader->descriptor, 0, SEEK_CUR) : -1;
    reader->shared = origin >= 0;
    reader->origin = (uint64_t)origin;
}

/* Copies the origins of a block's lines to the end of its memory. */
static void attach_origins(const BlockReader *reader, Block *block) {
    const LineNumbers *const origins = &reader->conversion.origins;
    const size_t size = origins->count * sizeof *origins->items;
    if (size)
        block->origins =
            memcpy(block->memory.bytes + block->memory.size + PADDING, origins->items, size);
}

uint64_t block_origin(const Block *block, uint64_t line) {
    if (block->origins && line - block->line < block->line_count)
        memcpy(&line, block->origins + (line - block->line) * sizeof line, sizeof line);
    return line;
}

/* The size of some whole records up to their last empty line, or 0. */
static size_t whole_paragraphs(Dialect dialect, Text text) {
    for (size_t end = text.size, start; end; end = start) {
        for (start = end - 1; start && text.bytes[start - 1] != '\n';)
            start--;
        if (line_is_empty(dialect, (Text){text.bytes + start, end - start - 1}))
            return whole_records(dialect, (Text){text.bytes, end}, false) == end ? end : 0;
    }
    return 0;
}

/* Hands out the whole records of `text`, which lies in the block, and keeps the rest. */
static void hand_out(BlockReader *reader, Block *block, Text text, size_t whole) {
    if (reader->keeps_paragraphs && !(reader->exhausted && whole == text.size)) {
        whole = whole_paragraphs(reader->dialect, (Text){text.bytes, whole});
        if (!whole && (!reader->feed.read || text.size >= reader->read_size)) {
            reader->lacks_paragraphs = reader->unsearched = true;
            reader_stop(reader);
        }
    }
    reader_place_block(reader, block, (Text){text.bytes, whole});
    block->ends_paragraph = reader->keeps_paragraphs;
    attach_origins(reader, block);
    pass_over(reader, block->text);
    block->line_count = reader->line - block->line;
    block->lacked_end = reader->added_newline && whole == text.size;
    reader->searched = 0;
    reader->pending.size = 0;
    buffer_add(&reader->pending, text_after(text, whole));
}

/* The general way: everything is in `pending`, and the block takes that buffer over. */
static ReadOutcome take_pending(BlockReader *reader, Block *block) {
    reader_tidy_pending(reader);
    buffer_room(&reader->pending, PADDING + reader->conversion.origins.count * sizeof(uint64_t));
    const Text text = buffer_text(&reader->pending);
    const bool too_long = text.size > LONGEST_RECORD + 1;
    const size_t whole =
        whole_records(reader->dialect, (Text){text.bytes, MIN(text.size, LONGEST_RECORD + 1)},
                      reader->exhausted && !too_long);
    reader->unsearched = too_long;
    if (!whole) {
        reader->searched = too_long ? 0 : text.size;
        reader_place_block(reader, block, text_of(""));
        return too_long            ? reader_drop_overlong(reader, block)
               : reader->exhausted ? READ_ENDED
                                   : READ_READY;
    }
    const Buffer spare = block->memory;
    block->memory = reader->pending;
    reader->pending = spare;
    hand_out(reader, block, text, whole);
    return READ_READY;
}

/* Searching a long record for its end after every read would take quadratic time. */
static bool can_search_later(const BlockReader *reader) {
    return !reader->exhausted && reader->pending.size < MIN(2 * reader->searched, LONGEST_RECORD) &&
           poll(&(struct pollfd){reader->descriptor, POLLIN, 0}, 1, 0) > 0;
}

static ReadOutcome take_fresh(BlockReader *reader, Block *block, char *fresh, size_t size) {
    if (reader->conversion.converter) {
        reader_convert(reader, fresh, size, HEADROOM);
        return take_pending(reader, block);
    }
    const Text tail = buffer_text(&reader->pending);
    if (tail.size > HEADROOM || reader->lines_to_drop || reader->exhausted || reader->unsearched) {
        buffer_add(&reader->pending, (Text){fresh, size});
        if (can_search_later(reader)) {
            reader_place_block(reader, block, text_of(""));
            return READ_READY;
        }
        return take_pending(reader, block);
    }
    memset(fresh + size, 0, PADDING);
    const Text text = {memcpy(fresh - tail.size, tail.bytes, tail.size), tail.size + size};
    hand_out(reader, block, text, whole_records(reader->dialect, text, false));
    return READ_READY;
}

static size_t draw_turn(BlockReader *reader, size_t seat) {
    const size_t now = reader->turn, seats = reader->seats;
    return seats ? now + (seat + seats - now % seats) % seats : reader->drawn++;
}

/* A turn is short, so it pays to spin before sleeping. False if the threads are stopped first. */
static bool await_turn(BlockReader *reader, size_t turn) {
    for (int spin = 0; spin < SPINS && !reader->is_stopping; spin++)
        if (reader->turn == turn)
            return true;
    pthread_mutex_lock(&reader->lock);
    reader->sleepers++;
    while (reader->turn != turn && !reader->is_stopping)
        pthread_cond_wait(&reader->turned, &reader->lock);
    reader->sleepers--;
    pthread_mutex_unlock(&reader->lock);
    return reader->turn == turn;
}

static void wake_sleepers(BlockReader *reader) {
    if (reader->sleepers) {
        pthread_mutex_lock(&reader->lock);
        pthread_cond_broadcast(&reader->turned);
        pthread_mutex_unlock(&reader->lock);
    }
}

void reader_seat(BlockReader *reader, size_t seats) {
    reader->seats = seats;
    reader->drawn = reader->turn;
    reader->is_stopping = false;
}

void reader_stop(BlockReader *reader) {
    reader->is_stopping = true;
    wake_sleepers(reader);
}

ReadOutcome reader_take(BlockReader *reader, Patience patience, Block *block) {
    block->memory.size = 0;
    char *const fresh =
        buffer_room(&block->memory, HEADROOM + reader->read_size + PADDING) + HEADROOM;
    const size_t turn = draw_turn(reader, block->seat);
    ssize_t got = reader->shared ? read_part(reader, turn, fresh) : 0;
    int error = errno;

    if (!await_turn(reader, turn)) {
        *block = (Block){text_of(""), .memory = block->memory, .seat = block->seat};
        return READ_READY;
    }
    ReadOutcome outcome = READ_PAUSED;
    if (reader->exhausted || (reader->unsearched && !reader->shared)) {
        outcome = take_pending(reader, block);
    } else {
        if (!reader->shared) {
            got = reader_read_stream(reader, patience, fresh, reader->read_size);
            error = errno;
        }
        if (got != NOT_YET)
            outcome = take_fresh(reader, block, fresh, reader_receive(reader, fresh, got, error));
    }
    reader->turn++;
    wake_sleepers(reader);
    return outcome;
}

const char *reader_failure(const BlockReader *reader) {
    struct stat now;
    if (reader->error)
        return strerror(reader->error);
    if (reader->conversion.failure.size)
        return reader->conversion.failure.bytes;
    const bool shrank =
        reader->size && reader->exhausted && fstat(reader->descriptor, &now) == 0 &&
        ((uint64_t)now.st_size < MAX(reader->size, reader->progress) ||
         ((uint64_t)now.st_size > reader->size && reader->start + reader->progress < reader->size));
    return shrank ? "the file was truncated while it was read" : nullptr;
}
