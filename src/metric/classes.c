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

Id classes_find(const Classes *classes, Text spelling) {
    Buffer scratch = {0};
    const Id label =
        dictionary_find(&classes->texts, label_fold(classes_spelling(classes, spelling),
                                                    classes->folding, &scratch));
    buffer_free(&scratch);
    return label != NO_ID && class_is_real(classes->labels.items[label].class)
               ? classes->labels.items[label].class
               : NO_ID;
}

Text class_name(const Classes *classes, Id class) {
    return class_is_real(class) ? class_label(classes, class)->text
                                : text_of(class == CLASS_REST ? "(rest)" : "(none)");
}

void classes_free(Classes *classes) {
    dictionary_free(&classes->texts);
    release(classes->labels.items);
    release(classes->order.items);
}
