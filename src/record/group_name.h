/* The names of groups that have several keys: their values with KEY_JOINT between them. Where the
 * keys lie in two files, each names half a group, and a GroupUnion makes the whole. */
#ifndef CMX_RECORD_GROUP_NAME_H
#define CMX_RECORD_GROUP_NAME_H

#include "base/buffer.h"
#include "base/pairs.h"
#include "record/batch.h"

/* The group with these values. It is EMPTY_ID if they all are empty. */
Id group_intern(Dictionary *groups, const Text *values, size_t count, bool is_half);

/* Whether the value of this key is in no group, but starts one that is. */
bool group_value_is_cut_short(const Dictionary *groups, size_t key, Text value);

/* No record is ever counted under such a name. */
bool group_is_half(Text name);

/* It starts zeroed, but for `groups`. */
typedef struct {
    Dictionary *groups;
    Pairs halves;
    LIST(Id) wholes; /* by pair of halves */
} GroupUnion;

/* Either may be whole already, or EMPTY_ID for a line that never came. */
Id group_unite(GroupUnion *united, Id a, Id b);
void group_union_free(GroupUnion *united);

#endif
