#include "base/arena.h"

#include <stdarg.h>
#include <stdio.h>

enum { FIRST_PAGE = 1024, LARGEST_PAGE = 256 * 1024 };

typedef union {
    double number;
    void *pointer;
} ArenaUnit;

struct Page {
    struct Page *previous;
    size_t used, capacity;
    ArenaUnit units[];
};

void *arena_allocate(Arena *arena, size_t count, size_t size) {
    const size_t needed = (count * size + sizeof(ArenaUnit) - 1) / sizeof(ArenaUnit);
    struct Page *page = arena->page;
    if (!page || page->capacity - page->used < needed) {
        const size_t usual = MIN(FIRST_PAGE + arena->bytes, LARGEST_PAGE) / sizeof(ArenaUnit);
        const size_t capacity = MAX(needed, usual);
        page = allocate(1, sizeof *page + capacity * sizeof(ArenaUnit));
        page->previous = arena->page;
        page->capacity = capacity;
        arena->page = page;
        arena->bytes += capacity * sizeof(ArenaUnit);
    }
    page->used += needed;
    return &page->units[page->used - needed];
}

Text arena_copy(Arena *arena, Text text) {
    char *const copy = arena_allocate(arena, text.size + 1, 1);
    if (text.size)
        memcpy(copy, text.bytes, text.size);
    return (Text){copy, text.size};
}

Text arena_printf(Arena *arena, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const size_t size = (size_t)vsnprintf(nullptr, 0, format, arguments);
    va_end(arguments);
    char *const string = arena_allocate(arena, size + 1, 1);
    va_start(arguments, format);
    vsnprintf(string, size + 1, format, arguments);
    va_end(arguments);
    return (Text){string, size};
}

void arena_free(Arena *arena) {
    for (struct Page *page = arena->page, *previous; page; page = previous) {
        previous = page->previous;
        release(page);
    }
    *arena = (Arena){};
}
