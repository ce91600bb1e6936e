/* Gathers the opening of an input, and settles its line ends and its converter. */
#include "scan/fault.h"
#include "scan/kernel.h"
#include "scan/reader_steps.h"
#include "scan/sample.h"

#include <errno.h>

enum { FIRST_READ = 16 * 1024, ENOUGH_OPENING = 4 << 20 };

/* Converts the raw bytes that follow the first `kept` of `pending`. */
static void convert_pending(BlockReader *reader, size_t kept) {
    Buffer raw = {};
    buffer_add(&raw, text_after(buffer_text(&reader->pending), kept));
    pad_buffer(&raw);
    reader->pending.size = kept;
    reader_convert(reader, raw.bytes, raw.size, 0);
    buffer_free(&raw);
}

/* Settles the line ends and the encoding, once there is a line end to go by. */
static void look_at_start(BlockReader *reader) {
    const Text text = buffer_text(&reader->pending);
    const size_t start = MIN(text.size, HEADROOM);
    reader->binary = memchr(text.bytes, '\0', start) || text_starts_with(text, "\x1F\x8B") ||
                     text_starts_with(text, "\xFF\xFE");
    const char *const newline = memchr(text.bytes, '\n', text.size);
    size_t returns = 0;
    for (const char *at = text.bytes;
         (at = memchr(at, '\r', (size_t)(text_end(text) - at))) && ++at < text_end(text);)
        returns += *at != '\n' && *at != '\r';
    reader->looked_at = newline || returns || reader->exhausted || text.size > LONGEST_RECORD;
    if (!reader->looked_at)
        return;
    pad_buffer(&reader->pending);
    reader->bare_returns =
        !reader->feed.read && returns > kernel->count_lines(buffer_text(&reader->pending));
    if (reader->bare_returns)
        reader->pending.size =
            reader_replace_returns(reader, reader->pending.bytes, reader->pending.size);
    if (text_starts_with(buffer_text(&reader->pending), BYTE_ORDER_MARK))
        reader_skip(reader, strlen(BYTE_ORDER_MARK));
}

void reader_recall(BlockReader *reader, Text lines) {
    buffer_add(&reader->pending, lines);
    reader->looked_at = true;
    reader->may_convert = false;
}

uint64_t reader_held_lines(const BlockReader *reader) {
    uint64_t count = 0;
    for (size_t i = 0; i < reader->pending.size; i++)
        count += reader->pending.bytes[i] == '\n';
    return count;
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
static bool read_opening(BlockReader *reader, Patience patience) {
    const size_t wanted = MAX(MIN(FIRST_READ, reader->read_size), reader->pending.size / 2);
    char *const room = buffer_room(&reader->pending, wanted + PADDING);
    const ssize_t got = reader_read_stream(reader, patience, room, wanted);
    if (got == NOT_YET) {
        pad_buffer(&reader->pending);
        return false;
    }
    const size_t kept = reader->pending.size;
    reader->pending.size += reader_receive(reader, room, got, errno);
    if (reader->conversion.converter)
        convert_pending(reader, kept);
    else if (!reader->looked_at)
        look_at_start(reader);
    return true;
}

/* Offers the opening to the converters. False if one of them must see more of it. */
static bool offer_opening(BlockReader *reader) {
    Conversion *const conversion = &reader->conversion;
    if (!reader->may_convert || reader->lines_to_drop || reader->binary || !reader->pending.size)
        return true;
    pad_buffer(&reader->pending);
    const Text text = buffer_text(&reader->pending);
    const size_t mark = text_starts_with(text, BYTE_ORDER_MARK) ? strlen(BYTE_ORDER_MARK) : 0;
    conversion->line = reader->line;
    conversion->offset = reader->offset + mark;
    const Verdict verdict =
        conversion_choose(conversion, text_after(text, mark), reader->exhausted);
    if (verdict == VERDICT_YES) {
        reader_skip(reader, mark);
        reader->pending.size -= reader->added_newline;
        reader->may_convert = reader->added_newline = false;
        reader->looked_at = true;
        convert_pending(reader, 0);
        pad_buffer(&reader->pending);
    }
    return verdict != VERDICT_WAIT;
}

ReadOutcome reader_peek(BlockReader *reader, size_t lines, Patience patience, Block *block) {
    const size_t most = MAX(lines, OPENING_LINES);
    for (;;) {
        if (reader->looked_at)
            reader_tidy_pending(reader);
        const bool is_ready = offer_opening(reader);
        const Text text = {reader->pending.bytes, is_ready ? reader->pending.size : 0};
        size_t lacking = most;
        const size_t size = opening_size(text, &lacking), found = most - lacking;
        reader_place_block(reader, block, (Text){text.bytes, size});
        if (!found && size) {
            reader_skip(reader, size);
        } else if (!found && text.size > LONGEST_RECORD) {
            return reader_drop_overlong(reader, block);
        } else if (reader->exhausted || reader->binary) {
            return READ_ENDED;
        } else if (found >= lines ||
                   (found &&
                    text.size > (lines > OPENING_LINES ? LONGEST_RECORD : ENOUGH_OPENING))) {
            return READ_READY;
        } else if (!read_opening(reader, patience)) {
            block->text.bytes = reader->pending.bytes;
            return READ_PAUSED;
        }
    }
}
