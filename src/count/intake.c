#include "count/intake.h"

#include "base/number.h"
#include "count/judge.h"

#include <math.h>

static void forget_spellings(Intake *intake) {
    cache_free(&intake->labels);
    cache_free(&intake->groups);
    dictionary_free(&intake->class_keys);
    intake->classes.count = 0;
}

/* Sets up the caches for the present layout and tally. */
static void learn_afresh(Intake *intake) {
    forget_spellings(intake);
    cache_init(&intake->labels);
    cache_init(&intake->groups);
    const Layout *const layout = intake->source.rows.layout;
    for (size_t role = ROLE_PROBS; layout && role < layout->picks.count; role++) {
        const Text label = layout->picks.items[role].label;
        APPEND(intake->classes) = dictionary_intern(&intake->tally.vocabulary.labels, label);
        dictionary_intern(&intake->class_keys,
                          label_fold(label, intake->rules->folding, &intake->folded));
    }
}

void intake_init(Intake *intake, const Rules *rules) {
    *intake = (Intake){.rules = rules, .truths = &intake->source};
    tally_init(&intake->tally, rules->setup);
}

void intake_free(Intake *intake) {
    forget_spellings(intake);
    tally_free(&intake->tally);
    journal_free(&intake->journal);
    rows_free(&intake->source.rows);
    buffer_free(&intake->source.block.memory);
    buffer_free(&intake->scratch);
    buffer_free(&intake->folded);
    release(intake->classes.items);
    release(intake->batch.scores.items);
}

void intake_set_layout(Intake *intake, const Layout *layout, Source *truths) {
    rows_free(&intake->source.rows);
    rows_init(&intake->source.rows, layout);
    intake->truths = truths ? truths : &intake->source;
    tally_admit(&intake->tally, layout->kind);
    intake->kind = intake->tally.task;
    learn_afresh(intake);
}

void intake_detach(Intake *intake, Tally *tally, Journal *journal) {
    *tally = intake->tally;
    *journal = intake->journal;
    intake->journal = (Journal){0};
    tally_init(&intake->tally, intake->rules->setup);
    tally_inherit(&intake->tally, tally);
    tally_clear(&intake->tally);
    learn_afresh(intake);
}

void intake_absorb(Intake *intake, Intake *other) {
    tally_merge(&intake->tally, &other->tally);
    tally_clear(&other->tally);
    intake->records += other->records;
    intake->bad += other->bad;
    intake->repeated_headers += other->repeated_headers;
    other->records = other->bad = other->repeated_headers = 0;
}

bool intake_halted(const Intake *intake) {
    return intake->limit || (intake->rules->strict && intake->bad);
}

static void set_aside(Intake *intake, Aside aside) {
    if (intake->rules->journaled)
        journal_add_aside(&intake->journal, aside);
    else
        tally_add_aside(&intake->tally, aside);
}

void intake_reject(Intake *intake, const char *file, uint64_t line, Fault fault, Text excerpt) {
    intake->bad++;
    set_aside(intake, (Aside){EMPTY_ID, NO_ID, 1});
    if (intake->complaint_count == MOST_COMPLAINTS)
        return;
    Complaint *const complaint = &intake->complaints[intake->complaint_count++];
    *complaint = (Complaint){
        .file = file, .line = line, .fault = fault, .size = MIN(excerpt.size, LONGEST_EXCERPT)};
    memcpy(complaint->excerpt, excerpt.bytes, complaint->size);
}

static bool same_ids(const Intake *intake, size_t row) {
    return text_equal(text_trim(column_field(rows_column(&intake->source.rows, ROLE_ID), row)),
                      text_trim(column_field(rows_column(&intake->truths->rows, ROLE_ID), row)));
}

