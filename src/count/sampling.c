#include "count/sampling.h"

#include "record/source.h"
#include "scan/syntax.h"

/* A reply that gave no answer is quoted by itself, since its line may open with a long prompt. */
static Text quote_of(const Batch *batch, size_t i) {
    const Rows *const rows = &batch->source->rows;
    Text quote = rows_line(rows, batch->row + i);
    if (batch->ids[IDS_PRED] && batch->ids[IDS_PRED][i] == EMPTY_ID) {
        const Text reply = column_field(rows_column(rows, ROLE_PRED), batch->row + i);
        Buffer scratch = {};
        if (rows->layout->syntax->text(reply, &scratch).size)
            quote = reply;
        buffer_free(&scratch);
    }
    return text_trim(quote);
}

Passage sampling_passage(const Batch *batch, size_t i) {
    if (batch->quotes)
        return batch->quotes[i];
    Source *const source = batch->source;
    if (!source)
        return (Passage){};
    const char *const start = rows_line(&source->rows, batch->row + i).bytes;
    return (Passage){quote_of(batch, i), source->name, source_line(source, start),
                     source_offset(source, start), source->number};
}

static bool is_passed_over(const Batch *batch, size_t i) {
    return (batch->weights && batch->weights[i] == 0) ||
           (batch->quotes && !batch->quotes[i].words.size);
}

static uint64_t priority_of(const Batch *batch, size_t i) {
    const Source *const source = batch->source;
    if (batch->quotes)
        return hash_word(hash_pair(batch->quotes[i].offset, batch->quotes[i].input));
    const Text line = rows_line(&source->rows, batch->row + i);
    return hash_word(hash_pair(source_offset(source, line.bytes), source->number));
}

static void sample(Tally *tally, Examples *examples, const Batch *batch, size_t i, Id truth,
                   Id pred) {
    Example example = {
        .priority = priority_of(batch, i),
        .row = tally_row(tally, batch_id(batch, IDS_GROUP, i), truth),
        .pred = pred,
        .score = pred == NO_ID ? batch->scores[i] : 0,
    };
    if (!examples_want(examples, &example))
        return;
    const Passage passage = sampling_passage(batch, i);
    example.file = passage.file;
    example.line = passage.line;
    examples_add(examples, example, passage.words);
}

/* Lists the lines that may be examples. Whether one is right is too random to branch on. */
static size_t list_candidates(const Tally *tally, const Batch *batch, uint32_t *lines) {
    const Id *const truths = batch->ids[IDS_TRUTH], *const preds = batch->ids[IDS_PRED];
    const bool takes_all = !preds || tally->setup.versus;
    size_t count = 0;
    for (uint32_t i = 0; i < batch->count; i++) {
        lines[count] = i;
        count += takes_all || preds[i] != truths[i];
    }
    return count;
}

/* Scores on the same side may still part, since each model has its own threshold. */
static void sample_lines(Tally *tally, const Batch *batch) {
    Rivalry *const rivalry = &tally->rivalry;
    uint32_t lines[CASES_AT_ONCE];
    const size_t count = list_candidates(tally, batch, lines);
    for (size_t at = 0; at < count; at++) {
        const size_t i = lines[at];
        const Id pred = batch->ids[IDS_PRED] ? batch->ids[IDS_PRED][i] : NO_ID;
        const Id truth = batch->ids[IDS_TRUTH][i];
        if (is_passed_over(batch, i))
            continue;
        if (pred != truth)
            sample(tally, &tally->examples, batch, i, truth, pred);
        if (!tally->setup.versus)
            continue;
        const Pair answers = rivalry_answers(rivalry, batch, i);
        if (answers.first != answers.second || answer_is_score(answers.first))
            sample(tally, &rivalry->changes, batch, i, truth,
                   pairs_intern(&rivalry->answers, answers.first, answers.second));
    }
}

/* A set stands for each label that is missed or spurious, and for each two that were swapped. */
static void sample_item(Tally *tally, const Batch *batch, const CaseRun *run, size_t i,
                        size_t item) {
    const Id truth = run->truths[item], pred = run->preds[item];
    if (run->versus && run->versus[item] != pred)
        sample(tally, &tally->rivalry.changes, batch, i, truth,
               pairs_intern(&tally->rivalry.answers, pred, run->versus[item]));
    if (truth == pred)
        return;
    sample(tally, &tally->examples, batch, i, truth, pred);
    for (size_t other = item; !run->sentences && truth != EMPTY_ID && other < run->starts[i + 1];
         other++)
        if (run->truths[other] == EMPTY_ID && run->preds[other] != EMPTY_ID)
            sample(tally, &tally->examples, batch, i, truth, run->preds[other]);
}

static void sample_cases(Tally *tally, const Batch *batch) {
    const CaseRun run = cases_align(tally, batch);
    for (size_t i = 0; i < batch->count; i++) {
        if (is_passed_over(batch, i))
            continue;
        for (size_t item = run.starts[i]; item < run.starts[i + 1]; item++)
            sample_item(tally, batch, &run, i, item);
    }
}

void sampling_offer(Tally *tally, const Batch *batch) {
    if (!batch->source && !batch->quotes)
        return;
    for (size_t at = 0; at < batch->count; at += CASES_AT_ONCE) {
        const Batch run = batch_slice(*batch, at, MIN(CASES_AT_ONCE, batch->count - at));
        if (TASKS[tally->task].cases == CASE_LABEL)
            sample_lines(tally, &run);
        if (run.lists[IDS_TRUTH].starts)
            sample_cases(tally, &run);
    }
}
