#define _DEFAULT_SOURCE /* for madvise, where there is one */
#include "base/alloc.h"

#include "base/compiler.h"
#include "base/message.h"

#include <stdint.h>
#include <string.h>
#include <sys/mman.h>
#ifdef __GLIBC__
#include <malloc.h>
#endif

static void *checked(void *memory) {
    if (!memory)
        die("out of memory; --max-memory sets a cap that ends with a partial report instead");
    return memory;
}

void allocator_prepare(void) {
#ifdef __GLIBC__
    /* Tables that grow would otherwise give their pages back and fault them in again. */
    mallopt(M_MMAP_THRESHOLD, 4 << 20);
    mallopt(M_TRIM_THRESHOLD, 16 << 20);
#endif
}

void *allocate(size_t count, size_t size) {
    char *const memory = reallocate(NULL, count, size);
#ifdef MADV_HUGEPAGE
    /* Large tables are hit at random, where small pages cost a fault and a TLB miss each. */
    const size_t huge = 2 << 20, skipped = -(uintptr_t)memory % huge;
    if (count * size >= skipped + huge)
        madvise(memory + skipped, (count * size - skipped) / huge * huge, MADV_HUGEPAGE);
#endif
    /* Not calloc: writing to a fresh page that was first read interrupts every thread. */
    return memset(memory, 0, MAX(count, 1) * size);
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