static bool recall_weights(const Rows *rows, size_t count, double *weights) {
    const Column column = rows_column(rows, ROLE_WEIGHT);
    const Text all_text =
        text_between(rows_line(rows, 0).bytes, text_end(rows_line(rows, count - 1)));
    const bool may_have_commas = rows->layout->dialect.separator == ','
                                     ? memchr(all_text.bytes, '"', all_text.size)
                                     : memchr(all_text.bytes, ',', all_text.size);
    column_numbers(column, count, weights);
    for (size_t row = 0; may_have_commas && row < count; row++)
        if (has_doubtful_comma(rows->layout->dialect, column_field(column, row)))
            weights[row] = NAN;
    bool all = true;
    for (size_t row = 0; row < count; row++)
        all &= is_weight(weights[row]);
    return all;
}

/* The fast path. It fills the batch, and returns whether that settled every row. */
static bool recall_batch(Intake *intake, size_t count) {
    Batch *const batch = &intake->batch;
    const Source *const source = &intake->source;
    const Rows *const rows = &source->rows;
    const Column truths = rows_column(&intake->truths->rows, ROLE_TRUTH);
    bool all = column_recall(truths, count, &intake->labels, batch->truths);
    if (kind_has_pred(intake->kind))
        all &= column_recall_beside(rows_column(rows, ROLE_PRED), count, &intake->labels,
                                    batch->preds, truths, batch->truths);
    if (source_has(source, ROLE_VERSUS))
        all &= column_recall_beside(rows_column(rows, ROLE_VERSUS), count, &intake->labels,
                                    batch->versus, truths, batch->truths);
    if (source_has(source, ROLE_GROUP))
        all &= column_recall(rows_column(rows, ROLE_GROUP), count, &intake->groups, batch->groups);
    if (source_has(source, ROLE_WEIGHT))
        all &= recall_weights(rows, count, batch->weights);
    const size_t score_count = intake_score_count(intake);
    batch->score_stride = count;
    batch->scores.items =
        reserve(batch->scores.items, &batch->scores.capacity, count * score_count, sizeof(double));
    for (size_t i = 0; i < score_count; i++)
        all &= column_numbers(rows_column(rows, first_score_role(intake->kind) + i), count,
                              batch->scores.items + i * count);

    const bool has_ids = intake_has_ids(intake);
    for (size_t row = 0; has_ids && row < count; row++)
        if (!same_ids(intake, row)) {
            batch->truths[row] = NO_ID;
            all = false;
        }
    return all;
}

static Records batch_records(const Intake *intake, bool weighted) {
    const Batch *const batch = &intake->batch;
    const size_t score_count = intake_score_count(intake);
    return (Records){
        .truths = batch->truths,
        .preds = kind_has_pred(intake->kind) ? batch->preds : NULL,
        .groups = source_has(&intake->source, ROLE_GROUP) ? batch->groups : NULL,
        .versus = source_has(&intake->source, ROLE_VERSUS) ? batch->versus : NULL,
        .weights = weighted ? batch->weights : NULL,
        .scores = score_count ? batch->scores.items : NULL,
        .score_count = score_count,
        .score_stride = batch->score_stride,
        .classes = intake->kind == TASK_PROBS ? intake->classes.items : NULL,
    };
}

static bool is_settled(Records records, size_t row) {
    bool settled = records.truths[row] != NO_ID &&
                   !(records.preds && records.preds[row] == NO_ID) &&
                   !(records.groups && records.groups[row] == NO_ID) &&
                   !(records.versus && records.versus[row] == NO_ID) &&
                   (!records.weights || is_weight(records.weights[row]));
    for (size_t i = 0; i < records.score_count; i++)
        settled = settled && !isnan(scores_for(records, i)[row]);
    return settled;
}

