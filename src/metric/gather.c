#include "metric/gather.h"

static Id truth_of(const Study *study, Id row) {
    return study->classes.truth_class[tally_group_and_truth(study->tally, row).second];
}

static Result *group_of(Study *study, Id row) {
    return &study->groups.items[tally_group_and_truth(study->tally, row).first];
}

static void leave_out(Result *result, Id truth, double weight) {
    *(truth == CLASS_IGNORED ? &result->ignored
      : truth == CLASS_STRAY ? &result->bad
                             : &result->missing) += weight;
}

static int by_class(const void *a, const void *b) {
    const Id x = ((const Entry *)a)->class, y = ((const Entry *)b)->class;
    return (x > y) - (x < y);
}

/* Gives `result` these classes, and sets `entry_of` for them. */
static void open_result(Study *study, Result *result, const Id *classes, size_t count,
                        Id *entry_of) {
    const Classes *const all = &study->classes;
    const Id sides[] = {all->positive, all->negative};
    if (study->tally->task == TASK_SCORES && all->has_positive) {
        classes = sides;
        count = 2;
    }
    result->study = study;
    result->threshold = NAN;
    result->count = count;
    result->entries = allocate(count, sizeof *result->entries);
    for (size_t i = 0; i < count; i++)
        result->entries[i] = (Entry){classes[i], .excluded = class_is_excluded(all, classes[i])};
    qsort(result->entries, count, sizeof *result->entries, by_class);
    for (Id i = 0; i < count; i++)
        if (is_class(result->entries[i].class))
            entry_of[result->entries[i].class] = i;
    result->positive = result_find(result, all->positive);
}

static void compare_models(Result *result, Cell cell) {
    const Study *const study = result->study;
    const Id truth = truth_of(study, cell.row);
    const Pair column = tally_pred_and_versus(study->tally, cell.column);
    const bool first = study->classes.pred_class[column.first] == truth;
    const bool second = study->classes.pred_class[column.second] == truth;
    result->only_first += first && !second ? cell.weight : 0;
    result->only_second += second && !first ? cell.weight : 0;
}

/* Takes at most CELLS_AT_ONCE cells of the tally. */
static void add_cells(Result *result, const Cell *cells, size_t count, const Id *entry_of) {
    const Study *const study = result->study;
    const TaskId kind = study->tally->task;
    Id rows[CELLS_AT_ONCE], columns[CELLS_AT_ONCE];
    double weights[CELLS_AT_ONCE];
    size_t kept = 0;
    for (const Cell *cell = cells; cell < cells + count; cell++) {
        const Id truth = truth_of(study, cell->row);
        const Id pred =
            study->classes.pred_class[tally_pred_and_versus(study->tally, cell->column).first];
        if (RARELY(!is_class(truth) || kind == TASK_SCORES ||
                   (kind == TASK_PROBS && pred == CLASS_NONE))) {
            leave_out(result, truth, cell->weight);
            continue;
        }
        Entry *const entry = &result->entries[rows[kept] = entry_of[truth]];
        columns[kept] = pred == CLASS_NONE ? (Id)result->count : entry_of[pred];
        weights[kept++] = cell->weight;
        *(truth == pred ? &entry->tp : &entry->fn) += cell->weight;
        if (truth != pred)
            *(pred == CLASS_NONE ? &result->unanswered : &result->entries[entry_of[pred]].fp) +=
                cell->weight;
        if (study->tally->setup.versus)
            compare_models(result, *cell);
    }
    if (!result->spellings)
        cells_add_many(&result->cells, rows, columns, weights, kept);
}

/* The spelling of each class and then of no prediction, or NULL if one of them has several. */
static Id *sole_spellings(const Study *study) {
    const Tally *const tally = study->tally;
    const Classes *const classes = &study->classes;
    if (tally->task >= TASK_SCORES || tally->paired_rows || tally->paired_columns)
        return NULL;
    const size_t count = classes->order.count;
    Id *const spellings = memset(allocate(count + 1, sizeof(Id)), 0xFF, (count + 1) * sizeof(Id));
    for (Id id = 0; id < tally->vocabulary.labels.texts.count; id++) {
        Id *const sole = &spellings[MIN(classes->pred_class[id], count)];
        if (*sole != NO_ID) {
            release(spellings);
            return NULL;
        }
        *sole = id;
    }
    return spellings;
}

static void gather_all(Study *study, Id *entry_of) {
    const size_t count = study->classes.order.count;
    Id *const every = allocate(count, sizeof *every);
    for (Id class = 0; class < count; ++class)
        every[class] = class;
    open_result(study, &study->all, every, count, entry_of);
    release(every);
    study->all.bad = study->tally->bad;
    if (!(study->all.spellings = sole_spellings(study)))
        cells_reserve(&study->all.cells, &study->tally->cells);
    Cell cells[CELLS_AT_ONCE];
    for (size_t at = 0, read; (read = cells_read(&study->tally->cells, &at, cells));)
        add_cells(&study->all, cells, read, entry_of);
}

typedef LIST(Cell) CellList;
typedef LIST(Id) IdList;

