/* Layout: where in the lines of one input the wanted fields are. */
#ifndef CMX_SCAN_LAYOUT_H
#define CMX_SCAN_LAYOUT_H

#include "scan/dialect.h"

typedef struct Syntax Syntax;

typedef struct {
    bool used;
    ptrdiff_t index; /* from 0, or negative from the end */
    Text name;       /* in the header, or a key, or empty */
} Field;

typedef LIST(Field) ColumnMap;

typedef struct {
    const Syntax *syntax;
    Dialect dialect;
    ColumnMap fields;
    size_t width;       /* fields in a record */
    size_t least_width; /* that has all the wanted fields */
    bool is_ragged;     /* records may have any number from `least_width` up */
    Text family;        /* a key whose members are all wanted, so that another one is a fault */
} Layout;

/* Where a field is in a record of this width. */
static inline size_t field_position(Field field, size_t width) {
    return (size_t)field.index + (field.index < 0 ? width : 0);
}

#endif
