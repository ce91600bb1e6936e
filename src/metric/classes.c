#include "metric/classes.h"

#include "base/sort.h"

#include <math.h>

Text classes_spelling(const Classes *classes, Text spelling) {
    if (!classes->booleans_are_numbers || !label_is_boolean(spelling))
        return spelling;
    return text_of(to_lower(spelling.bytes[0]) == 't' ? "1" : "0");
}

int classes_compare(Text a, double a_number, Text b, double b_number) {
    if (!isnan(a_number) != !isnan(b_number))
        return isnan(a_number) ? 1 : -1;
    const int by_value = (a_number > b_number) - (a_number < b_number);
    return by_value ? by_value : text_compare_naturally(a, b);
}

static int by_label(const void *a, const void *b) {
    const Label *const x = *(const Label *const *)a, *const y = *(const Label *const *)b;
    return classes_compare(x->text, x->number, y->text, y->number);
}

/* The size of what all the words start with, short of any number that it ends in. */
static size_t shared_start(Label *const *labels, size_t count) {
    Text shared = {};
    for (size_t i = 0; i < count; i++) {
        if (!isnan(labels[i]->number))
            continue;
        const Text word = labels[i]->text;
        shared = shared.bytes ? shared : word;
        shared.size = MIN(shared.size, word.size);
        while (!text_equal(shared, (Text){word.bytes, shared.size}))
            shared.size--;
    }
    while (shared.size && is_digit(text_end(shared)[-1]))
        shared.size--;
    return shared.size;
}

/* Keys part most labels, and leave few to be compared. */
void classes_sort(Label **labels, size_t count) {
    const size_t shared = shared_start(labels, count);
    Keyed *const keys = allocate(count, sizeof *keys);
    Label **const unsorted = allocate(count, sizeof *unsorted);
    for (size_t i = 0; i < count; i++) {
        const Label *const label = unsorted[i] = labels[i];
        keys[i] = (Keyed){isnan(label->number)
                              ? SIGN_BIT | text_natural_key(text_after(label->text, shared)) >> 1
                              : key_of(label->number) >> 1,
                          (double)i};
    }
    sort_keyed(keys, count);
    for (size_t first = 0, end = 0; first < count; first = end) {
        for (; end < count && keys[end].key == keys[first].key; end++)
            labels[end] = unsorted[(size_t)keys[end].value];
        if (end > first + 1)
            qsort(labels + first, end - first, sizeof *labels, by_label);
    }
    release(unsorted);
    release(keys);
}

const Label *classes_find_label(const Classes *classes, Text spelling) {
    Buffer scratch = {};
    const Id label =
        dictionary_find(&classes->texts, label_fold(classes_spelling(classes, spelling),
                                                    classes->folding, &scratch));
    buffer_free(&scratch);
    return label == NO_ID ? nullptr : &classes->labels.items[label];
}

Id classes_find(const Classes *classes, Text spelling) {
    const Label *const label = classes_find_label(classes, spelling);
    return label && class_is_real(label->class) ? label->class : NO_ID;
}

Text classes_keep_apart(Arena *arena, Text label, const char *words) {
    Text bare = label;
    while (bare.size > 2 && bare.bytes[0] == '\'' && bare.bytes[bare.size - 1] == '\'')
        bare = (Text){bare.bytes + 1, bare.size - 2};
    for (Text rest = text_of(words); rest.bytes;)
        if (text_equal(bare, text_cut(&rest, ' ')))
            return arena_printf(arena, "'%.*s'", (int)label.size, label.bytes);
    return label;
}

Text class_name(const Classes *classes, Id class) {
    return class_is_real(class) ? class_label(classes, class)->name
                                : text_of(class == CLASS_REST ? REST_NAME : NONE_NAME);
}

void classes_free(Classes *classes) {
    dictionary_free(&classes->texts);
    arena_free(&classes->names);
    release(classes->labels.items);
    release(classes->order.items);
}
