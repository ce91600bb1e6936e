#include "metric/classes.h"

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
