/* Sample: the opening lines of an input as a grid of fields, and the dialect that fits them best.
 * For JSON Lines, the first line of the grid holds the paths. */
#ifndef CMX_DETECT_SAMPLE_H
#define CMX_DETECT_SAMPLE_H

#include "base/arena.h"
#include "scan/dialect.h"

enum { OPENING_LINES = 64 };

typedef struct {
    Text raw;
    Text *fields;
    size_t count;
    size_t filled; /* fields that are not empty */
} SampleLine;

typedef struct {
    Dialect dialect;
    SampleLine lines[OPENING_LINES + 1]; /* empty ones are left out */
    size_t line_count;
    size_t width; /* the usual number of fields */
    Arena arena;
} Sample;

/* The size of `opening` without a last record that it cuts off inside quotes. If there is such a
 * record, `*records` is how many come before it; else SIZE_MAX. `separator` may be 0. */
size_t unquoted_opening(Text opening, char separator, size_t *records);

/* `opening` is whole lines, followed by PADDING. */
Dialect guess_dialect(Text opening);
void sample_read(Sample *sample, Text opening, Dialect dialect);
void sample_free(Sample *sample);

/* Empty if the line is too short. A negative index counts from the end. */
Text sample_field(const SampleLine *line, ptrdiff_t index);

#endif
