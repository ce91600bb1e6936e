/* Scan kernels: the loops that look at every byte, built once per instruction set from scan.h. */
#ifndef CMX_SCAN_KERNEL_H
#define CMX_SCAN_KERNEL_H

#include "base/wide.h"
#include "scan/dialect.h"

typedef struct {
    size_t fields, records;
    bool may_span_lines;
} Extent;

/* Why a piece of a JSON document cannot be passed. */
typedef enum { SNAG_NONE, SNAG_SHORT, SNAG_MALFORMED, SNAG_DEEP, SNAG_LONG } Snag;

/* A value, or what comes before the snag in it. It is empty if the text is short. */
typedef struct {
    size_t size, newlines;
    Snag snag;
} JsonSpan;

/* Where the next object goes, and where the number of its line does. */
typedef struct {
    char *out;
    uint64_t *origins;
    uint64_t line;
    bool has_commas; /* between the objects */
} JsonRun;

enum { DOUBT_BARE = 1, DOUBT_QUOTED = 2 };

/* How the lists in a column are written, inside the quotes that a field may have. */
typedef struct {
    char joint;
    bool has_brackets;
    char opener, closer;
    bool needs_quotes;
    uint8_t doubted; /* the fields that may have no quote or backslash in their lists */
} ListStyle;

/* List i has the pieces from `firsts[i]` up to `firsts[i + 1]`. */
typedef struct {
    uint32_t *firsts;
    Cut *starts, *ends;
} Pieces;

typedef struct {
    const char *name;
    bool (*is_supported)(void);

    /* Does split_record's work for the records that `text` starts with, up to about `most`. It
     * stops before a record with doubtful quotes, so it may find none. */
    Extent (*split)(Dialect dialect, Text text, Extent most, Cut *cuts);

    size_t (*count_lines)(Text text);

    /* Sets a bit for each byte that ends a JSON string, and for each that ends a number or word. */
    void (*mark_json)(Text text, char *string_stops, char *word_stops);

    /* Finds the end of the array or object that `text` starts with. */
    JsonSpan (*span_json)(Text text);

    /* For as long as a whole object comes next, copies that to a line of its own. Returns the bytes
     * passed. It may write a STEP past the last line. */
    size_t (*copy_objects)(Text text, JsonRun *run);

    /* The size of the JSON array at `bytes`, if it ends within a STEP and plainly holds only
     * strings or only words; else 0. */
    size_t (*plain_array_size)(const char *bytes);

    /* Cuts each list at every joint, quoted or not. A field in another style gets one empty piece.
     * It may write a STEP more cuts than there are pieces. */
    void (*cut_lists)(Column column, size_t count, ListStyle style, Pieces out);
} Kernel;

/* The best first, and then null. */
extern const Kernel *const KERNELS[];

/* The one in use: portable, until kernel_choose is called. */
extern const Kernel *kernel;

/* Takes the named kernel, or the best for null. False if this processor has no such kernel. */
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
