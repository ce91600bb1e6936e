#include "metric/gather.h"

#include "base/parallel.h"
#include "metric/bounds.h"
#include "metric/items.h"

#include <assert.h>

typedef LIST(Cell) CellList;
typedef LIST(Id) IdList;

typedef struct {
    Evaluation *evaluation;
    const ResultContext *context;
    const SpellingMap *map;
    const Tally *tally;
    Id *entry_of; /* by class, for the result that is being filled */
} Gatherer;

static Id truth_of(const Gatherer *g, Id row) {
    return g->map->truth_class[tally_group_and_truth(g->tally, row).second];
}

static Id pred_of(const Gatherer *g, Id column) {
    return g->map->pred_class[tally_pred_and_versus(g->tally, column).first];
}

static Result *result_of(const Gatherer *g, Id row, bool by_group) {
    return by_group ? &g->evaluation->groups.items[tally_group_and_truth(g->tally, row).first]
                    : &g->evaluation->all;
}

static void leave_out(Result *result, Id truth, double weight) {
    *(truth == CLASS_IGNORED ? &result->ignored
      : truth == CLASS_STRAY ? &result->bad
                             : &result->missing) += weight;
}

/* Gives `result` these classes, and sets `entry_of` for them. */
static void open_result(const Gatherer *g, Result *result, const Id *classes, size_t count) {
    const Classes *const all = &g->context->classes;
    const Id sides[] = {all->positive, all->negative};
    if (g->context->task->needs_threshold && all->has_positive) {
        classes = sides;
        count = 2;
    }
    result_open(result, g->context, classes, count);
    for (Id i = 0; i < count; i++)
        if (class_is_real(result->entries[i].class))
            g->entry_of[result->entries[i].class] = i;
}

/* Leaves out the part of a cell that had no score, and returns its weight. */
static double take_unscored(const Gatherer *g, Result *result, Cell cell) {
    const double weight = spellings_unscored(g->tally, cell);
    const Id spelling = tally_group_and_truth(g->tally, cell.row).second;
    const Label *const label = &g->context->classes.labels.items[g->map->label[spelling]];
    leave_out(result, g->map->truth_class[spelling], weight);
    /* A label is no class if none of its lines has a score, but it is a truth all the same. */
    if (!label->ignored && (label->class == NO_ID || class_is_real(label->class)))
        result->unscored += weight;
    return weight;
}

/* Counts cells of the tally, and adds them to `copy` by entry unless that is null. */
static void add_cells(const Gatherer *g, Result *result, const Cell *cells, size_t count,
                      Cells *copy) {
    assert(count <= CELLS_AT_ONCE);
    const Task task = *g->context->task;
    Id rows[CELLS_AT_ONCE], columns[CELLS_AT_ONCE];
    double weights[CELLS_AT_ONCE];
    size_t kept = 0;
    for (const Cell *cell = cells; cell < cells + count; cell++) {
        const Id truth = truth_of(g, cell->row), pred = pred_of(g, cell->column);
        const double weight =
            cell->weight - (task.has_scores ? take_unscored(g, result, *cell) : 0);
        if (RARELY(!class_is_real(truth) || weight == 0)) {
            leave_out(result, truth, weight);
            result->has_foreign_scores |=
                task.scores_each_class && weight > 0 &&
                tally_group_and_truth(g->tally, cell->row).second != EMPTY_ID;
            continue;
        }
        ClassCounts *const entry = &result->entries[rows[kept] = g->entry_of[truth]];
        columns[kept] = pred == CLASS_NONE ? (Id)result->count : g->entry_of[pred];
        weights[kept++] = weight;
        *(truth == pred ? &entry->tp : &entry->fn) += weight;
        if (truth != pred)
            *(pred == CLASS_NONE ? &result->unanswered : &result->entries[g->entry_of[pred]].fp) +=
                weight;
    }
    if (copy)
        cells_add_many(copy, rows, columns, weights, kept);
}

static void count_all(const Gatherer *g) {
    const Tally *const tally = g->tally;
    Result *const all = &g->evaluation->all;
    const size_t count = g->context->classes.order.count;
    Id *const every = allocate(count, sizeof *every);
    for (Id class = 0; class < count; ++class)
        every[class] = class;
    open_result(g, all, every, count);
    release(every);
    if (!g->context->task->has_scores && !tally->paired_rows && !tally->paired_columns)
        all->matrix = matrix_over(&tally->cells, g->map->truth_class, g->map->pred_class,
                                  tally->vocabulary.labels.texts.count, count);
    Cells copy = {};
    if (!all->matrix && !tally->paired_rows && !tally->paired_columns)
        cells_reserve(&copy, &tally->cells);
    Cell cells[CELLS_AT_ONCE];
    for (size_t at = 0, read; (read = cells_read(&tally->cells, &at, cells));)
        add_cells(g, all, cells, read, all->matrix ? nullptr : &copy);
    if (!all->matrix)
        all->matrix = matrix_of(copy);
}

