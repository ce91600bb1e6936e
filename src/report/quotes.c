#include "report/quotes.h"

#include "base/pairs.h"

typedef LIST(const CellExample *) ExampleList;

static int by_priority(const void *a, const void *b) {
    const uint64_t x = (*(const CellExample *const *)a)->priority,
                   y = (*(const CellExample *const *)b)->priority;
    return (x > y) - (x < y);
}

static int by_place(const void *a, const void *b) {
    const Quote *const x = a, *const y = b;
    const int order = text_compare_naturally(text_of(x->file), text_of(y->file));
    return order ? order : (x->line > y->line) - (x->line < y->line);
}

/* Several spellings may share a cell, and the lowest priorities of all are a fair sample again. */
static Quotes choose(SectionBuilder *section, ExampleList *found, size_t wanted) {
    const size_t count = MIN(found->count, wanted);
    if (!count)
        return (Quotes){};
    qsort(found->items, found->count, sizeof(const CellExample *), by_priority);
    Quote *const quotes = arena_allocate(section->arena, count, sizeof *quotes);
    for (size_t i = 0; i < count; i++)
        quotes[i] = (Quote){found->items[i]->file, found->items[i]->line, found->items[i]->text};
    qsort(quotes, count, sizeof *quotes, by_place);
    return (Quotes){quotes, count};
}

Quotes quotes_among(SectionBuilder *section, const CellExample *examples, size_t count) {
    ExampleList found = {};
    for (size_t i = 0; i < count; i++)
        APPEND(found) = &examples[i];
    const Quotes quotes = choose(section, &found, section->result->context->examples_wanted);
    release(found.items);
    return quotes;
}

const Quotes *quotes_for(SectionBuilder *section, const Cell *cells, size_t count) {
    const Result *const result = section->result;
    if (!result->context->examples_wanted)
        return nullptr;
    Pairs wanted = {};
    for (size_t i = 0; i < count; i++)
        pairs_intern(&wanted, cells[i].row, cells[i].column);
    ExampleList *const found = allocate(count, sizeof *found);
    for (size_t i = 0; i < result->examples.count; i++) {
        const CellExample *const example = &result->examples.items[i];
        const Id row = pairs_intern(&wanted, example->truth, example->pred);
        if (row < count)
            APPEND(found[row]) = example;
    }
    Quotes *const quotes = arena_allocate(section->arena, count, sizeof *quotes);
    for (size_t i = 0; i < count; i++) {
        quotes[i] = choose(section, &found[i], result->context->examples_wanted);
        release(found[i].items);
    }
    release(found);
    pairs_free(&wanted);
    return quotes;
}
