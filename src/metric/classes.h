/* Classes: the labels that spellings fold into, and those of them that records use, in order. */
#ifndef CMX_METRIC_CLASSES_H
#define CMX_METRIC_CLASSES_H

#include "base/dictionary.h"
#include "base/label.h"

/* What a spelling may mean in place of a class. */
constexpr Id CLASS_NONE = NO_ID - 1; /* missing: no truth, or no prediction */
constexpr Id CLASS_IGNORED = NO_ID - 2;
constexpr Id CLASS_STRAY = NO_ID - 3;
constexpr Id CLASS_REST = NO_ID - 4; /* all but the positive one */

#define NONE_NAME "(none)"
#define REST_NAME "(rest)"

static inline bool class_is_real(Id class) {
    return class < CLASS_REST;
}

typedef struct {
    Text text;
    Text name;                           /* of a class: `text`, kept apart from the words of cmx */
    double number;                       /* or NaN */
    double as_truth, as_pred, as_versus; /* weights */
    Id partner;                          /* a label that was predicted for it */
    Id class;                            /* or what it means instead */
    bool declared, excluded, ignored;
    bool is_seen, is_true; /* on any line, even one that is left out */
    bool is_spelt;         /* anywhere, even where it was dropped before the counting */
    bool has_column;       /* of --probs */
} Label;

typedef struct {
    Folding folding;
    Dictionary texts;
    LIST(Label) labels;

    LIST(Id) order; /* the label of each class */
    Arena names;
    size_t columns;   /* of --probs */
    bool is_ordered;  /* by value, or wholly by --classes */
    bool are_numbers; /* all of them, and finite */
    bool booleans_are_numbers;
    bool has_late_ignored; /* --ignore names a label that sets were counted with */
    bool has_positive;
    Id positive;         /* NO_ID if no record has it */
    Id negative;         /* the other class, or CLASS_REST */
    bool names_conflict; /* the score columns of the inputs are named after different classes */
} Classes;

void classes_free(Classes *classes);

/* Where booleans pair with 1 and 0, those name the classes. */
Text classes_spelling(const Classes *classes, Text spelling);

/* The label that the user means by `spelling`, or null. */
const Label *classes_find_label(const Classes *classes, Text spelling);

/* The class that the user means by `spelling`, or NO_ID. */
Id classes_find(const Classes *classes, Text spelling);

static inline const Label *class_label(const Classes *classes, Id class) {
    return &classes->labels.items[classes->order.items[class]];
}

static inline bool class_is_excluded(const Classes *classes, Id class) {
    return class_is_real(class) && class_label(classes, class)->excluded;
}

Text class_name(const Classes *classes, Id class);

/* A label that is one of the space-separated `words` is put in single quotes. So is such a word
 * that has them already, and so different labels stay different. */
Text classes_keep_apart(Arena *arena, Text label, const char *words);

/* Numbers by value, then the rest in natural order. */
int classes_compare(Text a, double a_number, Text b, double b_number);

/* In that order. */
void classes_sort(Label **labels, size_t count);

#endif
