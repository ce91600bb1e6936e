/* A report for people as a run of parts, in the order that text, Markdown and HTML share. */
#ifndef CMX_FORMAT_PROSE_H
#define CMX_FORMAT_PROSE_H

#include "format/format.h"

typedef enum {
    PART_NONE,
    PART_TITLE,   /* with the time, in a series */
    PART_HEADING, /* of a group */
    PART_CAPTION,
    PART_TABLE,
    PART_POSTSCRIPT,
    PART_FINDING,
} Part;

typedef struct Prose Prose;
struct Prose {
    Buffer *out;
    const Style *style;
    void (*add_line)(const Prose *prose, Part part, Text text); /* never empty; any bytes */
    void (*add_table)(const Prose *prose, const Table *table);
    Part previous;
};

void prose_write(Prose prose, const Document *document);

static inline bool shows_header(const Table *table, const Style *style) {
    return !style->bare && table->shape != SHAPE_PAIRS;
}

/* The wording of some lines, not yet escaped. */
void add_title(Buffer *out, const Document *document, const Style *style);
void add_heading(Buffer *out, const Section *group);
void add_quote(Buffer *out, const Quote *quote); /* FILE:LINE: text */

#endif
