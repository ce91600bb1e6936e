/* A report for people as a run of parts, in the order that text and Markdown share. */
#ifndef CMX_FORMAT_PARTS_H
#define CMX_FORMAT_PARTS_H

#include "format/format.h"

typedef enum {
    PART_NONE,
    PART_TITLE,   /* with the time, in a series */
    PART_HEADING, /* of a group */
    PART_CAPTION,
    PART_TABLE,
    PART_POSTSCRIPT,
    PART_FINDING,
} ReportPart;

typedef struct PartWriter PartWriter;
struct PartWriter {
    Buffer *out;
    const Style *style;
    void (*add_line)(const PartWriter *parts, ReportPart part,
                     Text text); /* never empty; any bytes */
    void (*add_table)(const PartWriter *parts, const Table *table);
    ReportPart previous;
};

void parts_write(PartWriter parts, const Document *document);

static inline bool parts_show_header(const Table *table, const Style *style) {
    return !style->bare && table->shape != SHAPE_PAIRS;
}

/* The wording of some lines, not yet escaped. */
void parts_add_title(Buffer *out, const Document *document, const Style *style);
void parts_add_heading(Buffer *out, const Document *document, const Section *group);
void parts_add_quote(Buffer *out, const Quote *quote); /* FILE:LINE: text */

#endif
