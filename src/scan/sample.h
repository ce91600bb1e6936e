/* Sample: the opening lines of an input as a grid of fields. Where records have keys, the first
 * line of the grid holds those. */
#ifndef CMX_SCAN_SAMPLE_H
#define CMX_SCAN_SAMPLE_H

#include "base/arena.h"
#include "scan/layout.h"

enum { OPENING_LINES = 64 };

typedef struct {
    Text raw;
    Text *fields;
    size_t count;
    size_t filled; /* fields that are not empty */
} SampleLine;

typedef struct {
    const Syntax *syntax;
    Dialect dialect;
    SampleLine lines[OPENING_LINES + 1]; /* empty ones are left out */
    size_t line_count;
    size_t width;    /* the usual number of fields */
    bool has_damage; /* a line that was left out is a broken record */
    Arena arena;
} Sample;

/* `opening` is whole lines, followed by PADDING, and must outlive the sample. */
void sample_read(Sample *sample, Text opening, const Syntax *syntax, Dialect dialect);

/* Takes its lines from another text. Those that it had stay valid, and a table keeps its width. */
void sample_reread(Sample *sample, Text opening);
void sample_free(Sample *sample);

/* Empty if the line is too short. A negative index counts from the end. */
Text sample_field(const SampleLine *line, ptrdiff_t index);

/* For the syntaxes. */
SampleLine *sample_add_line(Sample *sample, Text raw, size_t count);
void sample_set_field(Sample *sample, SampleLine *line, size_t index, Text raw);
void sample_set_keys(Sample *sample, const Text *keys, size_t count);

/* The commonest of the field counts above one. */
size_t sample_usual_width(const size_t *widths, size_t count);

/* Takes the next record that is not empty off `*rest`, and returns it without its newline. */
Text sample_next_record(Dialect dialect, Text *rest, Cuts *cuts);

#endif