/* A group has only the classes that it uses, so that many groups of few classes stay small. */
static void count_group(const Gatherer *g, Result *result, const CellList *cells, IdList *classes) {
    const size_t declared = classes->count;
    for (size_t i = 0; i < 2 * cells->count; i++) {
        const Cell cell = cells->items[i / 2];
        const Id truth = truth_of(g, cell.row), class = i % 2 ? pred_of(g, cell.column) : truth;
        if (!class_is_real(truth) || !class_is_real(class) ||
            class_label(&g->context->classes, class)->declared ||
            spellings_unscored(g->tally, cell) == cell.weight)
            continue;
        if (g->entry_of[class] >= classes->count || classes->items[g->entry_of[class]] != class) {
            g->entry_of[class] = (Id)classes->count;
            APPEND(*classes) = class;
        }
    }
    open_result(g, result, classes->items, classes->count);
    Cells copy = {};
    for (size_t at = 0; at < cells->count; at += CELLS_AT_ONCE)
        add_cells(g, result, cells->items + at, MIN(CELLS_AT_ONCE, cells->count - at), &copy);
    result->matrix = matrix_of(copy);
    classes->count = declared;
}

static void count_groups(const Gatherer *g) {
    Evaluation *const evaluation = g->evaluation;
    const Texts *const names = &g->tally->vocabulary.groups.texts;
    CellList *const lists = allocate(names->count, sizeof *lists);
    const Cell *cell;
    for (CellWalk walk = {}; (cell = cells_next(&g->tally->cells, &walk));)
        APPEND(lists[tally_group_and_truth(g->tally, cell->row).first]) = *cell;
    IdList classes = {};
    for (Id class = 0; class < g->context->classes.order.count; ++class)
        if (class_label(&g->context->classes, class)->declared)
            APPEND(classes) = class;
    for (size_t group = 0; group < names->count; group++) {
        count_group(g, &evaluation->groups.items[group], &lists[group], &classes);
        release(lists[group].items);
    }
    release(classes.items);
    release(lists);
}

typedef struct {
    Result *result;
    size_t entry;
    RankingPart part;
} PlacedPart;

/* The entry whose ranking a stream belongs to, or NO_ENTRY, and on which side. */
static PlacedPart place_stream(const Gatherer *g, Result *result, Id stream) {
    const Id class = truth_of(g, stream / 2);
    const bool probs = g->context->task->scores_each_class;
    const size_t entry = probs ? result_find(result, class) : result->positive;
    return (PlacedPart){result,
                        class_is_real(class) && !result->has_foreign_scores ? entry : NO_ENTRY,
                        {&g->tally->scores.streams.items[stream],
                         probs ? stream % 2 : class == g->context->classes.positive}};
}

static int by_place(const void *a, const void *b) {
    const PlacedPart *const x = a, *const y = b;
    if (x->result != y->result || x->entry != y->entry)
        return (x->result != y->result ? x->result < y->result : x->entry < y->entry) ? -1 : 1;
    return (x->part.stream > y->part.stream) - (x->part.stream < y->part.stream);
}

/* The threshold of all records is chosen later, unless it is given; that of a group is theirs. */
static void rank_entry(const Gatherer *g, Result *result, size_t entry, const RankingPart *parts,
                       size_t count) {
    const bool is_all = result == &g->evaluation->all;
    const RankingSetup setup = {
        .streams = g->tally->scores.setup,
        .whole_weights = !g->context->is_fractional,
        .keeps_steps =
            entry == result->positive && (is_all || !g->context->options->skips_group_curves),
        .threshold = is_all ? g->context->options->threshold : g->evaluation->all.threshold,
        .may_move = is_all,
    };
    Ranking *const ranking = result->entries[entry].ranking = allocate(1, sizeof *ranking);
    *ranking = ranking_build(parts, count, setup);
    bounds_place_threshold(ranking, parts, count, setup);
}

typedef struct {
    const Gatherer *gatherer;
    const PlacedPart *parts; /* in order of their places */
    size_t count;
} Placement;

static bool share_entry(const PlacedPart *a, const PlacedPart *b) {
    return a->result == b->result && a->entry == b->entry;
}

/* Ranks an entry, if this is its first part. */
static void rank_from(void *context, size_t number) {
    const Placement *const all = context;
    const PlacedPart *const first = &all->parts[number];
    if (number && share_entry(first - 1, first))
        return;
    LIST(RankingPart) parts = {};
    for (const PlacedPart *each = first; each < all->parts + all->count && share_entry(each, first);
         each++)
        APPEND(parts) = each->part;
    rank_entry(all->gatherer, first->result, first->entry, parts.items, parts.count);
    release(parts.items);
}

