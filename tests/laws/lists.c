#include "lists.h"

#include <string.h>

/* A tag is one of these, and the last two have a class added. */
enum { OUTSIDE, BEGIN, INSIDE = BEGIN + MAX_CLASSES };

static void add(Items *items, size_t item) {
    items->at[items->count++] = (uint8_t)item;
}

static size_t type_of(size_t tag) {
    return tag == OUTSIDE ? NO_CLASS : (tag - BEGIN) % MAX_CLASSES;
}

/* An I- after an O is stray. */
static size_t draw_tag(const Sample *sample, const Items *before) {
    size_t open = before->count ? type_of(before->at[before->count - 1]) : NO_CLASS;
    if (open != NO_CLASS && random_one_in(2))
        return INSIDE + open;
    if (random_one_in(3))
        return OUTSIDE;
    return (random_one_in(8) ? INSIDE : BEGIN) + random_below(sample->class_count);
}

/* Sets are drawn in any order, and with repeats. */
void lists_draw_truth(const Sample *sample, Record *record) {
    Items *truths = &record->truths;
    size_t count = sample->has[SPANS] ? 1 + random_below(MAX_ITEMS) : random_below(4);
    for (truths->count = 0; truths->count < count;)
        add(truths,
            sample->has[SPANS] ? draw_tag(sample, truths) : random_below(sample->class_count));
}

/* Joined labels leave a line with two empty sets blank. */
static void draw_set(const Sample *sample, Record *record) {
    for (size_t i = record->truths.count; i-- > 0;)
        if (!random_one_in(5))
            add(&record->outputs, record->truths.at[i]);
    if (random_one_in(4) || (sample->has[JOINED] && !record->truths.count))
        add(&record->outputs, random_below(sample->class_count));
    for (size_t i = 0; i < sample->class_count; i++)
        record->scores[i] = (uint16_t)(1 + random_below(CERTAIN / 2 - 1) +
                                       (lists_as_set(&record->outputs) >> i & 1) * CERTAIN / 2);
}

void lists_draw_output(const Sample *sample, Record *record) {
    Items *outputs = &record->outputs;
    outputs->count = 0;
    if (sample->has[SETS])
        draw_set(sample, record);
    for (size_t i = 0; sample->has[SPANS] && i < record->truths.count; i++)
        add(outputs, random_one_in(6) ? draw_tag(sample, outputs) : record->truths.at[i]);
    size_t ranks = sample->has[RANKED] ? 2 + random_below(sample->class_count - 1) : 0;
    for (size_t i = 0; i < ranks; i++)
        add(outputs, (record->prediction + i) % sample->class_count);
}

typedef struct {
    const char *open, *quote, *between, *close;
} Notation;

static Notation notation_of(const Sample *sample) {
    static const Notation in_cells[] = {{"[", "'", ", ", "]"}, {"[", "\"", ",", "]"}};
    const bool *has = sample->has;
    if (has[TOKENS])
        return (Notation){"", "", " ", ""};
    if (has[JOINED])
        return (Notation){has[JSON] ? "\"" : "", "", SET_JOINT, has[JSON] ? "\"" : ""};
    Notation notation = in_cells[has[JSON] ? 1 : sample->count / 3 % COUNT(in_cells)];
    notation.quote = has[NUMBERS] ? "" : notation.quote;
    return notation;
}

void lists_write(Field *field, const Sample *sample, const Items *items) {
    Notation notation = notation_of(sample);
    char *end = stpcpy(field->value, notation.open);
    for (size_t i = 0; i < items->count; i++) {
        size_t item = items->at[i];
        end = stpcpy(stpcpy(end, i ? notation.between : ""), notation.quote);
        if (!sample->has[SPANS])
            end = stpcpy(end, sample->classes[item]);
        else if (item == OUTSIDE)
            end = stpcpy(end, "O");
        else
            end = stpcpy(stpcpy(end, item < INSIDE ? "B-" : "I-"), sample->classes[type_of(item)]);
        end = stpcpy(end, notation.quote);
    }
    stpcpy(end, notation.close);
    field->is_list = true;
}

unsigned lists_as_set(const Items *items) {
    unsigned set = 0;
    for (size_t i = 0; i < items->count; i++)
        set |= 1U << items->at[i];
    return set;
}

size_t lists_span_at(const Items *tags, size_t token, bool is_strict, size_t *end) {
    size_t type = type_of(tags->at[token]);
    bool goes_on = token && type_of(tags->at[token - 1]) == type;
    if (tags->at[token] >= INSIDE && (is_strict || goes_on))
        return NO_CLASS;
    for (*end = token + 1; *end < tags->count && tags->at[*end] == INSIDE + type;)
        ++*end;
    return type;
}
