/* Layout: where in the lines of one input the wanted fields are. */
#ifndef CMX_SCAN_LAYOUT_H
#define CMX_SCAN_LAYOUT_H

#include "scan/dialect.h"

typedef struct Syntax Syntax;

typedef struct {
    bool used;
    ptrdiff_t index; /* from 0, or negative from the end */
    Text name;       /* in the header, or a key, or empty */
    bool has_rivals; /* it is a key that was chosen for its meaning, which others may share */
} Field;

/* How a key that is not wanted stands to those that are. */
typedef struct {
    enum { RIVAL_NONE, RIVAL_IF_ABSENT, RIVAL_ALWAYS } kind;
    size_t field; /* that it could have been chosen for */
} Rival;

typedef struct {
    Rival (*of)(const void *context, Text path); /* or NULL */
    const void *context;
} Rivals;

typedef LIST(Field) ColumnMap;

typedef struct {
    const Syntax *syntax;
    Dialect dialect;
    ColumnMap fields;
    size_t width;       /* fields in a record */
    size_t least_width; /* that has all the wanted fields */
    bool is_ragged;     /* records may have any number from `least_width` up */
    Text family;        /* a key whose members are all wanted, so that another one is a fault */
    Rivals rivals;
} Layout;

/* Where a field is in a record of this width. */
static inline size_t field_position(Field field, size_t width) {
    return (size_t)field.index + (field.index < 0 ? width : 0);
}

#endif