/* Scores that stand for predictions have no cells, so their sums give the supports. */
static void add_support(const Gatherer *g, Result *result, Id truth, double weight) {
    const size_t entry = !g->context->classes.has_positive       ? result_find(result, truth)
                         : truth == g->context->classes.positive ? result->positive
                                                                 : 1 - result->positive;
    if (!class_is_real(truth))
        leave_out(result, truth, weight);
    else if (entry < result->count)
        result->entries[entry].support += weight;
}

/* For the micro averages of sets. The parts are in order of their results. */
static void pool_rankings(const Gatherer *g, const PlacedPart *placed, size_t count) {
    LIST(RankingPart) parts = {};
    for (const PlacedPart *each = placed; each < placed + count; each++) {
        if (!each->result->entries[each->entry].excluded)
            APPEND(parts) = each->part;
        if (!parts.count || (each + 1 < placed + count && each[1].result == each->result))
            continue;
        each->result->pooled = allocate(1, sizeof(Ranking));
        *each->result->pooled = ranking_build(
            parts.items, parts.count,
            (RankingSetup){g->tally->scores.setup, !g->context->is_fractional, .threshold = NAN});
        parts.count = 0;
    }
    release(parts.items);
}

static void gather_scores(const Gatherer *g, bool by_group) {
    const Scores *const scores = &g->tally->scores;
    LIST(PlacedPart) placed = {};
    for (Id stream = 0; stream < scores->streams.count; stream++) {
        if (stream_is_empty(&scores->streams.items[stream]))
            continue;
        const PlacedPart part = place_stream(g, result_of(g, stream / 2, by_group), stream);
        if (part.entry != NO_ENTRY)
            APPEND(placed) = part;
        if (g->context->task->needs_threshold)
            add_support(g, part.result, truth_of(g, stream / 2), stream_weight(part.part.stream));
    }
    if (placed.count)
        qsort(placed.items, placed.count, sizeof *placed.items, by_place);
    /* A lone ranking has threads of its own. */
    const bool is_lone = placed.count && share_entry(placed.items, &placed.items[placed.count - 1]);
    parallel_each(placed.count, is_lone ? 1 : scores_threads(scores), rank_from,
                  &(Placement){g, placed.items, placed.count});
    if (placed.count && g->context->task->cases == CASE_SET)
        pool_rankings(g, placed.items, placed.count);
    release(placed.items);

    const Cell *cell;
    for (CellWalk walk = {}; (cell = cells_next(&g->tally->ranks, &walk));) {
        const Id truth = truth_of(g, cell->row);
        if (cell->column < g->context->options->top_k && class_is_real(truth) &&
            (!g->context->task->scores_each_class ||
             class_label(&g->context->classes, truth)->has_column))
            result_of(g, cell->row, by_group)->in_top_k += cell->weight;
    }
}

static void close_result(Result *result) {
    for (ClassCounts *entry = result->entries; entry < result->entries + result->count; entry++) {
        if (result->context->task->needs_threshold)
            entry->tp = entry->fp = entry->fn = NAN;
        else
            entry->support = entry->tp + entry->fn;
        if (result->context->task->cases != CASE_LABEL)
            continue;
        if (result->context->task->scores_each_class &&
            !class_label(&result->context->classes, entry->class)->has_column)
            result->columnless += entry->support;
        result->records += entry->support;
    }
}

static Gatherer gatherer_for(Evaluation *evaluation, const SpellingMap *map) {
    return (Gatherer){evaluation, evaluation->context, map, map->tally,
                      allocate(evaluation->context->classes.order.count, sizeof(Id))};
}

void gather_all(Evaluation *evaluation, const SpellingMap *map) {
    const Gatherer g = gatherer_for(evaluation, map);
    evaluation->all.bad = map->tally->bad;
    evaluation->all.ignored = map->tally->ignored;
    const Cell *cell;
    for (CellWalk walk = {}; (cell = cells_next(&map->tally->pending, &walk));)
        evaluation->all.pending += cell->weight;
    if (g.context->task->cases == CASE_LABEL)
        count_all(&g);
    else
        items_gather(evaluation, map, false);
    gather_scores(&g, false);
    close_result(&evaluation->all);
    release(g.entry_of);
}

void gather_groups(Evaluation *evaluation, const SpellingMap *map) {
    const Gatherer g = gatherer_for(evaluation, map);
    const Texts *const names = &map->tally->vocabulary.groups.texts;
    for (size_t group = 0; group < names->count; group++)
        APPEND(evaluation->groups) =
            (Result){.group = arena_copy(&evaluation->context->arena, names->items[group])};
    const Cell *cell;
    for (CellWalk walk = {}; (cell = cells_next(&map->tally->pending, &walk));)
        evaluation->groups.items[cell->row].pending = cell->weight;
    if (g.context->task->cases == CASE_LABEL)
        count_groups(&g);
    else
        items_gather(evaluation, map, true);
    gather_scores(&g, true);
    for (size_t i = 0; i < evaluation->groups.count; i++)
        close_result(&evaluation->groups.items[i]);
    release(g.entry_of);
}
