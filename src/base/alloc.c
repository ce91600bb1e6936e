#define _DEFAULT_SOURCE /* for madvise, where there is one */
#include "base/alloc.h"

#include "base/compiler.h"
#include "base/message.h"

#include <stdatomic.h>
#include <stdint.h>
#include <string.h>
#include <sys/mman.h>
#ifdef __GLIBC__
#include <malloc.h>
#endif

/* Each allocation starts with its size, which includes about what malloc itself adds. */
typedef union {
    size_t bytes;
    char alignment[16];
} Prefix;

static atomic_size_t in_use;
static size_t ceiling = SIZE_MAX;

void memory_set_ceiling(size_t bytes) {
    ceiling = bytes;
#ifdef __GLIBC__
    /* Sorts and rankings then reuse their pages too, which a low ceiling has no room to keep. */
    if (bytes >= (size_t)512 << 20)
        mallopt(M_MMAP_THRESHOLD, 8 << 20);
#endif
}

size_t memory_in_use(void) {
    return in_use;
}

size_t memory_room(void) {
    const size_t used = in_use;
    return ceiling - MIN(used, ceiling);
}

void memory_prepare(void) {
#ifdef __GLIBC__
    /* Tables that grow would otherwise give their pages back and fault them in again. */
    mallopt(M_MMAP_THRESHOLD, 2 << 20);
    mallopt(M_TRIM_THRESHOLD, 16 << 20);
    mallopt(M_ARENA_MAX, 1); /* so that the report can use what the threads gave back */
#endif
}

/* Small pages cost a fault each and, in tables that are hit at random, a TLB miss. */
static void ask_for_huge_pages(char *memory, size_t size) {
#ifdef MADV_HUGEPAGE
    const size_t huge = 2 << 20, skipped = -(uintptr_t)memory % huge;
    if (size >= skipped + huge)
        madvise(memory + skipped, (size - skipped) / huge * huge, MADV_HUGEPAGE);
#else
    (void)memory;
    (void)size;
#endif
}

void *allocate(size_t count, size_t size) {
    char *const memory = reallocate(nullptr, count, size);
    /* Not calloc: writing to a fresh page that was first read interrupts every thread. */
    return memset(memory, 0, count * size);
}

void *reallocate(void *items, size_t count, size_t size) {
    Prefix *prefix = items ? (Prefix *)items - 1 : nullptr;
    const size_t bytes = count < SIZE_MAX / 2 / size ? count * size + 2 * sizeof *prefix : 0;
    const size_t more = bytes - (prefix ? prefix->bytes : 0); /* wraps round if it shrinks */
    if (bytes && atomic_fetch_add(&in_use, more) + more > ceiling)
        message_fatal("this needs more than the limit of --max-memory; raise it");
    /* A leak checker sees an empty array as held only if there is a byte to point at. */
    prefix = bytes ? realloc(prefix, bytes - sizeof *prefix + !count) : nullptr;
    if (!prefix)
        message_fatal("out of memory; a lower --max-memory ends with a partial report instead");
    if (!items) /* advice would split a mapping that grows, which could then not be moved */
        ask_for_huge_pages((char *)(prefix + 1), count * size);
    prefix->bytes = bytes;
    return prefix + 1;
}

void release(void *items) {
    Prefix *const prefix = items ? (Prefix *)items - 1 : nullptr;
    if (prefix)
        in_use -= prefix->bytes;
    free(prefix);
}

void *enlarge(void *items, size_t *capacity, size_t needed, size_t size) {
    *capacity = MAX(needed, 2 * *capacity);
    return reallocate(items, *capacity, size);
}
