#include "run/tail.h"

#include "base/clock.h"
#include "base/message.h"
#include "detect/header.h"
#include "run/rotated.h"
#include "run/tail_steps.h"

#include <unistd.h>

enum { MOST_OLD_PARTS = 8, RECALLED_BYTES = 1 << 16 };

/* What reading a part gives, besides a size and the reader's own outcomes. */
enum { TRY_AGAIN = NOT_YET - 1 };

/* A writer has left a rotated file after so many seconds. It is then looked at only that often. */
constexpr double LINGERING = 2;

void tail_open(Tail *tail, const char *path, Bookmark *bookmark, uint64_t skipped_lines) {
    *tail = (Tail){path, skipped_lines, .bookmark = bookmark, .since = bookmark->since};
    for (size_t i = 0; i < bookmark->places.count; i++)
        APPEND(tail->parts) = (LogPart){bookmark->places.items[i], -1};
    tail_survey(tail);
}

void tail_close(Tail *tail) {
    for (size_t i = 0; i < tail->parts.count; i++)
        close(tail->parts.items[i].descriptor);
    release(tail->parts.items);
}

static void note_status(LogPart *part, const struct stat *status) {
    if ((uint64_t)status->st_size != part->size || changed_at(status) != part->changed_at)
        part->place.is_drained = false;
}

/* Returns whether the part is done with. */
static bool look_at_old_part(Tail *tail, LogPart *part, double now) {
    struct stat status;
    if (fstat(part->descriptor, &status))
        return false;
    note_status(part, &status);
    if (!part->place.is_drained || now < part->read_at + LINGERING)
        return false;
    if (part->size > part->place.offset && !part->said_unfinished)
        message_error("%s: a rotated file ends within a line, which is not counted", tail->path);
    part->said_unfinished = part->size > part->place.offset;
    return !status.st_nlink || (part == tail->parts.items && tail->parts.count > MOST_OLD_PARTS);
}

static void look_at_old_parts(Tail *tail) {
    const double now = clock_now();
    const bool looks_at_all = now >= tail->looked_at + LINGERING;
    if (looks_at_all)
        tail->looked_at = now;
    for (size_t i = 0; i < tail->parts.count; i++) {
        LogPart *part = &tail->parts.items[i];
        const bool is_due = looks_at_all || now < part->read_at + LINGERING;
        if (part->place.is_named || !is_due || !look_at_old_part(tail, part, now))
            continue;
        if (tail_survey(tail)) /* a file that was deleted may live on in a copy */
            return;
        part = &tail->parts.items[i];
        close(part->descriptor);
        memmove(part, part + 1, (--tail->parts.count - i--) * sizeof *part);
    }
}

static LogPart *oldest_unread(const Tail *tail) {
    for (size_t i = 0; i < tail->parts.count; i++)
        if (!tail->parts.items[i].place.is_drained)
            return &tail->parts.items[i];
    return nullptr;
}

bool tail_has_news(Tail *tail) {
    if (oldest_unread(tail))
        return true;
    struct stat status;
    LogPart *const named = tail_named_part(tail);
    const bool is_there = stat(tail->path, &status) == 0;
    if (is_there && named && named->place.inode == status.st_ino)
        note_status(named, &status);
    else if (is_there || named)
        tail_survey(tail);
    look_at_old_parts(tail);
    return oldest_unread(tail);
}

void tail_release(Tail *tail) {
    for (size_t i = 0; i < tail->parts.count; i++) {
        LogPart *const part = &tail->parts.items[i];
        if (part->is_current)
            part->place.line = tail->reader->line + reader_held_lines(tail->reader);
        part->is_current = false;
    }
}

/* The reader numbers the lines, so it takes on the number of each part in turn. */
static void make_current(Tail *tail, LogPart *part) {
    if (part->is_current)
        return;
    tail_release(tail);
    part->is_current = true;
    tail->reader->line = part->place.line - reader_held_lines(tail->reader);
}

