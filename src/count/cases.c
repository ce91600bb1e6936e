#include "count/cases.h"

#include "count/tally.h"

enum { RUN = CASES_AT_ONCE };

static const Id NO_GROUPS[RUN] = {EMPTY_ID};

Id cases_shape_id(Cases *cases, SetShape shape) {
    if (RARELY((shape.hits | shape.missed | shape.spurious) >> SHAPE_BITS))
        return SMALL_SHAPES +
               dictionary_intern(&cases->large_shapes, (Text){(const char *)&shape, sizeof shape});
    return shape.hits | shape.missed << SHAPE_BITS | shape.spurious << 2 * SHAPE_BITS;
}

static const Id *groups_of(const Batch *batch) {
    return batch->ids[IDS_GROUP] ? batch->ids[IDS_GROUP] : NO_GROUPS;
}

/* Adds `amounts[i]` times the weight of each line, or the weight itself for null. */
static void add_total(Cases *cases, Total total, const Batch *batch, const uint32_t *amounts,
                      const double *weights) {
    if (!weights && !batch->ids[IDS_GROUP]) {
        uint64_t sum = amounts ? 0 : batch->count;
        for (size_t i = 0; amounts && i < batch->count; i++)
            sum += amounts[i];
        cells_add(&cases->totals, (Cell){EMPTY_ID, total, (double)sum});
        return;
    }
    Id columns[RUN];
    double products[RUN];
    for (size_t i = 0; i < batch->count; i++) {
        columns[i] = total;
        products[i] = (amounts ? amounts[i] : 1) * (weights ? weights[i] : 1);
    }
    cells_add_many(&cases->totals, groups_of(batch), columns, products, batch->count);
}

static void add_tokens(Cases *cases, const Batch *batch, const double *weights) {
    uint32_t amounts[TOTAL_RIVAL_RIGHT_TOKENS + 1][RUN];
    for (size_t i = 0; i < batch->count; i++) {
        amounts[TOTAL_TOKENS][i] = batch->sentences[i].tokens;
        amounts[TOTAL_RIGHT_TOKENS][i] = batch->sentences[i].right_tokens;
        amounts[TOTAL_WRONG_EDGES][i] = batch->sentences[i].wrong_edges;
        amounts[TOTAL_RIVAL_RIGHT_TOKENS][i] = batch->sentences[i].rival_right_tokens;
    }
    for (Total total = TOTAL_TOKENS; total <= TOTAL_RIVAL_RIGHT_TOKENS; total++)
        add_total(cases, total, batch, amounts[total], weights);
}

static void add_items(Tally *tally, const CaseRun *run) {
    const size_t start = run->starts[0], end = run->starts[run->count];
    if (!tally->paired_rows && !tally->paired_columns && !run->weights) {
        if (end > start)
            cells_add_many(&tally->cells, run->truths + start, run->preds + start, nullptr,
                           end - start);
        return;
    }
    Id rows[RUN], columns[RUN];
    double weights[RUN];
    for (size_t item = start, line = 0; item < end;) {
        size_t count = 0;
        for (; count < RUN && item < end; count++, item++) {
            while (run->starts[line + 1] <= item)
                line++;
            rows[count] =
                tally_row(tally, run->groups ? run->groups[line] : EMPTY_ID, run->truths[item]);
            columns[count] =
                tally_column(tally, run->preds[item], run->versus ? run->versus[item] : EMPTY_ID);
            weights[count] = run->weights ? run->weights[line] : 1;
        }
        cells_add_many(&tally->cells, rows, columns, run->weights ? weights : nullptr, count);
    }
}

