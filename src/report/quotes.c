#include "report/quotes.h"

typedef LIST(const Example *) Found;

/* The cell that an example is in; its weight is 0 if it is in none of this result's. */
static Cell cell_of(const Result *result, const Example *example) {
    const Study *const study = result->study;
    const Pair row = tally_group_and_truth(study->tally, example->row);
    const Id truth = study->classes.truth_class[row.second];
    if (!is_class(truth) ||
        (result != &study->all &&
         study->tally->vocabulary.groups.texts.items[row.first].bytes != result->group.bytes))
        return (Cell){0};
    if (study->tally->task != TASK_SCORES) {
        const Id pred = study->classes.pred_class[example->pred];
        return (Cell){(Id)result_find(result, truth),
                      (Id)(pred == CLASS_NONE ? result->count : result_find(result, pred)), 1};
    }
    const double score =
        example->pred == NO_ID
            ? example->score
            : study->classes.labels.items[study->classes.label_of[example->pred]].number;
    const Id positive = (Id)result->positive;
    return (Cell){truth == study->classes.positive ? positive : 1 - positive,
                  score >= result->threshold ? positive : 1 - positive, isnan(score) ? 0 : 1};
}

static int by_priority(const void *a, const void *b) {
    const uint64_t x = (*(const Example *const *)a)->priority,
                   y = (*(const Example *const *)b)->priority;
    return (x > y) - (x < y);
}

static int by_place(const void *a, const void *b) {
    const Quote *const x = a, *const y = b;
    const int order = text_compare_naturally(text_of(x->file), text_of(y->file));
    return order ? order : (x->line > y->line) - (x->line < y->line);
}

/* Several spellings may share a cell, and the lowest priorities of all are a fair sample again. */
static Quotes choose(Draft *draft, Found *found, size_t wanted) {
    const size_t count = MIN(found->count, wanted);
    if (!count)
        return (Quotes){0};
    qsort(found->items, found->count, sizeof(const Example *), by_priority);
    Quote *const quotes = arena_allocate(draft->arena, count, sizeof *quotes);
    for (size_t i = 0; i < count; i++)
        quotes[i] = (Quote){found->items[i]->file,
                            found->items[i]->line,
                            {found->items[i]->bytes, found->items[i]->size}};
    qsort(quotes, count, sizeof *quotes, by_place);
    return (Quotes){quotes, count};
}

const Quotes *quotes_for(Draft *draft, const Cell *cells, size_t count) {
    const Examples *const examples = &draft->result->study->tally->examples;
    if (!examples->wanted)
        return NULL;
    Pairs wanted = {0};
    for (size_t i = 0; i < count; i++)
        pairs_intern(&wanted, cells[i].row, cells[i].column);
    Found *const found = allocate(count, sizeof *found);
    for (size_t id = 0; id < examples->buckets.count; id++)
        for (size_t i = 0; i < examples->buckets.items[id].count; i++) {
            const Example *const example = &examples->buckets.items[id].items[i];
            const Cell cell = cell_of(draft->result, example);
            const Id row = cell.weight > 0 ? pairs_intern(&wanted, cell.row, cell.column) : NO_ID;
            if (row < count)
                APPEND(found[row]) = example;
        }
    Quotes *const quotes = arena_allocate(draft->arena, count, sizeof *quotes);
    for (size_t i = 0; i < count; i++) {
        quotes[i] = choose(draft, &found[i], examples->wanted);
        release(found[i].items);
    }
    release(found);
    pairs_free(&wanted);
    return quotes;
}
