#include "count/saved_cases.h"

static Id take_group(SavedLine *line) {
    return saved_take_label(line, &line->loader->tally.vocabulary.groups);
}

static Id take_spelling(SavedLine *line) {
    return saved_take_label(line, &line->loader->tally.vocabulary.labels);
}

static uint32_t take_count(SavedLine *line) {
    return (uint32_t)saved_take_whole(line, &line->key, UINT32_MAX);
}

static const char *finish_cell(SavedLine *line, Cells *cells, Id row, Id column) {
    const double weight = saved_take_weight(line);
    if (saved_is_finished(line))
        cells_add(cells, (Cell){row, column, weight});
    return nullptr;
}

const char *saved_read_total(SavedLine *line) {
    const Id group = take_group(line), total = (Id)saved_take_name(line, SAVED_TOTALS, TOTAL_COUNT);
    return finish_cell(line, &line->loader->tally.cases.totals, group, total);
}

static const char *read_shape(SavedLine *line, Cells *shapes) {
    const Id group = take_group(line);
    SetShape shape;
    shape.hits = take_count(line);
    shape.missed = take_count(line);
    shape.spurious = take_count(line);
    return finish_cell(line, shapes, group, cases_shape_id(&line->loader->tally.cases, shape));
}

const char *saved_read_shape(SavedLine *line) {
    return read_shape(line, &line->loader->tally.cases.shapes);
}

const char *saved_read_rival_shape(SavedLine *line) {
    return read_shape(line, &line->loader->tally.cases.rival_shapes);
}

const char *saved_read_swap(SavedLine *line) {
    const Id row = saved_take_row(line), spurious = take_spelling(line);
    finish_cell(line, &line->loader->tally.cases.swaps, row, spurious);
    cases_bound_swaps(&line->loader->tally.cases);
    return nullptr;
}

const char *saved_read_lost_swaps(SavedLine *line) {
    saved_take_weight(line);
    line->loader->tally.cases.lacks_swaps = true;
    return nullptr;
}

const char *saved_read_stratum(SavedLine *line) {
    Stratum stratum = {take_group(line)};
    stratum.kind = (unsigned)saved_take_whole(line, &line->key, STRATUM_KINDS - 1);
    stratum.ceiling = saved_take_whole(line, &line->key, UINT64_MAX);
    stratum.weight = saved_take_weight(line);
    if (saved_is_finished(line))
        case_sample_add_stratum(&line->loader->tally.cases.sample, stratum);
    return nullptr;
}

static const char *read_case(SavedLine *line, bool is_leader) {
    Tally *const tally = &line->loader->tally;
    const Id group = take_group(line);
    Sentence sentence = {};
    sentence.tokens = take_count(line);
    sentence.right_tokens = take_count(line);
    sentence.rival_right_tokens = take_count(line);
    sentence.wrong_edges = take_count(line);
    LIST(Item) items = {};
    while (line->key.bytes && line->sound) {
        const Id truth = take_spelling(line), pred = take_spelling(line),
                 versus = take_spelling(line);
        APPEND(items) = (Item){truth, pred, versus};
    }
    const double weight = saved_take_weight(line);
    if (saved_is_finished(line))
        case_sample_add_case(
            &tally->cases.sample, &tally->vocabulary,
            (CaseCopy){group, sentence, items.items, items.count, weight, is_leader});
    release(items.items);
    return nullptr;
}

const char *saved_read_case(SavedLine *line) {
    return read_case(line, false);
}

const char *saved_read_leader(SavedLine *line) {
    return read_case(line, true);
}

const char *saved_read_votes(SavedLine *line) {
    saved_take_poll(line, &line->loader->tally.cases.sample.votes);
    return nullptr;
}