/* Moves past `text`, which follows `excerpt` in the file. */
static void advance(LogPart *part, Excerpt *excerpt, Text text) {
    const size_t added = MIN(text.size, FINGERPRINT_SIZE);
    const size_t kept = MIN(excerpt->size, FINGERPRINT_SIZE - added);
    memmove(excerpt->bytes, excerpt->bytes + excerpt->size - kept, kept);
    memcpy(excerpt->bytes + kept, text_end(text) - added, added);
    excerpt->size = kept + added;
    part->place.fingerprint = excerpt_fingerprint(excerpt);
    part->place.offset += text.size;
}

/* Whether the line that is being read ends somewhere after `from`. */
static bool has_end_ahead(LogPart *part, uint64_t from) {
    char bytes[1 << 14];
    part->searched = MAX(part->searched, from);
    for (ssize_t got;
         (got = pread(part->descriptor, bytes, sizeof bytes, (off_t)part->searched)) > 0;
         part->searched += (size_t)got)
        if (memchr(bytes, '\n', (size_t)got))
            return true;
    return false;
}

static size_t size_of_whole_lines(Text text) {
    while (text.size && text.bytes[text.size - 1] != '\n')
        text.size--;
    return text.size;
}

/* The bytes at the start of a part that hold no line to count. A writer that does not append leaves
 * a hole where its file was truncated. */
static size_t size_of_unwanted(Tail *tail, LogPart *part, Text text) {
    const Text heading = buffer_text(&tail->bookmark->heading);
    size_t size = 0;
    while (size < text.size && !text.bytes[size])
        size++;
    if (size)
        return size;
    if (text_starts_with(text, BYTE_ORDER_MARK))
        return strlen(BYTE_ORDER_MARK);
    for (const char *end;
         part->place.lines_to_skip && (end = memchr(text.bytes + size, '\n', text.size - size));) {
        size = (size_t)(end + 1 - text.bytes);
        part->place.lines_to_skip--;
        tail->reader->line++;
    }
    if (size || part->place.lines_to_skip)
        return size ? size : text.size;
    if (!text_has_prefix(text, heading))
        return 0;
    for (size_t i = 0; i < heading.size; i++)
        tail->reader->line += heading.bytes[i] == '\n';
    return heading.size;
}

/* Titles may come before their header does. */
static bool may_become_heading(const Tail *tail, Text text) {
    const Text heading = buffer_text(&tail->bookmark->heading);
    return text.size < heading.size && text_has_prefix(heading, text);
}

static ssize_t hand_over(Tail *tail, LogPart *part, Excerpt *excerpt, Text text) {
    const Bookmark *const bookmark = tail->bookmark;
    make_current(tail, part);
    if (part->place.offset == part->place.start) {
        const size_t unwanted = size_of_unwanted(tail, part, text);
        if (unwanted) {
            advance(part, excerpt, (Text){text.bytes, unwanted});
            part->place.start = part->place.offset;
            part->place.is_drained = false;
            return TRY_AGAIN;
        }
        if (may_become_heading(tail, text))
            return TRY_AGAIN;
        if (header_is_replaced(buffer_text(&bookmark->heading), text, bookmark->separator)) {
            part->place.is_drained = false;
            return 0;
        }
    }
    advance(part, excerpt, text);
    if (part->run_at + part->run_size != tail->handed || !part->run_size) {
        part->run_at = tail->handed;
        part->run_size = 0;
    }
    part->run_size += text.size;
    tail->handed += text.size;
    part->read_at = clock_now();
    return (ssize_t)text.size;
}

/* What was read counts only if the file proves afterwards to be what it was. Near its start that
 * proves little, so there a copy is looked for each time. */
