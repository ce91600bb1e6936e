#include "metric/positive.h"

#include "detect/names.h"

static const struct {
    const char *positive, *negative;
} USUAL[] = {
    {"1", "0"},    {"1", "-1"},    {"true", "false"},
    {"yes", "no"}, {"pos", "neg"}, {"positive", "negative"},
};

static bool is(Text label, const char *usual) {
    return label_same(label, text_of(usual), (Folding){.ignore_case = true});
}

/* The class that a label is usually paired with, or empty. */
static Text opposite(Text label) {
    for (size_t i = 0; i < COUNT_OF(USUAL); i++) {
        if (is(label, USUAL[i].positive))
            return text_of(USUAL[i].negative);
        if (is(label, USUAL[i].negative))
            return text_of(USUAL[i].positive);
    }
    return text_of("");
}

/* 1 is positive against 0 or -1 only: of 1 and 2, either might be. */
static bool is_usual_positive(Text label, Text other) {
    for (size_t i = 0; i < COUNT_OF(USUAL); i++)
        if (is(label, USUAL[i].positive) && !is(other, USUAL[i].positive) &&
            (!is(label, "1") || is(other, USUAL[i].negative)))
            return true;
    return false;
}

static Text usual_positive(const Texts *labels) {
    if (labels->count != 2)
        return text_of("");
    const Text a = labels->items[0], b = labels->items[1];
    return is_usual_positive(a, b) == is_usual_positive(b, a) ? text_of("")
           : is_usual_positive(a, b)                          ? a
                                                              : b;
}

static Text named_positive(const Texts *labels, Text score_name) {
    for (size_t i = 0; i < labels->count; i++)
        if (name_is_after(score_name, labels->items[i]))
            return labels->items[i];
    return usual_positive(labels);
}

BinaryClasses positive_choose(const Texts *labels, Text chosen, const Texts *score_names,
                              Folding folding) {
    Text pair[2];
    Texts known = *labels;
    if (labels->count == 1 && opposite(labels->items[0]).size) {
        pair[0] = labels->items[0];
        pair[1] = opposite(pair[0]);
        known = (Texts){pair, 2, 2};
    }
    BinaryClasses sides = {chosen.size ? chosen : usual_positive(&known), text_of(""), false};
    for (size_t i = 0; i < score_names->count && !chosen.size; i++) {
        const Text positive = named_positive(&known, score_names->items[i]);
        sides.names_conflict = sides.names_conflict || (i && !text_equal(positive, sides.positive));
        sides.positive = positive;
    }
    /* A guessed opposite gives way to a positive class that is neither of the two. */
    if (!label_among(sides.positive, &known, folding))
        known = *labels;
    size_t others = 0;
    for (size_t i = 0; i < known.count; i++)
        if (!label_same(known.items[i], sides.positive, folding))
            sides.negative = others++ ? text_of("") : known.items[i];
    return sides;
}
