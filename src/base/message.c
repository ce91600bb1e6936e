#include "base/message.h"

#include "base/glyph.h"

#include <stdarg.h>

#define PREFIX "cmx: "
enum { LONGEST_MESSAGE = 4096, LONGEST_ESCAPE = sizeof "\\xNN" - 1 };

static bool quiet;
static char line[sizeof PREFIX + (size_t)LONGEST_MESSAGE * LONGEST_ESCAPE] = PREFIX;
static void (*preparation)(void);

/* `line` has room for any escapes, so this allocates nothing, and can say that memory ran out. */
static void say(const char *format, va_list arguments) {
    char raw[LONGEST_MESSAGE];
    vsnprintf(raw, sizeof raw, format, arguments);
    flockfile(stderr);
    if (preparation)
        preparation();
    Buffer visible = {line, strlen(PREFIX), .capacity = sizeof line};
    glyph_add_visible(&visible, text_of(raw), SIZE_MAX);
    buffer_add_byte(&visible, '\n');
    buffer_write(&visible, stderr);
    line[visible.size - 1] = '\0';
    funlockfile(stderr);
}

void message_silence_notes(void) {
    quiet = true;
}

void message_set_prelude(void (*prepare)(void)) {
    preparation = prepare;
}

const char *message_last(void) {
    return line + strlen(PREFIX);
}

void message_note(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    if (!quiet)
        say(format, arguments);
    va_end(arguments);
}

void message_error(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    say(format, arguments);
    va_end(arguments);
}

void message_fatal(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    say(format, arguments);
    va_end(arguments);
    _Exit(STATUS_TROUBLE); /* reports are flushed whole, so nothing waits to be written */
}
