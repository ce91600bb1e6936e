#include "base/message.h"

#include "base/glyph.h"

#include <stdarg.h>

#define PREFIX "cmx: "
enum { LONGEST_MESSAGE = 4096, LONGEST_ESCAPE = sizeof "\\xNN" - 1, MOST_KEPT = 16 };

static bool quiet;
static char line[sizeof PREFIX + (size_t)LONGEST_MESSAGE * LONGEST_ESCAPE] = PREFIX;
static void (*preparation)(void);
static Message latest[MOST_KEPT]; /* a ring; like `line`, it is under the lock of stderr */
static uint64_t said, taken;
static LIST(Message) standing; /* under that lock too */

static Message message_of(const char *words, bool is_error) {
    Message message = {time(nullptr), is_error};
    memcpy(message.words, words, MIN(strlen(words), sizeof message.words - 1));
    return message;
}

/* `line` has room for any escapes, so this allocates nothing, and can say that memory ran out. */
static void write_line(const char *raw) {
    if (preparation)
        preparation();
    Buffer visible = {line, strlen(PREFIX), .capacity = sizeof line};
    glyph_add_visible(&visible, text_of(raw), SIZE_MAX);
    buffer_add_byte(&visible, '\n');
    buffer_write(&visible, stderr);
}

static void say(bool is_error, const char *format, va_list arguments) {
    char raw[LONGEST_MESSAGE];
    vsnprintf(raw, sizeof raw, format, arguments);
    flockfile(stderr);
    write_line(raw);
    latest[said++ % MOST_KEPT] = message_of(raw, is_error);
    taken += said - taken > MOST_KEPT;
    funlockfile(stderr);
}

void message_silence_notes(void) {
    quiet = true;
}

void message_set_prelude(void (*prepare)(void)) {
    preparation = prepare;
}

bool message_take(Message *message) {
    flockfile(stderr);
    const bool has_one = taken < said;
    if (has_one)
        *message = latest[taken++ % MOST_KEPT];
    funlockfile(stderr);
    return has_one;
}

void message_while(bool holds, Standing kind, const char *format, ...) {
    char raw[LONGEST_MESSAGE];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(raw, sizeof raw, format, arguments);
    va_end(arguments);
    const Message message = message_of(raw, kind == STANDING_ERROR);
    flockfile(stderr);
    size_t at = 0;
    while (at < standing.count && strcmp(standing.items[at].words, message.words) != 0)
        at++;
    if (!holds && at < standing.count) {
        standing.items[at] = standing.items[--standing.count];
    } else if (holds && at == standing.count && (message.is_error || !quiet)) {
        APPEND(standing) = message;
        write_line(raw);
    }
    funlockfile(stderr);
}

bool message_standing(size_t index, Message *message) {
    flockfile(stderr);
    const bool has_one = index < standing.count;
    if (has_one)
        *message = standing.items[index];
    funlockfile(stderr);
    return has_one;
}

void message_note(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    if (!quiet)
        say(false, format, arguments);
    va_end(arguments);
}

void message_error(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    say(true, format, arguments);
    va_end(arguments);
}

void message_fatal(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    say(true, format, arguments);
    va_end(arguments);
    _Exit(STATUS_TROUBLE); /* reports are flushed whole, so nothing waits to be written */
}
