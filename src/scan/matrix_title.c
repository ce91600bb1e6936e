#include "scan/matrix_title.h"

/* Takes a run of letters, which may be empty, and the byte after it. */
static Text take_letters(Text *rest) {
    Text word = {rest->bytes, 0};
    while (word.size < rest->size && is_letter(word.bytes[word.size]))
        word.size++;
    *rest = text_after(*rest, MIN(word.size + 1, rest->size));
    return word;
}

/* The first axis that is named goes with the first role, whichever of the two words leads. */
KeyKind matrix_title_rows(Text title, const Reading *reading) {
    size_t axes = 0, roles = 0;
    bool rows_lead = false, truth_leads = false;
    for (Text rest = title; rest.size;) {
        const Text word = take_letters(&rest);
        if (text_among(word, "row rows column columns col cols") && !axes++)
            rows_lead = text_among(word, "row rows");
    }
    while (axes && title.size) {
        const KeyKind kind = reading->kind_of(take_letters(&title));
        if ((kind == KEY_TRUTH || kind == KEY_PREDICTION) && !roles++)
            truth_leads = kind == KEY_TRUTH;
    }
    if (!axes || axes > 2 || axes != roles)
        return KEY_OTHER;
    return rows_lead == truth_leads ? KEY_TRUTH : KEY_PREDICTION;
}

bool matrix_title_announces(Text opening, const Reading *reading) {
    const Text title = text_cut(&opening, '\n');
    for (Text rest = title; opening.bytes && rest.size;)
        if (text_among(take_letters(&rest), "matrix"))
            return matrix_title_rows(title, reading);
    return false;
}
