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

static void keep(const char *words, bool is_error) {
    Message *const message = &latest[said++ % MOST_KEPT];
    *message = (Message){time(nullptr), is_error};
    memcpy(message->words, words, MIN(strlen(words), sizeof message->words - 1));
    taken += said - taken > MOST_KEPT;
}

/* `line` has room for any escapes, so this allocates nothing, and can say that memory ran out. */
static void say(bool is_error, const char *format, va_list arguments) {
    char raw[LONGEST_MESSAGE];
    vsnprintf(raw, sizeof raw, format, arguments);
    flockfile(stderr);
    if (preparation)
        preparation();
    Buffer visible = {line, strlen(PREFIX), .capacity = sizeof line};
    glyph_add_visible(&visible, text_of(raw), SIZE_MAX);
    buffer_add_byte(&visible, '\n');
    buffer_write(&visible, stderr);
    keep(raw, is_error);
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
