#include "metric/classes.h"

#include "base/number.h"
#include "metric/positive.h"

enum { FEWEST_FOR_STRAYS = 20, FEWEST_IN_A_CLASS = 5, EMPTY_LABEL = 0 };

static Id label_for(Classes *classes, Text spelling) {
    Buffer scratch = {0};
    const Id id =
        dictionary_intern(&classes->texts, label_fold(spelling, classes->folding, &scratch));
    buffer_free(&scratch);
    if (id == classes->labels.count) {
        const Text text = classes->texts.texts.items[id];
        APPEND(classes->labels) =
            (Label){.text = text, .number = number_parse(text), .class = NO_ID};
    }
    return id;
}

/* Where booleans pair with 1 and 0, those name the classes. */
static Text as_counted(const Classes *classes, Text spelling) {
    if (!classes->booleans_are_numbers || !label_is_boolean(spelling))
        return spelling;
    return text_of(to_lower(spelling.bytes[0]) == 't' ? "1" : "0");
}

static Label *named_label(Classes *classes, Text spelling) {
    const Id id = label_for(classes, as_counted(classes, spelling));
    return &classes->labels.items[id];
}

static bool is_used(const Label *label) {
    return label->as_truth > 0 || label->as_pred > 0;
}

static bool has_truth(const Label *label) {
    return label->text.size && !label->ignored && label->class == NO_ID;
}

static void weigh_labels(Classes *classes, const Tally *tally) {
    Label *const labels = classes->labels.items;
    for (size_t i = 0; i < classes->labels.count; i++)
        labels[i].as_truth = labels[i].as_pred = labels[i].as_versus = 0;
    const Cell *cell;
    for (CellWalk walk = {0};
         tally->task != TASK_SCORES && (cell = cells_next(&tally->cells, &walk));) {
        Label *const truth =
            &labels[classes->label_of[tally_group_and_truth(tally, cell->row).second]];
        const Pair column = tally_pred_and_versus(tally, cell->column);
        const Id pred = classes->label_of[column.first];
        if (has_truth(truth) && (pred != EMPTY_LABEL || tally->task != TASK_PROBS)) {
            truth->as_truth += cell->weight;
            truth->partner = pred;
            labels[pred].as_pred += cell->weight;
            if (tally->setup.versus)
                labels[classes->label_of[column.second]].as_versus += cell->weight;
        }
    }
    for (Id stream = 0; stream < tally->scores.streams.count; stream++) {
        const Sums *const sums = tally->scores.streams.items[stream].sums;
        Label *const label =
            sums ? &labels[classes->label_of[tally_group_and_truth(tally, stream / 2).second]]
                 : NULL;
        if (label && tally->task == TASK_PROBS)
            label->declared = true;
        else if (label && tally->task == TASK_SCORES && has_truth(label))
            label->as_truth += sums_weight(sums);
    }
}

static bool looks_stray(const Classes *classes, const Tally *tally, const Label *label) {
    const Label *const partner = &classes->labels.items[label->partner];
    if (label->as_truth != 1 || label->as_pred > 0 || label->declared ||
        label_means_missing(label->text))
        return false;
    return tally->task == TASK_SCORES || label->partner == EMPTY_LABEL ||
           (partner->as_truth == 0 && partner->as_pred == 1 && !partner->declared);
}

/* A line such as "Loading model" would add two classes that always fail, and halve the averages. */
static bool mark_strays(Classes *classes, const Tally *tally, const MetricOptions *settings) {
    const bool scores = tally->task == TASK_SCORES;
    if (tally->traits & (TRAIT_VOUCHED | TRAIT_FRACTIONAL) || tally->task == TASK_PROBS ||
        (scores && settings->positive.size))
        return false;
    Label *const labels = classes->labels.items, *const end = labels + classes->labels.count;
    double records = 0;
    size_t strays = 0, others = 0;
    for (const Label *label = labels; label < end; label++) {
        records += label->as_truth;
        if (looks_stray(classes, tally, label))
            strays++;
        else if (label->as_truth >= FEWEST_IN_A_CLASS)
            others++;
        else if (label->as_truth > 0 && !label_means_missing(label->text))
            return false;
    }
    if (!strays || records < FEWEST_FOR_STRAYS || others < (scores ? 2 : 1))
        return false;
    for (Label *label = labels; label < end; label++)
        if (looks_stray(classes, tally, label))
            label->class = CLASS_STRAY;
    return true;
}

