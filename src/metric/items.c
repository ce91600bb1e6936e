#include "metric/items.h"

typedef struct {
    const ResultContext *context;
    const SpellingMap *map;
    Result *results;
    size_t count;
    bool by_group;
} Collector;

/* A cell of the tally by classes, either of which may be no real one. */
typedef struct {
    Id place, truth, pred;
} Placed;

static Placed place(const Collector *c, Id row, Id pred) {
    const Pair pair = tally_group_and_truth(c->map->tally, row);
    return (Placed){c->by_group ? pair.first : 0, c->map->truth_class[pair.second],
                    c->map->pred_class[pred]};
}

static Placed place_cell(const Collector *c, const Cell *cell) {
    return place(c, cell->row, tally_pred_and_versus(c->map->tally, cell->column).first);
}

static bool is_declared(const Collector *c, Id class) {
    return !c->by_group || class_label(&c->context->classes, class)->declared;
}

/* A group has only the classes that it uses, and those that are declared. */
static void open_results(const Collector *c) {
    LIST(Id) *const used = allocate(c->count, sizeof *used);
    Pairs seen = {};
    const Cell *cell;
    for (CellWalk walk = {}; c->by_group && (cell = cells_next(&c->map->tally->cells, &walk));) {
        const Placed at = place_cell(c, cell);
        for (int side = 0; side < 2; side++) {
            const Id class = side ? at.pred : at.truth;
            if (class_is_real(class) && !is_declared(c, class))
                pairs_intern(&seen, at.place, class);
        }
    }
    for (size_t i = 0; i < seen.list.count; i++)
        APPEND(used[seen.list.items[i].first]) = seen.list.items[i].second;
    pairs_free(&seen);
    for (Id class = 0; class < c->context->classes.order.count; ++class)
        for (size_t i = 0; is_declared(c, class) && i < c->count; i++)
            APPEND(used[i]) = class;
    for (size_t i = 0; i < c->count; i++) {
        result_open(&c->results[i], c->context, used[i].items, used[i].count);
        release(used[i].items);
    }
    release(used);
}

static void add_items(const Collector *c, Cells *matrices) {
    const Cell *cell;
    for (CellWalk walk = {}; (cell = cells_next(&c->map->tally->cells, &walk));) {
        const Placed at = place_cell(c, cell);
        Result *const result = &c->results[at.place];
        const Id truth = result_place(result, at.truth), pred = result_place(result, at.pred);
        if (truth < result->count)
            *(truth == pred ? &result->entries[truth].tp : &result->entries[truth].fn) +=
                cell->weight;
        if (pred < result->count && truth != pred)
            result->entries[pred].fp += cell->weight;
        if (MIN(truth, pred) < result->count &&
            (truth == pred || c->context->task->cases == CASE_SENTENCE))
            cells_add(&matrices[at.place], (Cell){truth, pred, cell->weight});
    }
}

static void add_swaps(const Collector *c, Cells *matrices) {
    const Cell *cell;
    for (CellWalk walk = {}; (cell = cells_next(&c->map->tally->cases.swaps, &walk));) {
        const Placed at = place(c, cell->row, cell->column);
        const Result *const result = &c->results[at.place];
        const Id truth = result_place(result, at.truth), pred = result_place(result, at.pred);
        if (MAX(truth, pred) < result->count && truth != pred)
            cells_add(&matrices[at.place], (Cell){truth, pred, cell->weight});
    }
}

void items_gather(Evaluation *evaluation, const SpellingMap *map, bool by_group) {
    const Collector c = {evaluation->context, map,
                         by_group ? evaluation->groups.items : &evaluation->all,
                         by_group ? evaluation->groups.count : 1, by_group};
    open_results(&c);
    Cells *const matrices = allocate(c.count, sizeof *matrices);
    add_items(&c, matrices);
    add_swaps(&c, matrices);
    for (size_t i = 0; i < c.count; i++)
        c.results[i].matrix = matrix_of(matrices[i]);
    release(matrices);
}
