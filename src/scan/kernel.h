/* Scan kernels: the loops that look at every byte, built once per instruction set from scan.h. */
#ifndef CMX_SCAN_KERNEL_H
#define CMX_SCAN_KERNEL_H

#include "base/wide.h"
#include "scan/dialect.h"

typedef struct {
    size_t fields, records;
    bool may_span_lines;
} Extent;

typedef struct {
    const char *name;
    bool (*is_supported)(void);

    /* Does split_record's work for the records that `text` starts with, up to about `most`. It
     * stops before a record with doubtful quotes, so it may find none. */
    Extent (*split)(Dialect dialect, Text text, Extent most, Cut *cuts);

    size_t (*count_lines)(Text text);

    /* Sets a bit for each byte that ends a JSON string or escapes in it, and for each that ends a
     * number or word. */
    void (*mark_json)(Text text, char *string_stops, char *word_stops);
} Kernel;

/* The best first, and then NULL. */
extern const Kernel *const KERNELS[];

/* The one in use: portable, until kernel_choose is called. */
extern const Kernel *kernel;

/* Takes the named kernel, or the best for NULL. False if this processor has no such kernel. */
bool kernel_choose(const char *name);

#if defined(HAVE_X86) && defined(__x86_64__)
#define HAVE_AVX512_KERNEL
extern const Kernel AVX512_KERNEL;
#endif
#ifdef HAVE_X86
extern const Kernel AVX2_KERNEL, SSE2_KERNEL;
#elif defined(__aarch64__) && defined(__AARCH64EL__)
#define HAVE_NEON_KERNEL
extern const Kernel NEON_KERNEL;
#endif
extern const Kernel PORTABLE_KERNEL;

#endif
