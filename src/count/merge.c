/* Adds one tally to another, whose ids for the same spellings differ. */
#include "count/tally.h"

/* `columns` is null to keep the columns as they are. */
static void merge_cells(Cells *to, const Cells *from, const Id *rows, const Id *columns) {
    cells_reserve(to, from);
    Cell cells[CELLS_AT_ONCE];
    Id row_ids[CELLS_AT_ONCE], column_ids[CELLS_AT_ONCE];
    double weights[CELLS_AT_ONCE];
    for (size_t at = 0, count; (count = cells_read(from, &at, cells));) {
        for (size_t i = 0; i < count; i++) {
            row_ids[i] = rows[cells[i].row];
            column_ids[i] = columns ? columns[cells[i].column] : cells[i].column;
            weights[i] = cells[i].weight;
        }
        cells_add_many(to, row_ids, column_ids, weights, count);
    }
}

static void merge_rivalry(Rivalry *to, const Rivalry *from, const Id *rows, const Id *streams,
                          const Id *spellings) {
    Id *const answers = rivalry_map_answers(to, from, spellings);
    merge_cells(&to->cells, &from->cells, rows, answers);
    examples_merge(&to->changes, &from->changes, rows, answers);
    scores_merge(&to->scores, &from->scores, streams);
    for (size_t row = 0; row < from->pairs.count; row++)
        score_pairs_merge(rivalry_pairs(to, rows[row]), &from->pairs.items[row],
                          to->scores.setup.bins);
    release(answers);
}

static void merge_cases(Tally *tally, const Cases *from, const Id *groups, const Id *rows,
                        const Id *spellings) {
    Cases *const to = &tally->cases;
    const size_t shape_count = SMALL_SHAPES + from->large_shapes.texts.count;
    Id *const shapes = allocate(shape_count, sizeof *shapes);
    for (Id id = 0; id < shape_count; id++)
        shapes[id] = cases_shape_id(to, cases_shape(from, id));
    merge_cells(&to->totals, &from->totals, groups, nullptr);
    merge_cells(&to->shapes, &from->shapes, groups, shapes);
    merge_cells(&to->rival_shapes, &from->rival_shapes, groups, shapes);
    to->lacks_swaps |= from->lacks_swaps;
    if (!to->lacks_swaps)
        merge_cells(&to->swaps, &from->swaps, rows, spellings);
    cases_bound_swaps(to);
    case_sample_merge(&to->sample, &tally->vocabulary, &from->sample, groups, spellings);
    release(shapes);
}

void tally_inherit(Tally *tally, const Tally *other) {
    const bool goes_together = !other->has_task || tally_admit(tally, other->task);
    assert(goes_together);
    (void)goes_together;
    tally->traits |= other->traits;
    tally->last_record_at = fmax(tally->last_record_at, other->last_record_at);
    release(dictionary_map(&tally->score_names, &other->score_names));
    release(dictionary_map(&tally->field_names, &other->field_names));
}

void tally_merge(Tally *tally, Tally *other) {
    tally_settle(other);
    tally_inherit(tally, other);
    tally->bad += other->bad;
    tally->ignored += other->ignored;
    Id *const spellings = dictionary_map(&tally->vocabulary.labels, &other->vocabulary.labels);
    Id *const groups = dictionary_map(&tally->vocabulary.groups, &other->vocabulary.groups);

    const size_t row_count = tally_row_count(other);
    Id *const rows = allocate(row_count, sizeof *rows);
    Id *const streams = allocate(2 * row_count, sizeof *streams);
    for (Id row = 0; row < row_count; row++) {
        const Pair pair = tally_group_and_truth(other, row);
        rows[row] = tally_row(tally, groups[pair.first], spellings[pair.second]);
        streams[stream_of(row, false)] = stream_of(rows[row], false);
        streams[stream_of(row, true)] = stream_of(rows[row], true);
    }
    const size_t column_count =
        other->paired_columns ? other->columns.list.count : other->vocabulary.labels.texts.count;
    Id *const columns = allocate(column_count, sizeof *columns);
    for (Id column = 0; column < column_count; column++) {
        const Pair pair = tally_pred_and_versus(other, column);
        columns[column] = tally_column(tally, spellings[pair.first], spellings[pair.second]);
    }

    merge_cells(&tally->cells, &other->cells, rows, columns);
    merge_cells(&tally->ranks, &other->ranks, rows, nullptr);
    merge_cells(&tally->unscored, &other->unscored, rows, nullptr);
    merge_cells(&tally->pending, &other->pending, groups, nullptr);
    merge_cases(tally, &other->cases, groups, rows, spellings);
    if (other->word_among_scores)
        tally->word_among_scores = spellings[other->word_among_scores];
    scores_merge(&tally->scores, &other->scores, streams);
    confidences_merge(&tally->confidences, &other->confidences, rows, spellings);
    examples_merge(&tally->examples, &other->examples, rows, spellings);
    merge_rivalry(&tally->rivalry, &other->rivalry, rows, streams, spellings);
    release(spellings);
    release(groups);
    release(rows);
    release(streams);
    release(columns);
}