static void sample_errors(Intake *intake, Records records, size_t first) {
    Source *const source = &intake->source;
    for (size_t i = 0; i < records.count; i++) {
        const Id pred = records.classes ? records.classes[likeliest(records, i)]
                        : records.preds ? records.preds[i]
                                        : NO_ID;
        if (pred == records.truths[i] || (records.weights && records.weights[i] == 0))
            continue;
        const Text line = rows_line(&source->rows, first + i);
        Example example = {
            .priority = hash_word(hash_pair(source_offset(source, line.bytes), source->number)),
            .row = tally_row(&intake->tally, records.groups ? records.groups[i] : EMPTY_ID,
                             records.truths[i]),
            .pred = pred,
            .score = pred == NO_ID ? records.scores[i] : 0,
            .file = source->name,
        };
        if (examples_want(&intake->tally.examples, &example)) {
            example.line = source_line(source, line.bytes);
            examples_add(&intake->tally.examples, example, text_trim(line));
        }
    }
}

static void weigh(Intake *intake, size_t first, size_t end, double times) {
    double *const weights = intake->batch.weights;
    const bool given = source_has(&intake->source, ROLE_WEIGHT);
    if (given && !intake->rules->journaled)
        tally_note_weights(&intake->tally, weights + first, end - first);
    for (size_t row = first; row < end; row++)
        weights[row] = given ? weights[row] * times : times;
}

static void commit(Intake *intake, size_t first, size_t end, double times) {
    const bool weighted = source_has(&intake->source, ROLE_WEIGHT) || times != 1;
    if (weighted)
        weigh(intake, first, end, times);
    const Records records = records_slice(batch_records(intake, weighted), first, end - first);
    intake->records += records.count * (uint64_t)times;
    if (intake->rules->journaled)
        journal_add(&intake->journal, records);
    else if (records.count)
        tally_add(&intake->tally, records);
    if (intake->rules->setup.examples)
        sample_errors(intake, records, first);
}

/* Acts on a row that is no record. Returns whether the row is used up. */
static bool carry_out(Intake *intake, Judgement judgement, size_t row, double times) {
    const Batch *const batch = &intake->batch;
    if (judgement.verdict == VERDICT_ASIDE) {
        weigh(intake, row, row + 1, times);
        set_aside(intake,
                  (Aside){source_has(&intake->source, ROLE_GROUP) ? batch->groups[row] : EMPTY_ID,
                          batch->truths[row], batch->weights[row]});
    } else if (judgement.verdict == VERDICT_BAD) {
        const Text line = rows_line(&judgement.source->rows, row);
        const uint64_t number = intake->complaint_count < MOST_COMPLAINTS
                                    ? source_line(judgement.source, line.bytes)
                                    : 0;
        intake_reject(intake, judgement.source->name, number, judgement.fault, text_trim(line));
    } else if (judgement.verdict == VERDICT_HEADER) {
        intake->repeated_headers += (uint64_t)times;
    } else if (judgement.verdict == VERDICT_FRACTION) {
        intake->kind = intake->tally.task = TASK_SCORES;
    } else if (judgement.verdict == VERDICT_LIMIT) {
        intake->limit = tally_limit(&intake->tally);
    }
    return judgement.verdict != VERDICT_FRACTION;
}

void intake_rows(Intake *intake, size_t most, double times) {
    size_t count = MIN(most, MIN(intake->source.rows.count, intake->truths->rows.count));
    size_t first = 0;
    if (!recall_batch(intake, count)) {
        const Records records = batch_records(intake, source_has(&intake->source, ROLE_WEIGHT));
        for (size_t row = 0; row < count; row++) {
            if (is_settled(records, row))
                continue;
            const Judgement judgement = judge_row(intake, row);
            if (judgement.verdict == VERDICT_RECORD)
                continue;
            commit(intake, first, row, times);
            first = row + carry_out(intake, judgement, row, times);
            if (first == row || intake_halted(intake))
                count = first;
        }
    }
    commit(intake, first, count, times);
    rows_consume(&intake->source.rows, count);
    if (intake->truths != &intake->source)
        rows_consume(&intake->truths->rows, count);
}

void intake_text(Intake *intake, Text text, double times) {
    rows_start(&intake->source.rows, text);
    while (!intake_halted(intake) && rows_fill(&intake->source.rows))
        intake_rows(intake, MOST_ROWS, times);
}
