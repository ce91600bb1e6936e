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

void silence_notes(void) {
    quiet = true;
}

void before_messages(void (*prepare)(void)) {
    preparation = prepare;
}

const char *last_message(void) {
    return line;
}

void note(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    if (!quiet)
        say(format, arguments);
    va_end(arguments);
}

void complain(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    say(format, arguments);
    va_end(arguments);
}

void die(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    say(format, arguments);
    va_end(arguments);
    _Exit(STATUS_TROUBLE); /* reports are flushed whole, so nothing waits to be written */
}
