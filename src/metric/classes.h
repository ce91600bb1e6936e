/* Classes: the labels that spellings fold into, and those of them that records use, in order. */
#ifndef CMX_METRIC_CLASSES_H
#define CMX_METRIC_CLASSES_H

#include "base/dictionary.h"
#include "base/label.h"

/* What a spelling may mean in place of a class. */
#define CLASS_NONE (NO_ID - 1) /* missing: no truth, or no prediction */
#define CLASS_IGNORED (NO_ID - 2)
#define CLASS_STRAY (NO_ID - 3)
#define CLASS_REST (NO_ID - 4) /* all but the positive one */

static inline bool class_is_real(Id class) {
    return class < CLASS_REST;
}

typedef struct {
    Text text;
    double number;                       /* or NaN */
    double as_truth, as_pred, as_versus; /* weights */
    Id partner;                          /* a label that was predicted for it */
    Id class;                            /* or what it means instead */
    bool declared, excluded, ignored;
} Label;

typedef struct {
    Folding folding;
    Dictionary texts;
    LIST(Label) labels;

    LIST(Id) order; /* the label of each class */
    bool booleans_are_numbers;
    bool has_positive;
    Id positive;         /* NO_ID if no record has it */
    Id negative;         /* the other class, or CLASS_REST */
    bool names_conflict; /* the score columns of the inputs are named after different classes */
} Classes;

void classes_free(Classes *classes);

/* Where booleans pair with 1 and 0, those name the classes. */
Text classes_spelling(const Classes *classes, Text spelling);

/* The class that the user means by `spelling`, or NO_ID. */
Id classes_find(const Classes *classes, Text spelling);

static inline const Label *class_label(const Classes *classes, Id class) {
    return &classes->labels.items[classes->order.items[class]];
}

static inline bool class_is_excluded(const Classes *classes, Id class) {
    return class_is_real(class) && class_label(classes, class)->excluded;
}

Text class_name(const Classes *classes, Id class);

/* Numbers by value, then the rest in natural order. */
int classes_compare(Text a, double a_number, Text b, double b_number);

#endif
