/* Arena: many small pieces that never move and are freed together. A zeroed one is ready. */
#ifndef CMX_BASE_ARENA_H
#define CMX_BASE_ARENA_H

#include "base/compiler.h"
#include "base/text.h"

typedef struct {
    struct Page *page;
    size_t bytes; /* allocated in all */
} Arena;

/* Zeroed room for `count` items. */
void *arena_allocate(Arena *arena, size_t count, size_t size);

/* These add a NUL after the text. */
Text arena_copy(Arena *arena, Text text);
PRINTF_LIKE(2) Text arena_printf(Arena *arena, const char *format, ...);

void arena_free(Arena *arena);

#endif
