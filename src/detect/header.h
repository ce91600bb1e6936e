/* Finds the header among the opening lines. */
#ifndef CMX_DETECT_HEADER_H
#define CMX_DETECT_HEADER_H

#include "detect/schema.h"
#include "scan/syntax.h"

Header header_find(Sample *sample, const SchemaOptions *options);

typedef enum { UNLIKE_HEADER, SAME_HEADER, REORDERED_HEADER } HeaderLikeness;
HeaderLikeness header_compare(const SampleLine *header, const SampleLine *line);

/* Whether the first of some lines has names of the header that `heading` ends with, but is not it.
 */
bool header_is_replaced(Text heading, Text lines, char separator);

/* The index that a field number such as "2" or "-1" gives. False for a name. */
bool field_number(Text field, ptrdiff_t *index);

enum { NO_COLUMN = -1, SEVERAL_COLUMNS = -2 };

/* The column with this name, or failing that the one with it in another case; or one of those. */
ptrdiff_t column_named(const SampleLine *names, Text name);

/* Whether blanks make a field of the "#" that starts a line, so that a comment may fit. */
bool line_has_lone_hash(Dialect dialect, Text line);

/* Whether a line has the records' field count, give or take empty fields at its end. */
bool line_fits(const SampleLine *line, size_t width);

#endif
