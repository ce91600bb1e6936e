/* Translation: what the spellings of a rival are to us, and whether its fields say what ours do. */
#ifndef CMX_RECORD_TRANSLATION_H
#define CMX_RECORD_TRANSLATION_H

#include "record/folds.h"
#include "record/list_column.h"

/* It starts zeroed, but for the first two. */
typedef struct {
    Dictionary *dictionary; /* ours */
    Folding folding;

    Texts texts;   /* theirs */
    LIST(Id) ours; /* or NO_ID while that is not known */
    bool differs;  /* some id is not the same on both sides */

    Folds folds;        /* of ours */
    LIST(Id) in_record; /* by label: how the record at hand spells it, or NO_ID */
} Translation;

void translation_free(Translation *translation);

/* Takes note of their new spellings, and if it `adopts` them, adds them to ours. */
void translation_learn(Translation *translation, const Dictionary *theirs, bool adopts);

/* These two return the first line in which the fields differ, or `count`. Lists that are sets have
 * no repeats, and may be in any order. */
size_t translation_compare(Translation *translation, const Id *ours, const Id *theirs,
                           size_t count);
size_t translation_compare_lists(Translation *translation, Lists ours, Lists theirs, size_t count,
                                 bool are_sets);

/* The result is `theirs`, or lies in `room`. The spellings must have been adopted. */
const Id *translation_apply(const Translation *translation, const Id *theirs, size_t count,
                            Id *room);

/* The same for the lists beside our lines. A label that one of those has is spelt as it is there.
 */
Lists translation_apply_to_lists(Translation *translation, Lists theirs, const Batch *ours,
                                 ListColumn *room);

#endif
