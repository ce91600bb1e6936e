/* Finds the header among the opening lines. */
#ifndef CMX_DETECT_HEADER_H
#define CMX_DETECT_HEADER_H

#include "detect/sample.h"
#include "detect/schema.h"

typedef struct {
    bool found;
    SampleLine names; /* lined up with the records' fields */
    size_t line;      /* in the sample */
} Header;

Header header_find(Sample *sample, const SchemaOptions *request);

/* The index that a field number such as "2" or "-1" gives. False for a name. */
bool field_number(Text field, ptrdiff_t *index);

/* The column with this name, or failing that the one with it in another case. -1 if none. */
ptrdiff_t column_named(const SampleLine *names, Text name);

/* Whether a line has the records' field count, give or take empty fields at its end. */
bool line_fits(const SampleLine *line, size_t width);

#endif
