/* Doubts about lines that were counted but are no records: strays, headers and whole rows. */
#include "detect/names.h"
#include "report/doubt_rules.h"

enum {
    MOST_ODDITIES = 2,
    MOST_STRAYS_SHOWN = 5,
    FEW_HEADERS = 5,
    MOST_NAMES = 32,
    MOST_FIELDS = 64
};

static void doubt_strays(Doubts *doubts, const Classes *classes) {
    size_t count = 0;
    for (const Label *label = classes->labels.items;
         label < classes->labels.items + classes->labels.count; label++)
        if (label->class == CLASS_STRAY && count++ < MOST_STRAYS_SHOWN) {
            const Text partner = classes->labels.items[label->partner].text;
            doubt_add(doubts, SEVERITY_TROUBLE,
                      "the line \"%s%s%s\" is like no other, and is counted as bad; -l or -s keeps "
                      "it, and -H or --skip drops a header",
                      glyph_shown(label->text).string, partner.size ? " " : "",
                      glyph_shown(partner).string);
            doubts->list.items[doubts->list.count - 1].is_of_bad_line = true;
        }
}

/* With weights, a last row that sums the others is too heavy to be a stray. */
static bool is_total(const Result *all, const Label *label) {
    const Classes *const classes = &all->context->classes;
    const Label *const partner = &classes->labels.items[label->partner];
    if (label->declared || label->as_truth == 0 || label->as_pred > 0 || partner->as_truth > 0)
        return false;
    const bool is_sum = fabs(2 * label->as_truth - all->records) <= 1e-6 * all->records;
    if (text_among(label->text, "total totals total: sum"))
        return is_sum || all->context->task->reads_label;
    return is_sum && all->context->task->reads_label && isnan(label->number) &&
           (partner->text.size ? !isnan(partner->number) && classes->order.count > 3
                               : classes->order.count > 2);
}

static void doubt_total(Doubts *doubts, const Result *all) {
    const Classes *const classes = &all->context->classes;
    for (Id class = 0; all->context->is_weighted && class < classes->order.count; ++class)
        if (is_total(all, class_label(classes, class)))
            doubt_add(doubts, doubt_unless_excerpt(all),
                      "\"%s\" is counted as a class, but looks like a row of totals; --ignore "
                      "drops it, and -l or -s keeps it",
                      glyph_shown(class_label(classes, class)->text).string);
}

/* Short of a stray line: a rare pair of labels that no other record has, or a column's name. */
static bool is_odd(const Result *all, const Label *label) {
    const Label *const partner = &all->context->classes.labels.items[label->partner];
    if (label->declared || label->as_truth < 1 || 100 * label->as_truth > all->records)
        return false;
    if (label->as_truth == 1 && name_meaning(label->text) && !name_is_everyday(label->text))
        return true;
    return label->as_pred == 0 && partner->text.size && partner->as_truth == 0 &&
           partner->as_pred <= label->as_truth;
}

static void doubt_oddities(Doubts *doubts, const Result *all) {
    const Classes *const classes = &all->context->classes;
    const Label *odd = nullptr;
    size_t count = 0;
    for (Id class = 0; class < classes->order.count; ++class)
        if (is_odd(all, class_label(classes, class)) && !count++)
            odd = class_label(classes, class);
    if (odd && count <= MOST_ODDITIES)
        doubt_add(
            doubts, SEVERITY_NOTE,
            "\"%s\" with \"%s\" is counted as a record, but looks like a header or a comment; "
            "-H, --skip or --ignore drops it",
            glyph_shown(odd->text).string,
            glyph_shown(classes->labels.items[odd->partner].text).string);
}

static const Label *label_at(const Result *all, size_t entry) {
    return class_label(&all->context->classes, all->entries[entry].class);
}

/* Whether a class occurs only beside those of `names`. */
static bool keeps_to(const Result *all, size_t entry, const size_t *names, size_t count) {
    double weight = 0;
    for (size_t i = 0; i < count; i++)
        weight += result_cell(all, entry, names[i]) + result_cell(all, names[i], entry);
    return weight == label_at(all, entry)->as_truth + label_at(all, entry)->as_pred;
}

/* "target target" may be a rare class that is predicted well, unless it is unlike all the others.
 */
