#include "base/alloc.h"

#include "base/compiler.h"
#include "base/message.h"

#include <stdint.h>

static void *checked(void *memory) {
    if (!memory)
        die("out of memory; --max-memory sets a cap that ends with a partial report instead");
    return memory;
}

void *allocate(size_t count, size_t size) {
    return checked(calloc(MAX(count, 1), size));
}

void *reallocate(void *items, size_t count, size_t size) {
    return checked(count > SIZE_MAX / size ? NULL : realloc(items, MAX(count, 1) * size));
}

void *reserve(void *items, size_t *capacity, size_t needed, size_t size) {
    if (needed <= *capacity)
        return items;
    *capacity = MAX(needed, 2 * *capacity);
    return reallocate(items, *capacity, size);
}
