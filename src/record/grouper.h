/* Grouper: the decoder's last step, for what depends on more than a line's raw fields. It numbers
 * the records, applies --where to @file, @line and @time, and makes groups of the schema's keys. */
#ifndef CMX_RECORD_GROUPER_H
#define CMX_RECORD_GROUPER_H

#include "base/pairs.h"
#include "detect/schema.h"
#include "record/key_reader.h"

typedef struct {
    KeyReader reader;
    Dictionary values;
    Pairs paths; /* each is a path through the keys before it, and a value of this one */
    Id ids[MOST_ROWS];
} KeyLevel;

typedef struct {
    const Schema *schema;
    Dictionary *groups;
    KeyLevel *levels;     /* by key */
    LIST(Id) path_groups; /* by path through all the keys */
    FilterTest *tests;    /* by origin filter */
    size_t level_count, test_count;
} Grouper;

/* A zeroed one may be freed. The schema and the groups outlive its use. */
void grouper_init(Grouper *grouper, const Schema *schema, Dictionary *groups);
void grouper_free(Grouper *grouper);

/* `earlier` records came before these rows. Sets `groups` if there are keys. */
void grouper_apply(Grouper *grouper, JudgedRows rows, uint64_t earlier, Id *groups);

#endif
