#include "record/translation.h"

void translation_free(Translation *translation) {
    release(translation->texts.items);
    release(translation->ours.items);
    folds_free(&translation->folds);
    release(translation->in_record.items);
}

void translation_learn(Translation *translation, const Dictionary *theirs, bool adopts) {
    for (size_t id = translation->texts.count; id < theirs->texts.count; id++) {
        const Text text = APPEND(translation->texts) = theirs->texts.items[id];
        const Id own = APPEND(translation->ours) =
            adopts ? dictionary_intern(translation->dictionary, text) : NO_ID;
        translation->differs |= own != id;
    }
}

size_t translation_compare(Translation *translation, const Id *ours, const Id *theirs,
                           size_t count) {
    Id *const known = translation->ours.items;
    if (!translation->differs && memcmp(ours, theirs, count * sizeof *ours) == 0)
        return count;
    Id differs = 0;
    for (size_t i = 0; i < count; i++)
        differs |= known[theirs[i]] ^ ours[i];
    for (size_t i = 0; differs && i < count; i++) {
        if (known[theirs[i]] == ours[i])
            continue;
        if (!label_same(translation->texts.items[theirs[i]],
                        translation->dictionary->texts.items[ours[i]], translation->folding))
            return i;
        known[theirs[i]] = known[theirs[i]] == NO_ID ? ours[i] : known[theirs[i]];
    }
    return count;
}

static void fold_ours(Translation *translation) {
    folds_update(&translation->folds, translation->dictionary, translation->folding);
    while (translation->in_record.count < translation->folds.firsts.count)
        APPEND(translation->in_record) = NO_ID;
}

static Id *in_record(const Translation *translation, Id ours) {
    return &translation->in_record.items[translation->folds.firsts.items[ours]];
}

static void mark(Translation *translation, Lists ours, size_t line, bool is_present) {
    const Id *const ids = lists_at(ours, line);
    for (size_t i = 0, length = lists_length(ours, line); i < length; i++)
        *in_record(translation, ids[i]) = is_present ? ids[i] : NO_ID;
}

static bool has_all(Translation *translation, Lists ours, Lists theirs, size_t line) {
    const Id *const ids = lists_at(theirs, line);
    bool all = true;
    mark(translation, ours, line, true);
    for (size_t i = 0, length = lists_length(theirs, line); i < length; i++)
        all &= *in_record(translation, translation->ours.items[ids[i]]) != NO_ID;
    mark(translation, ours, line, false);
    return all;
}

size_t translation_compare_lists(Translation *translation, Lists ours, Lists theirs, size_t count,
                                 bool are_sets) {
    fold_ours(translation);
    for (size_t line = 0; line < count; line++) {
        const size_t length = lists_length(ours, line);
        const Id *const our = lists_at(ours, line), *const their = lists_at(theirs, line);
        if (length != lists_length(theirs, line) ||
            !(are_sets ? has_all(translation, ours, theirs, line)
                       : translation_compare(translation, our, their, length) == length))
            return line;
    }
    return count;
}

const Id *translation_apply(const Translation *translation, const Id *theirs, size_t count,
                            Id *room) {
    if (!theirs || !translation->differs)
        return theirs;
    for (size_t i = 0; i < count; i++)
        room[i] = translation->ours.items[theirs[i]];
    return room;
}

static void respell(Translation *translation, const Batch *ours, size_t line, Id *ids,
                    size_t length) {
    for (IdField field = IDS_TRUTH; field <= IDS_PRED; field++)
        mark(translation, ours->lists[field], line, true);
    for (size_t i = 0; i < length; i++)
        if (*in_record(translation, ids[i]) != NO_ID)
            ids[i] = *in_record(translation, ids[i]);
    for (IdField field = IDS_TRUTH; field <= IDS_PRED; field++)
        mark(translation, ours->lists[field], line, false);
}

Lists translation_apply_to_lists(Translation *translation, Lists theirs, const Batch *ours,
                                 ListColumn *room) {
    if (!theirs.starts)
        return theirs;
    fold_ours(translation);
    for (size_t line = 0; line < ours->count; line++) {
        const size_t length = lists_length(theirs, line);
        Id *const ids = list_column_put(room, line, length);
        for (size_t i = 0; i < length; i++)
            ids[i] = translation->ours.items[lists_at(theirs, line)[i]];
        if (translation->folds.has_aliases)
            respell(translation, ours, line, ids, length);
    }
    return list_column_view(room);
}
