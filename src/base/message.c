#include "base/message.h"

#include <stdarg.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>

static bool quiet;
static char line[4096];
static void (*preparation)(void);

static void say(const char *format, va_list arguments) {
    if (preparation)
        preparation();
    vsnprintf(line, sizeof line, format, arguments);
    fprintf(stderr, "cmx: %s\n", line);
}

void message_silence_notes(void) {
    quiet = true;
}

void message_set_prelude(void (*prepare)(void)) {
    preparation = prepare;
}

const char *message_last(void) {
    return line;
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