/* Counts the shapes of ours or of the rival's. */
static void add_side(Cases *cases, const Batch *batch, const CaseRun *run, bool is_rival) {
    const SetShape *const shapes =
        is_rival ? cases->alignment.rival_shapes : cases->alignment.shapes;
    Id ids[RUN];
    for (size_t i = 0; i < run->count; i++)
        ids[i] = cases_shape_id(cases, shapes[i]);
    cells_add_many(is_rival ? &cases->rival_shapes : &cases->shapes, groups_of(batch), ids,
                   run->weights, run->count);

    const Lists lists = batch->lists[is_rival ? IDS_VERSUS : IDS_PRED];
    uint32_t unanswered[RUN]; /* have a list of one empty label, which is in no item */
    for (size_t i = 0; i < run->count; i++)
        unanswered[i] = !lists.starts || (!(shapes[i].hits | shapes[i].spurious) &
                                          (lists.starts[i + 1] > lists.starts[i]));
    add_total(cases, is_rival ? TOTAL_RIVAL_UNANSWERED : TOTAL_UNANSWERED, batch, unanswered,
              run->weights);
}

static void add_rival(Cases *cases, const Batch *batch, const CaseRun *run) {
    const SetShape *const ours = cases->alignment.shapes, *const theirs =
                                                              cases->alignment.rival_shapes;
    uint32_t only_ours[RUN], only_rival[RUN];
    add_side(cases, batch, run, true);
    for (size_t i = 0; i < run->count; i++) {
        const bool we_err = ours[i].missed | ours[i].spurious,
                   rival_errs = theirs[i].missed | theirs[i].spurious;
        only_ours[i] = we_err < rival_errs;
        only_rival[i] = we_err > rival_errs;
    }
    add_total(cases, TOTAL_ONLY_OURS, batch, only_ours, run->weights);
    add_total(cases, TOTAL_ONLY_RIVAL, batch, only_rival, run->weights);
}

void cases_bound_swaps(Cases *cases) {
    cases->lacks_swaps |= cases->swaps.used > MOST_SWAPS;
    if (cases->lacks_swaps)
        cells_free(&cases->swaps);
}

typedef struct {
    Id rows[RUN], columns[RUN];
    double weights[RUN];
    size_t count;
} Swaps;

static void flush_swaps(Cases *cases, Swaps *swaps, bool is_weighted) {
    if (swaps->count && !cases->lacks_swaps)
        cells_add_many(&cases->swaps, swaps->rows, swaps->columns,
                       is_weighted ? swaps->weights : nullptr, swaps->count);
    swaps->count = 0;
    cases_bound_swaps(cases);
}

/* The items of a set start with its truths, and our spurious labels follow them. */
static void add_swaps(Tally *tally, const CaseRun *run, const SetShape *shapes) {
    uint32_t lines[RUN];
    size_t line_count = 0;
    for (uint32_t i = 0; i < run->count; i++) {
        lines[line_count] = i;
        line_count += (shapes[i].missed != 0) & (shapes[i].spurious != 0);
    }
    Swaps swaps;
    swaps.count = 0;
    for (const uint32_t *line = lines; line < lines + line_count; line++) {
        const SetShape shape = shapes[*line];
        const double weight = run->weights ? run->weights[*line] : 1;
        const Id group = run->groups ? run->groups[*line] : EMPTY_ID;
        const size_t first = run->starts[*line], end = first + shape.hits + shape.missed;
        for (size_t item = first; item < end && weight > 0 && !tally->cases.lacks_swaps; item++) {
            if (run->preds[item] != EMPTY_ID)
                continue;
            const Id row = tally_row(tally, group, run->truths[item]);
            for (size_t i = 0; i < shape.spurious; i++) {
                swaps.rows[swaps.count] = row;
                swaps.columns[swaps.count] = run->preds[end + i];
                swaps.weights[swaps.count] = weight;
                if (RARELY(++swaps.count == RUN))
                    flush_swaps(&tally->cases, &swaps, run->weights);
            }
        }
    }
    flush_swaps(&tally->cases, &swaps, run->weights);
}