/* A group has only the classes that it uses, so that many groups of few classes stay small. */
static void gather_group(Study *study, Result *result, const CellList *cells, IdList *classes,
                         Id *entry_of) {
    const size_t declared = classes->count;
    for (size_t i = 0; i < 2 * cells->count; i++) {
        const Cell cell = cells->items[i / 2];
        const Id truth = truth_of(study, cell.row);
        const Id class =
            i % 2
                ? study->classes.pred_class[tally_pred_and_versus(study->tally, cell.column).first]
                : truth;
        if (!is_class(truth) || !is_class(class) || class_label(&study->classes, class)->declared)
            continue;
        if (entry_of[class] >= classes->count || classes->items[entry_of[class]] != class) {
            entry_of[class] = (Id)classes->count;
            APPEND(*classes) = class;
        }
    }
    open_result(study, result, classes->items, classes->count, entry_of);
    for (size_t at = 0; at < cells->count; at += CELLS_AT_ONCE)
        add_cells(result, cells->items + at, MIN(CELLS_AT_ONCE, cells->count - at), entry_of);
    classes->count = declared;
}

static void gather_groups(Study *study, Id *entry_of) {
    const Tally *const tally = study->tally;
    CellList *const lists = allocate(tally->vocabulary.groups.texts.count, sizeof *lists);
    const Cell *cell;
    for (CellWalk walk = {0}; (cell = cells_next(&tally->cells, &walk));)
        APPEND(lists[tally_group_and_truth(tally, cell->row).first]) = *cell;
    IdList classes = {0};
    for (Id class = 0; class < study->classes.order.count; ++class)
        if (class_label(&study->classes, class)->declared)
            APPEND(classes) = class;
    for (size_t group = 0; group < tally->vocabulary.groups.texts.count; group++) {
        APPEND(study->groups) = (Result){.group = tally->vocabulary.groups.texts.items[group]};
        gather_group(study, &study->groups.items[group], &lists[group], &classes, entry_of);
        release(lists[group].items);
    }
    release(classes.items);
    release(lists);
}

/* The ranking of `result` that a stream belongs to, or NULL, and on which side. */
static Share share_of(Result *result, Id stream) {
    const Study *const study = result->study;
    const Id class = truth_of(study, stream / 2);
    const bool probs = study->tally->task == TASK_PROBS;
    const size_t entry = probs ? result_find(result, class) : result->positive;
    if (!is_class(class) || entry == NO_ENTRY)
        return (Share){0};
    Ranking **const ranking = &result->entries[entry].ranking;
    if (!*ranking)
        *ranking = allocate(1, sizeof **ranking);
    return (Share){.ranking = *ranking,
                   .positive = probs ? stream % 2 : class == study->classes.positive};
}

static void add_sums(Result *result, Id stream, const Sums *sums) {
    const Share share = share_of(result, stream);
    if (share.ranking)
        sums_merge(share.positive ? &share.ranking->positives : &share.ranking->negatives, sums);
    if (result->study->tally->task != TASK_SCORES)
        return;
    const Id truth = truth_of(result->study, stream / 2);
    if (share.ranking)
        result->entries[share.positive ? result->positive : 1 - result->positive].support +=
            sums_weight(sums);
    else if (!is_class(truth))
        leave_out(result, truth, sums_weight(sums));
    else if (result_find(result, truth) != NO_ENTRY)
        result->entries[result_find(result, truth)].support += sums_weight(sums);
}

static void gather_scores(Study *study, bool by_group) {
    const Scores *const scores = &study->tally->scores;
    for (Id stream = 0; stream < scores->streams.count; stream++)
        if (scores->streams.items[stream].sums)
            add_sums(by_group ? group_of(study, stream / 2) : &study->all, stream,
                     scores->streams.items[stream].sums);
    LIST(Share) shares = {0};
    for (size_t i = 0; i < scores->sketch.regions.count; i++) {
        const Region *const region = &scores->sketch.regions.items[i];
        const Id stream = region_stream(region);
        Share share = share_of(by_group ? group_of(study, stream / 2) : &study->all, stream);
        share.region = region;
        if (share.ranking)
            APPEND(shares) = share;
    }
    rankings_build(shares.items, shares.count, !(study->tally->traits & TRAIT_FRACTIONAL));
    release(shares.items);

    const Cell *cell;
    for (CellWalk walk = {0}; (cell = cells_next(&study->tally->ranks, &walk));)
        if (cell->column < study->settings->top_k && is_class(truth_of(study, cell->row)))
            (by_group ? group_of(study, cell->row) : &study->all)->in_top_k += cell->weight;
}

static void close_result(Result *result) {
    cells_settle(&result->cells);
    for (Entry *entry = result->entries; entry < result->entries + result->count; entry++) {
        if (result->study->tally->task == TASK_SCORES)
            entry->tp = entry->fp = entry->fn = NAN;
        else
            entry->support = entry->tp + entry->fn;
        result->records += entry->support;
    }
}

void gather_results(Study *study) {
    Id *const entry_of = allocate(study->classes.order.count, sizeof *entry_of);
    gather_all(study, entry_of);
    gather_scores(study, false);
    close_result(&study->all);
    if (study->tally->setup.grouped) {
        gather_groups(study, entry_of);
        gather_scores(study, true);
    }
    for (size_t i = 0; i < study->groups.count; i++)
        close_result(&study->groups.items[i]);
    release(entry_of);
}
