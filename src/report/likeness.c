#include "report/likeness.h"

enum { MOST_PARTS = 64 };

static bool reads_plain_labels(const Result *all) {
    return all->context->task->cases == CASE_LABEL && !all->context->task->needs_threshold;
}

static bool is_letter_among(const Classes *classes, char byte, const char *small_letters) {
    return is_letter(byte) && strchr(small_letters, to_lower(byte)) &&
           (classes->folding.ignore_case || byte != to_lower(byte));
}

static bool has_prefix(const Classes *classes, Text label, const char *letters) {
    return label.size > 2 && label.bytes[1] == '-' &&
           is_letter_among(classes, *label.bytes, letters);
}

/* Whether a tag that begins a span has a partner that carries it on. */
static bool is_carried_on(const Classes *classes, Text tag) {
    Buffer partner = {};
    buffer_add(&partner, tag);
    bool found = false;
    for (const char *letter = "IEL"; *letter && !found; letter++) {
        partner.bytes[0] = *letter;
        found = classes_find(classes, buffer_text(&partner)) != NO_ID;
    }
    buffer_free(&partner);
    return found;
}

/* A hyphen proves nothing, as in B-cell. It takes a pair such as B-PER and I-PER, or else O and no
 * truth that is not a tag. */
const Label *likeness_of_tags(const Result *all) {
    const Classes *const classes = &all->context->classes;
    const Label *paired = nullptr, *tag = nullptr;
    double tags = 0, outside = 0, others = 0;
    for (Id class = 0; reads_plain_labels(all) && class < classes->order.count; ++class) {
        const Label *const label = class_label(classes, class);
        const Text text = label->text;
        if (has_prefix(classes, text, "bieslu"))
            tags += label->as_truth;
        else if (text.size == 1 && is_letter_among(classes, *text.bytes, "o"))
            outside += label->as_truth;
        else if (label->number != -100) /* the mark of a token that is not scored */
            others += label->as_truth;
        if (!tag && label->as_truth > 0 && has_prefix(classes, text, "bi"))
            tag = label;
        if (!paired && has_prefix(classes, text, "b") && is_carried_on(classes, text))
            paired = label;
    }
    if (paired && tags + outside > others)
        return paired;
    return outside > 0 && others == 0 ? tag : nullptr;
}

/* Ordinary names hold some separators, so those need more proof. */
typedef struct {
    char byte;
    unsigned char fewest; /* distinct labels that must look like sets */
    bool is_in_names;     /* so every part must also be a class by itself */
} Separator;

static const Separator SEPARATORS[] = {{'|', 1},       {';', 1},       {',', 2, true},
                                       {'+', 3, true}, {'/', 3, true}, {' ', 3, true}};

static bool is_joined(const Label *label, char separator) {
    return isnan(label->number) && memchr(label->text.bytes, separator, label->text.size);
}

typedef enum { PARTS_BOUND, PARTS_FREE, PARTS_REPEATED } Parts;

/* In a path, such as "animal;bird", a later part never comes first in another label. */
static Parts judge_parts(const Classes *classes, const Dictionary *firsts, Text rest,
                         Separator separator) {
    Text parts[MOST_PARTS];
    bool is_free = separator.is_in_names;
    for (size_t count = 0; rest.bytes && count < MOST_PARTS; count++) {
        const Text part = parts[count] = text_trim(text_cut(&rest, separator.byte));
        if (separator.is_in_names && classes_find(classes, part) == NO_ID)
            return PARTS_BOUND;
        for (size_t i = 0; i < count; i++)
            if (text_equal(parts[i], part))
                return PARTS_REPEATED;
        is_free = is_free || (count && part.size && dictionary_find(firsts, part) != NO_ID);
    }
    return is_free ? PARTS_FREE : PARTS_BOUND;
}

static const Label *find_set(const Classes *classes, Separator separator) {
    size_t joined = 0, counts[PARTS_REPEATED + 1] = {};
    for (Id class = 0; class < classes->order.count; ++class)
        joined += is_joined(class_label(classes, class), separator.byte);
    if (joined < separator.fewest)
        return nullptr;
    Dictionary firsts = {};
    for (Id class = 0; !separator.is_in_names && class < classes->order.count; ++class) {
        Text text = class_label(classes, class)->text;
        dictionary_intern(&firsts, text_trim(text_cut(&text, separator.byte)));
    }
    const Label *example = nullptr;
    for (Id class = 0; class < classes->order.count; ++class) {
        const Label *const label = class_label(classes, class);
        if (!is_joined(label, separator.byte) || label->declared)
            continue;
        const Parts parts = judge_parts(classes, &firsts, label->text, separator);
        if (!counts[parts]++ && parts == PARTS_FREE)
            example = label;
    }
    dictionary_free(&firsts);
    /* Pairs such as the genotypes 0|1 and 1|1 repeat a part, which sets seldom do. */
    const size_t sets = counts[PARTS_FREE];
    return sets >= separator.fewest && 4 * sets >= joined && 10 * counts[PARTS_REPEATED] < sets
               ? example
               : nullptr;
}

JoinedLabels likeness_of_sets(const Result *all) {
    for (size_t i = 0; reads_plain_labels(all) && i < COUNT_OF(SEPARATORS); i++) {
        const Label *const example = find_set(&all->context->classes, SEPARATORS[i]);
        if (example)
            return (JoinedLabels){example, SEPARATORS[i].byte};
    }
    return (JoinedLabels){};
}
