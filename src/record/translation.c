#include "record/translation.h"

void translation_free(Translation *translation) {
    release(translation->texts.items);
    release(translation->ours.items);
    dictionary_free(&translation->folded);
    release(translation->first_of_folded.items);
    release(translation->firsts.items);
    release(translation->is_member.items);
    buffer_free(&translation->scratch);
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

static const Id *fold_ours(Translation *translation) {
    const Texts *const spellings = &translation->dictionary->texts;
    for (size_t id = translation->firsts.count; id < spellings->count; id++) {
        const Id key = dictionary_intern(
            &translation->folded,
            label_fold(spellings->items[id], translation->folding, &translation->scratch));
        if (key == translation->first_of_folded.count)
            APPEND(translation->first_of_folded) = (Id)id;
        APPEND(translation->firsts) = translation->first_of_folded.items[key];
        APPEND(translation->is_member) = false;
    }
    return translation->firsts.items;
}

static bool are_one_set(Translation *translation, const Id *ours, const Id *theirs, size_t length) {
    const Id *const firsts = translation->firsts.items;
    bool *const is_member = translation->is_member.items, all = true;
    for (size_t i = 0; i < length; i++)
        is_member[firsts[ours[i]]] = true;
    for (size_t i = 0; i < length; i++)
        all &= is_member[firsts[translation->ours.items[theirs[i]]]];
    for (size_t i = 0; i < length; i++)
        is_member[firsts[ours[i]]] = false;
    return all;
}

size_t translation_compare_lists(Translation *translation, Lists ours, Lists theirs, size_t count,
                                 bool are_sets) {
    fold_ours(translation);
    for (size_t line = 0; line < count; line++) {
        const size_t length = lists_length(ours, line);
        const Id *const our = lists_at(ours, line), *const their = lists_at(theirs, line);
        if (length != lists_length(theirs, line) ||
            !(are_sets ? are_one_set(translation, our, their, length)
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

Lists translation_apply_to_lists(Translation *translation, Lists theirs, size_t count,
                                 ListColumn *room) {
    if (!theirs.starts)
        return theirs;
    const Id *const firsts = fold_ours(translation);
    for (size_t line = 0; line < count; line++) {
        const size_t length = lists_length(theirs, line);
        Id *const ids = list_column_put(room, line, length);
        for (size_t i = 0; i < length; i++)
            ids[i] = firsts[translation->ours.items[lists_at(theirs, line)[i]]];
    }
    return list_column_view(room);
}
