/* Seeded random numbers, short texts, and calls that end the test if they fail. */
#ifndef CMX_LAWS_UTIL_H
#define CMX_LAWS_UTIL_H

#include <stdint.h>
#include <stdio.h>

#define COUNT(array) (sizeof(array) / sizeof *(array))
#define RANDOM_ITEM(array) ((array)[random_below(COUNT(array))])

void random_seed(uint64_t seed);
size_t random_below(size_t limit);
bool random_one_in(size_t n);

typedef struct {
    char bytes[1024];
    size_t length;
} Text;

[[gnu::format(printf, 2, 3)]] void text_add(Text *text, const char *format, ...);

/* Reports errno, and exits with status 2. */
[[noreturn]] void die(const char *what);

FILE *file_open(const char *name, const char *mode);
void file_close(FILE *file);

/* The last line, or "" for an empty file. The caller frees it. */
char *file_last_line(const char *name);

#endif