/* "NA" is North America among words, and no value among numbers. The truths decide where they can,
 * so that one odd answer of a model changes no other line. */
static bool mark_missing(Classes *classes) {
    Label *const labels = classes->labels.items, *const end = labels + classes->labels.count;
    bool any_value = false, any_truth = false;
    for (int with_preds = 0; with_preds <= 1 && !any_value; with_preds++)
        for (const Label *label = labels; label < end; label++) {
            if (!(with_preds ? is_used(label) : label->as_truth > 0) ||
                label_means_missing(label->text))
                continue;
            if (isnan(label->number) && !label_is_boolean(label->text))
                return false;
            any_value = true;
        }
    for (Label *label = labels; any_value && label < end; label++)
        if (label_means_missing(label->text) && !label->declared) {
            label->class = CLASS_NONE;
            any_truth = any_truth || label->as_truth > 0;
        }
    return any_truth;
}

/* Whether one column holds only 0 and 1, and another has booleans. */
static bool mixes_bits_and_booleans(const Classes *classes) {
    enum { COLUMNS = 3 };
    struct {
        bool bits, booleans, others;
    } has[COLUMNS] = {{0}};
    for (const Label *label = classes->labels.items;
         label < classes->labels.items + classes->labels.count; label++) {
        const double weights[COLUMNS] = {label->as_truth, label->as_pred, label->as_versus};
        const bool is_bit = text_is(label->text, "0") || text_is(label->text, "1");
        for (size_t i = 0; i < COLUMNS && label->class == NO_ID; i++)
            if (weights[i] > 0)
                *(is_bit                          ? &has[i].bits
                  : label_is_boolean(label->text) ? &has[i].booleans
                                                  : &has[i].others) = true;
    }
    bool only_bits = false, booleans = false;
    for (size_t i = 0; i < COLUMNS; i++) {
        only_bits = only_bits || (has[i].bits && !has[i].booleans && !has[i].others);
        booleans = booleans || has[i].booleans;
    }
    return only_bits && booleans;
}

static bool pair_booleans(Classes *classes, size_t spelling_count) {
    classes->booleans_are_numbers = mixes_bits_and_booleans(classes);
    for (size_t id = 0; classes->booleans_are_numbers && id < spelling_count; id++) {
        const Text text = classes->labels.items[classes->label_of[id]].text;
        classes->label_of[id] = label_for(classes, as_counted(classes, text));
    }
    return classes->booleans_are_numbers;
}

int compare_labels(Text a, double a_number, Text b, double b_number) {
    if (!isnan(a_number) != !isnan(b_number))
        return isnan(a_number) ? 1 : -1;
    const int by_value = (a_number > b_number) - (a_number < b_number);
    return by_value ? by_value : text_compare_naturally(a, b);
}

static int by_label(const void *a, const void *b) {
    const Label *const x = *(const Label *const *)a, *const y = *(const Label *const *)b;
    return compare_labels(x->text, x->number, y->text, y->number);
}

static void make_class(Classes *classes, Label *label) {
    if (label->class != NO_ID)
        return;
    label->class = (Id)classes->order.count;
    APPEND(classes->order) = (Id)(label - classes->labels.items);
}

static void order_classes(Classes *classes, const MetricOptions *settings) {
    for (size_t i = 0; i < settings->classes.count; i++)
        make_class(classes, named_label(classes, settings->classes.items[i]));
    LIST(Label *) rest = {0};
    for (Label *label = classes->labels.items;
         label < classes->labels.items + classes->labels.count; label++)
        if (is_used(label) || label->declared)
            APPEND(rest) = label;
    if (rest.count)
        qsort(rest.items, rest.count, sizeof(Label *), by_label);
    for (size_t i = 0; i < rest.count; i++)
        make_class(classes, rest.items[i]);
    release(rest.items);
}

