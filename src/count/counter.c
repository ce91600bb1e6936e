#include "count/counter.h"

/* A reply that gave no answer is quoted by itself, since its line may open with a long prompt. */
static Text quote_of(const Batch *batch, size_t i) {
    const Rows *const rows = &batch->source->rows;
    Text quote = rows_line(rows, batch->row + i);
    if (batch->ids[IDS_PRED] && batch->ids[IDS_PRED][i] == EMPTY_ID) {
        const Text reply = column_field(rows_column(rows, ROLE_PRED), batch->row + i);
        Buffer scratch = {0};
        if (rows->layout->syntax->text(reply, &scratch).size)
            quote = reply;
        buffer_free(&scratch);
    }
    return text_trim(quote);
}

static void sample(Tally *tally, Examples *examples, const Batch *batch, size_t i, Id pred) {
    Source *const source = batch->source;
    const Text line = rows_line(&source->rows, batch->row + i);
    Example example = {
        .priority = hash_word(hash_pair(source_offset(source, line.bytes), source->number)),
        .row = tally_row(tally, batch_id(batch, IDS_GROUP, i), batch->ids[IDS_TRUTH][i]),
        .pred = pred,
        .score = pred == NO_ID ? batch->scores[i] : 0,
        .file = source->name,
    };
    if (examples_want(examples, &example)) {
        example.line = source_line(source, line.bytes);
        examples_add(examples, example, quote_of(batch, i));
    }
}

/* Scores on the same side may still part, since each model has its own threshold. */
static void sample_lines(Tally *tally, const Batch *batch) {
    Rivalry *const rivalry = &tally->rivalry;
    for (size_t i = 0; i < batch->count; i++) {
        const Id pred = batch->ids[IDS_PRED] ? batch->ids[IDS_PRED][i] : NO_ID;
        if (batch->weights && batch->weights[i] == 0)
            continue;
        if (pred != batch->ids[IDS_TRUTH][i])
            sample(tally, &tally->examples, batch, i, pred);
        if (!tally->setup.versus)
            continue;
        const Pair answers = rivalry_answers(rivalry, batch, i);
        if (answers.first != answers.second || answer_is_score(answers.first))
            sample(tally, &rivalry->changes, batch, i,
                   pairs_intern(&rivalry->answers, answers.first, answers.second));
    }
}

static void take(Stage *stage, Batch batch) {
    Counter *const counter = (Counter *)stage;
    if (!fate_is_counted(batch.fate) || !batch.count)
        return;
    if (batch.fate <= FATE_BAD && batch.scores && !batch.ids[IDS_PRED] && !batch.classes)
        tally_admit(&counter->tally, TASK_SCORES);
    if (batch.fate == FATE_RECORD || batch.fate == FATE_BAD)
        *(batch.fate == FATE_RECORD ? &counter->records : &counter->bad) +=
            journal_records(&batch) * (uint64_t)batch.times;
    if (counter->is_journaled)
        journal_add(&counter->journal, &batch, counter->tally.setup.has_rival);
    else
        tally_add(&counter->tally, &batch);
    if (counter->tally.setup.examples && batch.fate == FATE_RECORD && batch.source)
        sample_lines(&counter->tally, &batch);
}

void counter_init(Counter *counter, TallySetup setup, bool is_journaled) {
    const unsigned needs = is_journaled     ? NEEDS_LINES | NEEDS_ORDER
                           : setup.examples ? NEEDS_LINES
                                            : 0;
    *counter = (Counter){{take, .needs = needs}, is_journaled};
    tally_init(&counter->tally, setup);
}

void counter_free(Counter *counter) {
    tally_free(&counter->tally);
    journal_free(&counter->journal);
}

void counter_detach(Counter *counter, Tally *tally, Journal *journal) {
    *tally = counter->tally;
    *journal = counter->journal;
    counter->journal = (Journal){0};
    tally_init(&counter->tally, tally->setup);
    tally_inherit(&counter->tally, tally);
    tally_clear(&counter->tally);
}

void counter_absorb(Counter *counter, Counter *other) {
    tally_merge(&counter->tally, &other->tally);
    tally_clear(&other->tally);
    counter->records += other->records;
    counter->bad += other->bad;
    other->records = other->bad = 0;
}
