/* Outline: what kind of JSON document an input is, going by its opening bytes. */
#ifndef CMX_SCAN_OUTLINE_H
#define CMX_SCAN_OUTLINE_H

#include "scan/cursor.h"

typedef enum {
    SHAPE_NONE,     /* JSON Lines, or not JSON */
    SHAPE_UNSURE,   /* until more has come */
    SHAPE_SEQUENCE, /* records one after another */
    SHAPE_ARRAY,
    SHAPE_WRAPPED, /* an array inside an object */
    SHAPE_KEYED,   /* an object whose keys are ids */
    SHAPE_COLUMNS,
} Shape;

/* How well an array's first item would do for a record. */
typedef enum { FIT_NONE, FIT_POSSIBLE, FIT_NAMED } Fit;

typedef struct {
    Shape shape;
    bool has_pairs; /* its records are arrays */

    /* Of a wrapped array. */
    Text name;
    Text keys[2]; /* that look most like its truth and its prediction */
    Fit fit;
    bool is_chosen; /* by a path in -f */
    Text owner;     /* the member that holds it, if it lies two objects deep */
} Outline;

Outline outline_of(const Reading *reading, Text opening, bool is_all);

/* Of the value at the cursor. */
Fit outline_fit(const Reading *reading, Cursor value);

/* What a key is for. One that -f names as the truth or the prediction counts as that. */
KeyKind outline_kind(const Reading *reading, Text name);

/* Whether a field is `name`, or a path that starts there. */
bool path_starts_at(Text path, Text name);

#endif
