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
    Rival (*of)(const void *context, Text path); /* or null */
    const void *context;
} Rivals;

typedef LIST(Field) ColumnMap;

/* The index of a key that the opening lines lack. */
enum { UNSEEN_KEY = INT32_MAX };

enum { IF_LESS = 1, IF_EQUAL = 2, IF_GREATER = 4, IF_MATCHING = 8 };

/* A condition of --where. */
typedef struct {
    Text name;
    unsigned accepts; /* how the field may stand to the value */
    Text value;
    double number; /* the value, or NaN */
    size_t extra;  /* its field among the layout's extras */
} Filter;

typedef struct {
    const Syntax *syntax;
    Dialect dialect;
    ColumnMap fields;
    size_t width;       /* fields in a record */
    size_t least_width; /* that has all the wanted fields */
    bool is_ragged;     /* records may have any number from `least_width` up */
    Text family;        /* a key whose members are all wanted, so that another one is a fault */
    Rivals rivals;
    ColumnMap extras; /* fields with no role, numbered on from `fields` */
    LIST(Filter) filters;
    Texts headings; /* the fields of the header and of what stands above it */
} Layout;

static inline size_t layout_field_count(const Layout *layout) {
    return layout->fields.count + layout->extras.count;
}

static inline const Field *layout_field(const Layout *layout, size_t field) {
    return field < layout->fields.count ? &layout->fields.items[field]
                                        : &layout->extras.items[field - layout->fields.count];
}

/* Whether a field is a key that the opening lines lack. */
static inline bool layout_lacks_key(const Layout *layout, size_t field) {
    const Field *const key = layout_field(layout, field);
    return key->used && key->index >= 0 && (size_t)key->index >= layout->width;
}

static inline size_t layout_least_width(const Layout *layout) {
    size_t width = 0;
    for (size_t i = 0; i < layout_field_count(layout); i++) {
        const ptrdiff_t index = layout_field(layout, i)->index;
        width = MAX(width, index < 0 ? (size_t)-index : (size_t)index + 1);
    }
    return width;
}

/* Where a field is in a record of this width. */
static inline size_t field_position(Field field, size_t width) {
    return (size_t)field.index + (field.index < 0 ? width : 0);
}

#endif