static bool stands_out(const Result *all, size_t entry) {
    bool among_numbers = true, is_rarest = true;
    for (size_t i = 0; i < all->count; i++)
        if (i != entry && all->entries[i].support > 0) {
            among_numbers = among_numbers && !isnan(label_at(all, i)->number);
            is_rarest = is_rarest && all->entries[i].support > all->entries[entry].support;
        }
    return among_numbers ||
           (is_rarest && SOME_RECORDS * all->entries[entry].support <= all->records);
}

static bool doubt_headers(Doubts *doubts, const Result *all) {
    size_t names[MOST_NAMES], count = 0;
    for (size_t i = 0; all->context->task->reads_label && i < all->count && count < MOST_NAMES; i++)
        if (!label_at(all, i)->declared && name_meaning(label_at(all, i)->text))
            names[count++] = i;
    for (size_t i = 0; i < count * count; i++) {
        const size_t truth = names[i / count], pred = names[i % count];
        const Text first = label_at(all, truth)->text, second = label_at(all, pred)->text;
        const double weight = result_cell(all, truth, pred);
        if (weight == 0 || weight > fmax(FEW_HEADERS, all->records / 100) ||
            2 * weight >= all->records || (name_is_everyday(first) && name_is_everyday(second)) ||
            !keeps_to(all, truth, names, count) || !keeps_to(all, pred, names, count) ||
            (truth == pred && !stands_out(all, truth)))
            continue;
        doubt_add(doubts, truth == pred ? doubt_unless_excerpt(all) : SEVERITY_TROUBLE,
                  "\"%s\" with \"%s\" is counted as a record, but looks like a header; -H, --skip "
                  "or --ignore drops it, and -l keeps it",
                  glyph_shown(first).string, glyph_shown(second).string);
        return true;
    }
    return false;
}

typedef enum { ROW_NOT, ROW_OF_LABELS, ROW_OF_BITS } RowLikeness;

/* A row of labels repeats them, which "Paris, France" and "Animalia;Chordata;Aves" do not. */
static RowLikeness row_likeness(Text label, bool is_alone) {
    const char *separator = "\t,;| ";
    while (*separator && !memchr(label.bytes, *separator, label.size))
        separator++;
    if (!*separator)
        return ROW_NOT;
    Text distinct[MOST_FIELDS];
    size_t fields = 0, count = 0;
    bool are_bits = true;
    for (Text rest = label; rest.bytes && fields < MOST_FIELDS; fields++) {
        distinct[count] = text_trim(text_cut(&rest, *separator));
        are_bits = are_bits && text_among(distinct[count], "0 1 0.0 1.0 true false");
        size_t first = 0;
        while (!text_equal(distinct[first], distinct[count]))
            first++;
        count += first == count;
    }
    if (are_bits)
        return ROW_OF_BITS;
    return fields > 2 && (2 * count <= fields || (is_alone && count < fields)) ? ROW_OF_LABELS
                                                                               : ROW_NOT;
}

static bool doubt_rows(Doubts *doubts, const Result *all, bool of_truths) {
    const Classes *const classes = &all->context->classes;
    double rows = 0, bits = 0, others = 0;
    bool has_bit_rows = false;
    Text example = {};
    for (Id class = 0; class < classes->order.count && 2 * others <= all->records; ++class) {
        const Label *const label = class_label(classes, class);
        const double weight = of_truths ? label->as_truth : label->as_pred;
        const RowLikeness likeness =
            weight > 0 && !label->declared ? row_likeness(label->text, all->records == 1) : ROW_NOT;
        example = likeness ? label->text : example;
        has_bit_rows |= likeness == ROW_OF_BITS;
        /* The rows "0,0" and "1,0" have folded, as numbers with a decimal comma. */
        *(likeness ? &rows : label->number == 0 || label->number == 1 ? &bits : &others) += weight;
    }
    if (2 * (rows + (has_bit_rows && 100 * rows >= bits ? bits : 0)) <= all->records)
        return false;
    doubt_add(doubts, doubt_refusal(all),
              "whole rows, like \"%s\", were read as single labels; give one label a line, choose "
              "a field with -f, or keep them with -l",
              glyph_shown(example).string);
    return true;
}

void doubt_lines(Doubts *doubts, const Result *all) {
    doubt_strays(doubts, &all->context->classes);
    if (all->context->is_vouched || !layout_is_plain(all))
        return;
    doubt_total(doubts, all);
    if (!doubt_rows(doubts, all, true) && !doubt_rows(doubts, all, false) &&
        !doubt_headers(doubts, all))
        doubt_oddities(doubts, all);
}