static ssize_t read_part(Tail *tail, LogPart *part, char *bytes, size_t room) {
    const ssize_t got = pread(part->descriptor, bytes, room, (off_t)part->place.offset);
    struct stat status;
    Excerpt excerpt;
    if (got < 0 || fstat(part->descriptor, &status))
        return FAILED;
    const size_t number = (size_t)(part - tail->parts.items);
    const bool fits = place_fits(&part->place, part->descriptor, &excerpt);
    const bool is_doubtful = part->place.is_named && part->place.offset < FINGERPRINT_SIZE;
    if (((!fits || is_doubtful) && tail_survey(tail)) || !fits)
        return TRY_AGAIN;
    part = &tail->parts.items[number];

    Text text = {bytes, (size_t)got};
    const uint64_t end = part->place.offset + text.size;
    const size_t whole = size_of_whole_lines(text);
    const bool goes_on = text.size == room && !whole && (!bytes[0] || has_end_ahead(part, end));
    part->size = (uint64_t)status.st_size;
    part->changed_at = changed_at(&status);
    part->place.is_drained =
        text.size == room && !whole ? !goes_on && part->searched >= part->size : end >= part->size;
    text.size = goes_on ? text.size : whole;
    if (!text.size)
        return TRY_AGAIN;
    tail->since = MAX(tail->since, part->changed_at);
    return hand_over(tail, part, &excerpt, text);
}

static ssize_t read_lines(void *context, char *bytes, size_t room) {
    Tail *const tail = context;
    ssize_t got = TRY_AGAIN;
    while (got == TRY_AGAIN) {
        LogPart *const part = tail_has_news(tail) ? oldest_unread(tail) : nullptr;
        tail->has_paused =
            part && !tail->has_paused && !part->is_current && tail->reader->pending.size;
        got = part && !tail->has_paused ? read_part(tail, part, bytes, room) : NOT_YET;
    }
    return got;
}

void tail_feed(Tail *tail, BlockReader *reader) {
    tail->reader = reader;
    reader->feed = (Feed){read_lines, tail};
}

bool tail_ends_within_line(const Tail *tail) {
    const LogPart *const part = tail_named_part(tail);
    return part && part->place.is_drained && part->size > part->place.offset;
}

void tail_recall(const Tail *tail, Buffer *lines) {
    const Text heading = buffer_text(&tail->bookmark->heading);
    buffer_add(lines, heading);
    for (size_t i = tail->parts.count; i-- && lines->size == heading.size;) {
        const LogPart *const part = &tail->parts.items[i];
        const size_t size = (size_t)MIN(part->place.offset - part->place.start, RECALLED_BYTES);
        char *const bytes = buffer_room(lines, size);
        const ssize_t got = pread(part->descriptor, bytes, size, (off_t)part->place.start);
        lines->size += size_of_whole_lines((Text){bytes, (size_t)MAX(got, 0)});
    }
    const Text rest = text_after(buffer_text(lines), heading.size);
    if (heading.size && text_has_prefix(rest, heading)) {
        memmove(lines->bytes, rest.bytes, rest.size);
        lines->size = rest.size;
    }
}

static uint64_t bytes_held_of(const LogPart *part, uint64_t cut) {
    const uint64_t end = part->run_at + part->run_size;
    return MIN(end - MIN(end, cut), part->run_size);
}

static bool step_back(const LogPart *part, uint64_t size, LogPlace *place) {
    Excerpt excerpt;
    place->offset -= size;
    place->is_drained = false;
    const bool is_read = excerpt_read(&excerpt, part->descriptor, place->offset);
    place->fingerprint = excerpt_fingerprint(&excerpt);
    return is_read && place_fits(&part->place, part->descriptor, &excerpt);
}

bool tail_mark(Tail *tail, size_t held) {
    Bookmark *const bookmark = tail->bookmark;
    const uint64_t cut = tail->handed - held;
    uint64_t found = 0;
    bool is_sound = true;
    bookmark->since = tail->since;
    bookmark->places.count = 0;
    for (const LogPart *part = tail->parts.items; part < tail->parts.items + tail->parts.count;
         part++) {
        LogPlace place = part->place;
        const uint64_t size = bytes_held_of(part, cut);
        if (part->is_current)
            place.line = MIN(tail->reader->line, place.offset + 1);
        is_sound = is_sound && (!size || step_back(part, size, &place));
        found += size;
        APPEND(bookmark->places) = place;
    }
    return is_sound && found == held;
}
