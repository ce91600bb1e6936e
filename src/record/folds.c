#include "record/folds.h"

void folds_update(Folds *folds, const Dictionary *spellings, Folding folding) {
    if (folds->firsts.count == spellings->texts.count)
        return;
    Buffer scratch = {};
    for (Id id = (Id)folds->firsts.count; id < spellings->texts.count; id++) {
        const Id key = dictionary_intern(&folds->keys,
                                         label_fold(spellings->texts.items[id], folding, &scratch));
        if (key == folds->by_key.count)
            APPEND(folds->by_key) = id;
        APPEND(folds->firsts) = folds->by_key.items[key];
        folds->has_aliases |= folds->by_key.items[key] != id;
    }
    buffer_free(&scratch);
}

void folds_free(Folds *folds) {
    release(folds->firsts.items);
    release(folds->by_key.items);
    dictionary_free(&folds->keys);
    *folds = (Folds){};
}