static void apply_settings(Classes *classes, const MetricOptions *settings, bool declared) {
    for (size_t i = 0; i < settings->classes.count; i++)
        named_label(classes, settings->classes.items[i])->declared = declared;
    for (size_t i = 0; i < settings->excluded.count; i++)
        named_label(classes, settings->excluded.items[i])->excluded = true;
    for (size_t i = 0; i < settings->ignored.count; i++) {
        Label *const label = named_label(classes, settings->ignored.items[i]);
        label->ignored = label->excluded = true;
    }
}

/* Each rule may leave records out, and then the next one must see the weights without them. */
static void apply_rules(Classes *classes, const Tally *tally, const MetricOptions *settings) {
    apply_settings(classes, settings, true);
    weigh_labels(classes, tally);
    if (mark_strays(classes, tally, settings))
        weigh_labels(classes, tally);
    if (settings->folding.literal)
        return;
    if (mark_missing(classes))
        weigh_labels(classes, tally);
    if (pair_booleans(classes, tally->vocabulary.labels.texts.count)) {
        classes->booleans_are_numbers = false;
        apply_settings(classes, settings, false);
        classes->booleans_are_numbers = true;
        apply_settings(classes, settings, true);
        weigh_labels(classes, tally);
    }
}

static void choose_positive(Classes *classes, const Tally *tally, const MetricOptions *settings) {
    Texts present = {0};
    for (size_t i = 0; i < classes->labels.count; i++)
        if (classes->labels.items[i].class == NO_ID &&
            (is_used(&classes->labels.items[i]) || classes->labels.items[i].declared))
            APPEND(present) = classes->labels.items[i].text;
    const Sides sides = choose_sides(&present, as_counted(classes, settings->positive),
                                     &tally->score_names.texts, classes->folding);
    release(present.items);

    /* Scores always predict two classes, even if the truth has shown only one so far. */
    if (tally->task == TASK_SCORES && sides.positive.size) {
        named_label(classes, sides.positive)->declared = true;
        if (sides.negative.size)
            named_label(classes, sides.negative)->declared = true;
    }
    order_classes(classes, settings);
    classes->names_conflict = sides.names_conflict;
    classes->has_positive = sides.positive.size;
    classes->positive = classes_find(classes, sides.positive);
    classes->negative = MIN(classes_find(classes, sides.negative), CLASS_REST);
}

void classes_init(Classes *classes, const Tally *tally, const MetricOptions *settings) {
    const size_t count = tally->vocabulary.labels.texts.count;
    *classes = (Classes){.folding = settings->folding, .label_of = allocate(3 * count, sizeof(Id))};
    for (size_t id = 0; id < count; id++)
        classes->label_of[id] = label_for(classes, tally->vocabulary.labels.texts.items[id]);
    classes->labels.items[EMPTY_LABEL].class = CLASS_NONE;
    apply_rules(classes, tally, settings);
    choose_positive(classes, tally, settings);

    classes->truth_class = classes->label_of + count;
    classes->pred_class = classes->label_of + 2 * count;
    for (size_t id = 0; id < count; id++) {
        const Label *const label = &classes->labels.items[classes->label_of[id]];
        classes->pred_class[id] = is_class(label->class) ? label->class : CLASS_NONE;
        classes->truth_class[id] = label->ignored          ? CLASS_IGNORED
                                   : label->class == NO_ID ? CLASS_NONE
                                                           : label->class;
    }
}

void classes_free(Classes *classes) {
    dictionary_free(&classes->texts);
    release(classes->labels.items);
    release(classes->label_of);
    release(classes->order.items);
}

Id classes_find(const Classes *classes, Text spelling) {
    Buffer scratch = {0};
    const Id label = dictionary_find(
        &classes->texts, label_fold(as_counted(classes, spelling), classes->folding, &scratch));
    buffer_free(&scratch);
    return label != NO_ID && is_class(classes->labels.items[label].class)
               ? classes->labels.items[label].class
               : NO_ID;
}

Text class_name(const Classes *classes, Id class) {
    return is_class(class) ? class_label(classes, class)->text
                           : text_of(class == CLASS_REST ? "(rest)" : "(none)");
}
