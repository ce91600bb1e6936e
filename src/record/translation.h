/* Translation: what the spellings of a rival are to us, and whether its fields say what ours do. */
#ifndef CMX_RECORD_TRANSLATION_H
#define CMX_RECORD_TRANSLATION_H

#include "base/label.h"
#include "record/list_column.h"

/* It starts zeroed, but for the first two. */
typedef struct {
    Dictionary *dictionary; /* ours */
    Folding folding;

    Texts texts;   /* theirs */
    LIST(Id) ours; /* or NO_ID while that is not known */
    bool differs;  /* some id is not the same on both sides */

    /* For lists, whose labels go by the first of our spellings that folds alike. */
    Dictionary folded;
    LIST(Id) first_of_folded, firsts;
    LIST(bool) is_member;
    Buffer scratch;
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

/* These two need adopted spellings. The result is `theirs`, or lies in `room`. */
const Id *translation_apply(const Translation *translation, const Id *theirs, size_t count,
                            Id *room);
Lists translation_apply_to_lists(Translation *translation, Lists theirs, size_t count,
                                 ListColumn *room);

#endif
