#include "base/buffer.h"

#include <errno.h>
#include <poll.h>
#include <stdarg.h>

enum { SMALLEST_CAPACITY = 64, DRAIN_SIZE = 256 * 1024 };

void buffer_grow(Buffer *buffer, size_t extra) {
    if (buffer->sink && buffer->size >= DRAIN_SIZE)
        buffer_drain(buffer);
    const size_t needed = MAX(buffer->size + extra + 1, SMALLEST_CAPACITY);
    buffer->bytes = reserve(buffer->bytes, &buffer->capacity, needed, 1);
}

void buffer_repeat(Buffer *buffer, char byte, size_t count) {
    memset(buffer_room(buffer, count), byte, count);
    buffer->size += count;
}

void buffer_printf(Buffer *buffer, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const size_t size = (size_t)vsnprintf(nullptr, 0, format, arguments);
    va_end(arguments);
    va_start(arguments, format);
    vsnprintf(buffer_room(buffer, size), size + 1, format, arguments);
    va_end(arguments);
    buffer->size += size;
}

Text buffer_text(const Buffer *buffer) {
    return (Text){buffer->bytes ? buffer->bytes : "", buffer->size};
}

const char *buffer_string(Buffer *buffer) {
    *buffer_room(buffer, 0) = '\0';
    return buffer->bytes;
}

void buffer_write(const Buffer *buffer, FILE *stream) {
    const bool has_failed = ferror(stream);
    for (Text rest = buffer_text(buffer);;) {
        rest = text_after(rest, fwrite(rest.bytes, 1, rest.size, stream));
        if (!rest.size || errno != EAGAIN || has_failed)
            return;
        clearerr(stream);
        poll(&(struct pollfd){fileno(stream), .events = POLLOUT}, 1, -1);
    }
}

void buffer_drain(Buffer *buffer) {
    buffer_write(buffer, buffer->sink);
    buffer->size = 0;
}

void buffer_free(Buffer *buffer) {
    release(buffer->bytes);
    *buffer = (Buffer){};
}
