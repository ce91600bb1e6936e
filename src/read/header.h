/* Finds the header among the opening lines. */
#ifndef CMX_READ_HEADER_H
#define CMX_READ_HEADER_H

#include "read/layout.h"
#include "read/sheet.h"

typedef struct {
    bool found;
    SheetLine names; /* lined up with the records' fields */
    size_t line;     /* in the sheet */
} Header;

Header header_find(Sheet *sheet, const Request *request);

/* The index that a field number such as "2" or "-1" gives. False for a name. */
bool field_number(Text field, ptrdiff_t *index);

/* The column with this name, or failing that the one with it in another case. -1 if none. */
ptrdiff_t column_named(const SheetLine *names, Text name);

/* Whether a line has the records' field count, give or take empty fields at its end. */
bool line_fits(const SheetLine *line, size_t width);

#endif
