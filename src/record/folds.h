/* Folds: which spellings of a vocabulary are one label, for the stages that must know before the
 * report does. A zeroed one is empty. */
#ifndef CMX_RECORD_FOLDS_H
#define CMX_RECORD_FOLDS_H

#include "base/label.h"
#include "record/batch.h"

typedef struct {
    LIST(Id) firsts;  /* by spelling: the lowest id that folds alike */
    bool has_aliases; /* some spelling is not its own first */
    Dictionary keys;
    LIST(Id) by_key;
} Folds;

/* Takes in the spellings that are new. */
void folds_update(Folds *folds, const Dictionary *spellings, Folding folding);
void folds_free(Folds *folds);

#endif
