#include "metric/spellings.h"

#include "base/number.h"
#include "metric/positive.h"

enum { FEWEST_FOR_STRAYS = 20, FEWEST_IN_A_CLASS = 5, EMPTY_LABEL = 0 };

static Id label_for(Classes *classes, Text spelling) {
    Buffer scratch = {};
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

static Label *named_label(Classes *classes, Text spelling) {
    const Id id = label_for(classes, classes_spelling(classes, spelling));
    return &classes->labels.items[id];
}

static bool is_used(const Label *label) {
    return label->as_truth > 0 || label->as_pred > 0;
}

static bool has_truth(const Label *label) {
    return label->text.size && !label->ignored && label->class == NO_ID;
}

double spellings_unscored(const Tally *tally, Cell cell) {
    const Task *const task = &TASKS[tally->task];
    const Pair column = tally_pred_and_versus(tally, cell.column);
    if (task->needs_threshold)
        return cell.weight;
    if (!task->has_scores || task->cases != CASE_LABEL || column.first != EMPTY_ID)
        return 0;
    if (!task->reads_label)
        return cell.weight;
    /* Two sums of the same fractions may differ by a rounding. */
    const double part = column.second == EMPTY_ID ? cells_get(&tally->unscored, cell.row, 0) : 0;
    return part < cell.weight * (1 - 1e-13) ? part : cell.weight;
}

static void weigh_labels(Classes *classes, const SpellingMap *map) {
    const Tally *const tally = map->tally;
    const Task task = TASKS[tally->task];
    Label *const labels = classes->labels.items;
    for (size_t i = 0; i < classes->labels.count; i++)
        labels[i].as_truth = labels[i].as_pred = labels[i].as_versus = 0;
    const Cell *cell;
    for (CellWalk walk = {}; (cell = cells_next(&tally->cells, &walk));) {
        Label *const truth = &labels[map->label[tally_group_and_truth(tally, cell->row).second]];
        const Pair column = tally_pred_and_versus(tally, cell->column);
        const Id pred = map->label[column.first];
        const double weight =
            cell->weight - (task.has_scores ? spellings_unscored(tally, *cell) : 0);
        truth->is_true = truth->is_seen = labels[pred].is_seen = true;
        if ((!has_truth(truth) && task.cases == CASE_LABEL) || weight == 0)
            continue;
        truth->as_truth += weight;
        truth->partner = pred;
        labels[pred].as_pred += weight;
        if (tally->setup.versus) {
            labels[map->label[column.second]].as_versus += weight;
            labels[map->label[column.second]].is_seen = true;
        }
    }
    for (Id stream = 0; stream < tally->scores.streams.count; stream++) {
        const Stream *const scores = &tally->scores.streams.items[stream];
        if (stream_is_empty(scores))
            continue;
        Label *const label = &labels[map->label[tally_group_and_truth(tally, stream / 2).second]];
        label->is_seen = true;
        if (task.scores_each_class)
            label->declared = label->has_column = true;
        else
            label->is_true = true;
        if (task.needs_threshold && has_truth(label))
            label->as_truth += stream_weight(scores);
    }
}

static bool looks_stray(const Classes *classes, const Tally *tally, const Label *label) {
    const Label *const partner = &classes->labels.items[label->partner];
    if (label->as_truth != 1 || label->as_pred > 0 || label->declared ||
        label_means_missing(label->text))
        return false;
    return TASKS[tally->task].needs_threshold || label->partner == EMPTY_LABEL ||
           (partner->as_truth == 0 && partner->as_pred == 1 && !partner->declared);
}

/* A line such as "Loading model" would add two classes that always fail, and halve the averages. */
static bool mark_strays(Classes *classes, const Tally *tally, const MetricOptions *options) {
    const bool scores = TASKS[tally->task].needs_threshold;
    if (tally->traits & (TRAIT_VOUCHED | TRAIT_FRACTIONAL) || options->has_forgotten ||
        TASKS[tally->task].scores_each_class || (scores && options->positive.size))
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

/* Whether one column holds 0 and 1, and another booleans, and not both hold both. */
static bool mixes_bits_and_booleans(const Classes *classes) {
    enum { COLUMNS = 3 };
    struct {
        bool bits, booleans, others;
    } has[COLUMNS] = {{}};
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
    for (size_t i = 0; i < COLUMNS; i++)
        for (size_t j = 0; j < COLUMNS; j++)
            if (has[i].bits && !has[i].others && has[j].booleans &&
                !(has[i].booleans && has[j].bits))
                return true;
    return false;
}

static bool pair_booleans(Classes *classes, const SpellingMap *map) {
    const size_t spelling_count = map->tally->vocabulary.labels.texts.count;
    classes->booleans_are_numbers = mixes_bits_and_booleans(classes);
    for (size_t id = 0; classes->booleans_are_numbers && id < spelling_count; id++) {
        const Text text = classes->labels.items[map->label[id]].text;
        map->label[id] = label_for(classes, classes_spelling(classes, text));
    }
    return classes->booleans_are_numbers;
}

static void make_class(Classes *classes, Label *label) {
    if (label->class != NO_ID)
        return;
    label->class = (Id)classes->order.count;
    label->name = classes_keep_apart(&classes->names, label->text, NONE_NAME " " REST_NAME);
    classes->columns += label->has_column;
    APPEND(classes->order) = (Id)(label - classes->labels.items);
}

static bool are_rising_numbers(const Classes *classes) {
    double last = -INFINITY;
    for (Id class = 0; class < classes->order.count; ++class) {
        if (!(class_label(classes, class)->number >= last))
            return false;
        last = class_label(classes, class)->number;
    }
    return true;
}

static void order_classes(Classes *classes, const MetricOptions *options) {
    for (size_t i = 0; i < options->classes.count; i++)
        make_class(classes, named_label(classes, options->classes.items[i]));
    const size_t named = classes->order.count;
    LIST(Label *) rest = {};
    for (Label *label = classes->labels.items;
         label < classes->labels.items + classes->labels.count; label++)
        if (is_used(label) || label->declared)
            APPEND(rest) = label;
    classes_sort(rest.items, rest.count);
    for (size_t i = 0; i < rest.count; i++)
        make_class(classes, rest.items[i]);
    release(rest.items);
    classes->is_ordered = classes->order.count == named || are_rising_numbers(classes);
    classes->are_numbers = true;
    for (Id class = 0; class < classes->order.count; ++class)
        classes->are_numbers &= isfinite(class_label(classes, class)->number) != 0;
}

static void apply_options(Classes *classes, const MetricOptions *options, bool declared) {
    for (size_t i = 0; i < options->classes.count; i++)
        named_label(classes, options->classes.items[i])->declared = declared;
    for (size_t i = 0; i < options->excluded.count; i++)
        named_label(classes, options->excluded.items[i])->excluded = true;
    for (size_t i = 0; i < options->ignored.count; i++) {
        Label *const label = named_label(classes, options->ignored.items[i]);
        label->ignored = label->excluded = true;
    }
}

/* Each rule may leave records out, so the labels are weighed again for the next. */
static void apply_rules(Classes *classes, const SpellingMap *map, const MetricOptions *options) {
    apply_options(classes, options, true);
    weigh_labels(classes, map);
    if (mark_strays(classes, map->tally, options))
        weigh_labels(classes, map);
    if (options->folding.literal)
        return;
    if (mark_missing(classes))
        weigh_labels(classes, map);
    if (pair_booleans(classes, map)) {
        classes->booleans_are_numbers = false;
        apply_options(classes, options, false);
        classes->booleans_are_numbers = true;
        apply_options(classes, options, true);
        weigh_labels(classes, map);
    }
}

/* Whole sets and sentences were judged as they were read, so no rule may change what a label means.
 * A type of span is no tag, so --ignore only excludes it. */
static void apply_rules_of_cases(Classes *classes, const SpellingMap *map,
                                 const MetricOptions *options) {
    const bool of_sets = TASKS[map->tally->task].cases == CASE_SET;
    const Texts *const columns = &map->tally->score_names.texts;
    apply_options(classes, options, true);
    for (size_t i = 0; of_sets && i < columns->count; i++)
        named_label(classes, columns->items[i])->declared = true;
    weigh_labels(classes, map);
    for (size_t i = 0; i < classes->labels.count; i++) {
        Label *const label = &classes->labels.items[i];
        if (label->ignored && of_sets) {
            label->class = CLASS_NONE;
            classes->has_late_ignored |= is_used(label) || label->as_versus > 0;
        }
        label->ignored = false;
    }
}

static void choose_positive(Classes *classes, const Tally *tally, const MetricOptions *options) {
    const Task *const task = &TASKS[tally->task];
    Texts present = {};
    for (size_t i = 0; i < classes->labels.count; i++)
        if (classes->labels.items[i].class == NO_ID &&
            ((is_used(&classes->labels.items[i]) && !task->scores_each_class) ||
             classes->labels.items[i].declared))
            APPEND(present) = classes->labels.items[i].text;
    const BinaryClasses sides =
        task->cases != CASE_LABEL && !options->positive.size
            ? (BinaryClasses){}
            : positive_choose(&present, classes_spelling(classes, options->positive),
                              &tally->score_names.texts, classes->folding);
    release(present.items);

    /* A score is about the positive class, and a threshold predicts both, whether or not they are
     * true so far. */
    if (task_scores_positive(task) && sides.positive.size) {
        named_label(classes, sides.positive)->declared = true;
        if (task->needs_threshold && sides.negative.size)
            named_label(classes, sides.negative)->declared = true;
    }
    order_classes(classes, options);
    classes->names_conflict = sides.names_conflict;
    classes->has_positive = sides.positive.size;
    classes->positive = classes_find(classes, sides.positive);
    classes->negative = MIN(classes_find(classes, sides.negative), CLASS_REST);
}

SpellingMap spellings_resolve(Classes *classes, const Tally *tally, const MetricOptions *options) {
    const size_t count = tally->vocabulary.labels.texts.count;
    assert(count > EMPTY_LABEL);
    Id *const ids = allocate(3 * count, sizeof *ids);
    const SpellingMap map = {tally, ids, ids + count, ids + 2 * count};
    *classes = (Classes){.folding = options->folding};
    for (size_t id = 0; id < count; id++) {
        map.label[id] = label_for(classes, tally->vocabulary.labels.texts.items[id]);
        classes->labels.items[map.label[id]].is_spelt = true;
    }
    classes->labels.items[EMPTY_LABEL].class = CLASS_NONE;
    if (TASKS[tally->task].cases == CASE_LABEL)
        apply_rules(classes, &map, options);
    else
        apply_rules_of_cases(classes, &map, options);
    choose_positive(classes, tally, options);
    for (size_t id = 0; id < count; id++) {
        const Label *const label = &classes->labels.items[map.label[id]];
        map.pred_class[id] = class_is_real(label->class) ? label->class : CLASS_NONE;
        map.truth_class[id] = label->ignored          ? CLASS_IGNORED
                              : label->class == NO_ID ? CLASS_NONE
                                                      : label->class;
    }
    return map;
}

void spellings_free(SpellingMap *map) {
    release(map->label);
}
