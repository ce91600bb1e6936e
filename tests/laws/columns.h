/* The columns of a sample's files, and the options that tell cmx about them. */
#ifndef CMX_LAWS_COLUMNS_H
#define CMX_LAWS_COLUMNS_H

#include "sample.h"

enum { MAX_COLUMNS = 2 * MAX_CLASSES + 6 };

typedef enum {
    ROLE_ID,
    ROLE_TEXT,
    ROLE_TRUTH,
    ROLE_OUTPUT,
    ROLE_GROUP,
    ROLE_SHIFT,
    ROLE_WEIGHT,
    ROLE_SPLIT
} Role;

typedef struct {
    Role role;
    size_t scored; /* the class that a column of scores or of 0 and 1 is about */
    char name[24];
} Column;

typedef struct {
    Column at[MAX_COLUMNS];
    size_t count;
} Columns;

/* The file that --truth names, or the one that is the input. */
typedef enum { TRUTHS, INPUT } FileKind;

Columns columns_of(const Sample *sample, FileKind kind);

/* Swaps the first output with its neighbour: the truth, or under --probs the next class. */
void columns_reorder(Columns *columns, const Sample *sample);

/* The options for a run that reads lines, --truth aside, and those for one that reports. */
Text columns_reading_options(const Sample *sample);
Text columns_class_options(const Sample *sample);

#endif