/* A record is a class's own if the class is among its truths. */
static void add_scores(Tally *tally, const Batch *batch, const double *weights) {
    enum { COLUMNS = 64 };
    const Lists truths = batch->lists[IDS_TRUTH];
    uint64_t *const bits = allocate(tally->vocabulary.labels.texts.count, sizeof *bits);
    for (size_t first = 0; first < batch->score_count; first += COLUMNS) {
        const size_t count = MIN(COLUMNS, batch->score_count - first);
        uint64_t owns[RUN] = {};
        for (size_t column = 0; column < count; column++)
            bits[batch->classes[first + column]] |= UINT64_C(1) << column;
        for (size_t i = 0; i < batch->count; i++)
            for (size_t item = truths.starts[i]; item < truths.starts[i + 1]; item++)
                owns[i] |= bits[truths.ids[item]];
        for (size_t column = 0; column < count; column++) {
            const Id class = batch->classes[first + column], *const groups = groups_of(batch);
            Id streams[RUN];
            for (size_t i = 0; i < batch->count; i++)
                streams[i] = stream_of(tally_row(tally, groups[i], class), owns[i] >> column & 1);
            scores_add(&tally->scores, streams, batch_scores(batch, first + column), weights,
                       batch->count);
            bits[class] = 0;
        }
    }
    release(bits);
}

/* The lists of spans come aligned. */
static const Id *aligned_side(const Batch *batch, IdField field) {
    const Lists side = batch->lists[field];
    assert(!side.starts || side.starts[0] == batch->lists[IDS_TRUTH].starts[0]);
    return side.starts ? side.ids : nullptr;
}

CaseRun cases_align(Tally *tally, const Batch *batch) {
    CaseRun run =
        batch->sentences
            ? (CaseRun){batch->count, batch->lists[IDS_TRUTH].starts, batch->lists[IDS_TRUTH].ids,
                        aligned_side(batch, IDS_PRED), aligned_side(batch, IDS_VERSUS)}
            : alignment_of_sets(&tally->cases.alignment, batch,
                                tally->vocabulary.labels.texts.count);
    run.groups = batch->ids[IDS_GROUP];
    run.sentences = batch->sentences;
    return run;
}

void cases_add(Tally *tally, const Batch *batch, const double *weights) {
    Cases *const cases = &tally->cases;
    assert(batch->count <= RUN);
    const bool is_usable = batch->fate == FATE_RECORD && batch->lists[IDS_TRUTH].starts;
    add_total(cases, is_usable ? TOTAL_CASES : TOTAL_MISSING, batch, nullptr, weights);
    if (!is_usable)
        return;
    CaseRun run = cases_align(tally, batch);
    run.weights = weights;
    add_items(tally, &run);
    case_sample_add(&cases->sample, &tally->vocabulary, &run);
    if (batch->sentences) {
        add_tokens(cases, batch, weights);
        return;
    }
    add_side(cases, batch, &run, false);
    if (run.versus)
        add_rival(cases, batch, &run);
    if (!cases->lacks_swaps)
        add_swaps(tally, &run, cases->alignment.shapes);
    if (batch->score_count)
        add_scores(tally, batch, weights);
}

/* Dense cells do not know how many they are, so they are counted here. */
void cases_settle(Cases *cases) {
    size_t count = 0;
    for (CellWalk walk = {}; cells_next(&cases->swaps, &walk);)
        count++;
    cases->lacks_swaps |= count > MOST_SWAPS;
    cases_bound_swaps(cases);
    case_sample_settle(&cases->sample);
    alignment_free(&cases->alignment);
}

void cases_free(Cases *cases) {
    cells_free(&cases->totals);
    cells_free(&cases->shapes);
    cells_free(&cases->rival_shapes);
    cells_free(&cases->swaps);
    dictionary_free(&cases->large_shapes);
    case_sample_free(&cases->sample);
    alignment_free(&cases->alignment);
    *cases = (Cases){};
}
