#include "util.h"

#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

static uint64_t state;

void random_seed(uint64_t seed) {
    state = seed;
}

/* SplitMix64, so that a seed means the same on every platform. */
size_t random_below(size_t limit) {
    state += 0x9E3779B97F4A7C15;
    uint64_t bits = (state ^ (state >> 30)) * 0xBF58476D1CE4E5B9;
    bits = (bits ^ (bits >> 27)) * 0x94D049BB133111EB;
    return (size_t)((bits ^ (bits >> 31)) % limit);
}

bool random_one_in(size_t n) {
    return random_below(n) == 0;
}

void text_add(Text *text, const char *format, ...) {
    size_t room = sizeof text->bytes - text->length;
    va_list arguments;
    va_start(arguments, format);
    int length = vsnprintf(text->bytes + text->length, room, format, arguments);
    va_end(arguments);
    if (length < 0 || (size_t)length >= room)
        die("a text is too long");
    text->length += (size_t)length;
}

void die(const char *what) {
    perror(what);
    exit(2);
}

FILE *file_open(const char *name, const char *mode) {
    FILE *file = fopen(name, mode);
    if (!file)
        die(name);
    return file;
}

void file_close(FILE *file) {
    if (ferror(file) || fclose(file))
        die("closing a file");
}

char *file_last_line(const char *name) {
    FILE *file = file_open(name, "r");
    char *line = nullptr, *last = strdup("");
    size_t size = 0;
    while (getline(&line, &size, file) > 0) {
        free(last);
        last = strdup(line);
    }
    if (!last)
        die(name);
    free(line);
    file_close(file);
    return last;
}
