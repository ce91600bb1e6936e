/* Buffer: growing bytes. A zeroed one is empty and ready. */
#ifndef CMX_BASE_BUFFER_H
#define CMX_BASE_BUFFER_H

#include "base/compiler.h"
#include "base/text.h"

#include <stdio.h>

typedef struct {
    char *bytes;
    size_t size, capacity;
    FILE *sink; /* if set, a large buffer empties into it instead of growing */
} Buffer;

void buffer_grow(Buffer *buffer, size_t extra);

/* Room for `extra` more bytes, which the caller adds to `size` once written. */
static inline char *buffer_room(Buffer *buffer, size_t extra) {
    if (RARELY(buffer->capacity - buffer->size <= extra))
        buffer_grow(buffer, extra);
    return buffer->bytes + buffer->size;
}

static inline void buffer_add(Buffer *buffer, Text text) {
    if (text.size)
        memcpy(buffer_room(buffer, text.size), text.bytes, text.size);
    buffer->size += text.size;
}

static inline void buffer_add_byte(Buffer *buffer, char byte) {
    *buffer_room(buffer, 1) = byte;
    buffer->size++;
}

static inline void buffer_add_string(Buffer *buffer, const char *string) {
    buffer_add(buffer, text_of(string));
}

void buffer_repeat(Buffer *buffer, char byte, size_t count);
PRINTF_LIKE(2) void buffer_printf(Buffer *buffer, const char *format, ...);

/* The contents, valid until the next change. */
Text buffer_text(const Buffer *buffer);
const char *buffer_string(Buffer *buffer);

/* A failure shows as ferror. This waits for a stream that does not block, which must be unbuffered,
 * since stdio drops what it cannot flush. */
void buffer_write(const Buffer *buffer, FILE *stream);

/* Empties the buffer into its sink. */
void buffer_drain(Buffer *buffer);
void buffer_free(Buffer *buffer);

#endif
