#include "run/worker.h"

#include "base/clock.h"

static void prepare_decoder(Worker *worker, Decoder *decoder) {
    decoder->vocabulary = &worker->counter.tally.vocabulary;
    decoder->account = &worker->account;
    decoder->doubts_torn_line = worker->options->doubts_torn_line;
}

Worker *worker_new(const WorkerOptions *options) {
    Worker *const worker = allocate(1, sizeof *worker);
    worker->options = options;
    worker->stages = &worker->counter.stage;
    counter_init(&worker->counter, options->setup, options->is_journaled);
    prepare_decoder(worker, &worker->decoder);
    return worker;
}

void worker_flush(Worker *worker) {
    line_cache_flush(&worker->line_cache, &worker->account, worker->stages);
}

static void close_stages(Worker *worker) {
    worker_flush(worker);
    line_cache_free(&worker->line_cache);
    token_cache_free(&worker->token_cache);
    stages_close(worker->stages, &worker->counter.stage);
    worker->stages = &worker->counter.stage;
}

static void open_stages(Worker *worker) {
    worker->context = (StageContext){&worker->options->stages,
                                     worker->decoder.schema,
                                     &worker->counter.tally.vocabulary,
                                     worker->pairing,
                                     worker->late,
                                     worker->options->setup.threshold,
                                     worker->options->setup.examples,
                                     &worker->sentence,
                                     &worker->decoder.source,
                                     &worker->account};
    if (worker->decoder.schema)
        worker->stages = stages_open(&worker->context, &worker->counter.stage);
}

void worker_free(Worker *worker) {
    close_stages(worker);
    worker_set_late_truths(worker, nullptr, nullptr);
    decoder_free(&worker->decoder);
    quoter_free(&worker->sentence.quoter);
    counter_free(&worker->counter);
    dictionary_free(&worker->account.comments);
    release(worker);
}

void worker_set_schema(Worker *worker, const Schema *schema) {
    close_stages(worker);
    const bool is_admitted = tally_admit(&worker->counter.tally, schema->task);
    assert(is_admitted);
    (void)is_admitted;
    if (TASKS[schema->task].has_scores || TASKS[schema->task].is_provisional)
        worker->counter.stage.needs |= NEEDS_SAME_BLOCKS;
    if (schema_numbers_records(schema))
        worker->counter.stage.needs |= NEEDS_LINES | NEEDS_ORDER;
    decoder_set_schema(&worker->decoder, schema);
    worker->line_cache.rest = worker->line_cache.next_rest = 0;
    open_stages(worker);
}

void worker_forget_reading(Worker *worker) {
    close_stages(worker);
    decoder_free(&worker->decoder);
    worker->decoder = (Decoder){};
    worker->pairing = nullptr;
    worker->sentence.chunker.scheme = (Scheme){};
    prepare_decoder(worker, &worker->decoder);
}

void worker_set_truth(Worker *worker, Pairing *pairing, const Schema *schema) {
    assert(!worker->pairing && !worker->decoder.schema);
    worker->pairing = pairing;
    prepare_decoder(worker, &pairing->truths);
    decoder_set_schema(&pairing->truths, schema);
}

void worker_set_late_truths(Worker *worker, const Schema *schema, const char *name) {
    if (worker->late_truths)
        decoder_free(worker->late_truths);
    release(worker->late_truths);
    worker->late_truths = schema ? allocate(1, sizeof *worker->late_truths) : nullptr;
    if (!schema)
        return;
    prepare_decoder(worker, worker->late_truths);
    decoder_set_schema(worker->late_truths, schema);
    worker->late_truths->source.name = worker->late_truths->source.model = name;
}

void worker_adopt(Worker *worker, const Vocabulary *vocabulary) {
    Vocabulary *const own = &worker->counter.tally.vocabulary;
    release(dictionary_map(&own->labels, &vocabulary->labels));
    release(dictionary_map(&own->groups, &vocabulary->groups));
}

void worker_detach(Worker *worker, Tally *tally, Journal *journal) {
    close_stages(worker);
    counter_detach(&worker->counter, tally, journal);
    if ((worker->pairing && pairing_has_waiting(worker->pairing)) ||
        (worker->late &&
         !late_translate(worker->late, &tally->vocabulary, &worker->counter.tally.vocabulary)))
        worker_adopt(worker, &tally->vocabulary);
    sentence_translate(&worker->sentence, &tally->vocabulary, &worker->counter.tally.vocabulary);
    decoder_forget(&worker->decoder);
    if (worker->pairing)
        decoder_forget(&worker->pairing->truths);
    if (worker->late_truths)
        decoder_forget(worker->late_truths);
    open_stages(worker);
}

void worker_end_sentence(Worker *worker) {
    if (sentence_is_open(&worker->sentence))
        stage_pass(worker->stages, (Batch){FATE_BLANK, 0, 1});
}

void worker_reject(Worker *worker, const char *file, uint64_t line) {
    worker->account.read++;
    worker->account.by_fate[FATE_BAD]++;
    account_describe(&worker->account, file, line, FAULT_LONG_RECORD, text_of(""));
    stage_pass(&worker->counter.stage, (Batch){FATE_BAD, 1, 1});
}

void worker_ignore(Worker *worker, size_t lines) {
    worker->account.by_fate[FATE_UNWANTED] += lines;
    stage_pass(&worker->counter.stage, (Batch){FATE_UNWANTED, lines, 1});
}

bool worker_is_halted(const Worker *worker) {
    return worker->account.fatal.fault ||
           (worker->options->stops_at_bad_line && worker->account.bad_count) ||
           tally_limit(&worker->counter.tally);
}

static ReadOutcome take_block(Worker *worker, BlockReader *reader, Decoder *decoder,
                              Patience patience) {
    Source *const source = &decoder->source;
    const ReadOutcome outcome = reader_take(reader, patience, &source->block);
    if (outcome != READ_READY)
        return outcome;
    if (tags_come_singly(decoder->schema))
        spans_wipe_document_starts(&source->block);
    if (!reader->is_file && source->block.text.size)
        worker->read_at = clock_milliseconds();
    source_rewind(source);
    rows_start(&source->rows, source->block.text);
    worker->account.read += source->block.line_count;
    if (source->block.overlong)
        worker_reject(worker, source->name, source->block.line);
    return outcome;
}

static uint64_t records_to_go(const Worker *worker, uint64_t records) {
    return records - MIN(records, worker->counter.records);
}

/* A block has fewer records than bytes, so one that is short enough cannot pass the goal. */
static void absorb_repeats(Worker *worker, uint64_t records) {
    Source *const source = &worker->decoder.source;
    if (source->block.lacked_end || records_to_go(worker, records) < source->block.text.size)
        return;
    if (token_cache_serves(&worker->context, worker->stages))
        token_cache_absorb(&worker->token_cache, &worker->decoder, worker->stages);
    if (stages_needs(worker->stages) & NEEDS_LINES)
        return;
    rows_start(&source->rows,
               line_cache_absorb(&worker->line_cache, &worker->decoder, worker->stages));
    source->rows.sheds = true;
    if (records != UINT64_MAX)
        worker_flush(worker);
}

ReadOutcome worker_take_truths(Worker *worker, BlockReader *truths, Patience patience) {
    Pairing *const pairing = worker->pairing;
    if (pairing->has_ended)
        return READ_ENDED;
    pairing_use_up_truths(worker->stages);
    const ReadOutcome outcome = take_block(worker, truths, &pairing->truths, patience);
    if (outcome == READ_ENDED)
        pairing_end_truths(worker->stages);
    return outcome;
}

ReadOutcome worker_count_block(Worker *worker, BlockReader *reader, BlockReader *truths,
                               Patience patience, uint64_t records) {
    Decoder *const decoder = &worker->decoder;
    Pairing *const pairing = worker->pairing;
    if (!decoder_has_rows(decoder)) {
        const ReadOutcome outcome = take_block(worker, reader, decoder, patience);
        if (outcome != READ_READY)
            return outcome;
        absorb_repeats(worker, records);
    }
    while (records_to_go(worker, records) && decoder_has_rows(decoder) &&
           !worker_is_halted(worker)) {
        Batch batch = decoder_peek(decoder, (size_t)MIN(records_to_go(worker, records), MOST_ROWS));
        if (pairing && !(batch.count = pairing_prepare(worker->stages, &batch,
                                                       records_to_go(worker, records)))) {
            if (worker_take_truths(worker, truths, patience) == READ_PAUSED)
                return READ_PAUSED;
            continue;
        }
        stage_pass(worker->stages, batch);
        decoder_consume(decoder, batch.count);
    }
    if (decoder->source.block.ends_paragraph)
        worker_end_sentence(worker);
    worker_ignore(worker, decoder->source.rows.shed);
    decoder->source.rows.shed = 0;
    return READ_READY;
}

ReadOutcome worker_count_late_truths(Worker *worker, BlockReader *reader, uint64_t records) {
    Decoder *const decoder = worker->late_truths;
    const ReadOutcome outcome = decoder_has_rows(decoder)
                                    ? READ_READY
                                    : take_block(worker, reader, decoder, (Patience){-1, 0});
    while (records_to_go(worker, records) && decoder_has_rows(decoder) &&
           !worker_is_halted(worker)) {
        const Batch batch =
            decoder_peek(decoder, (size_t)MIN(records_to_go(worker, records), MOST_ROWS));
        stage_pass(worker->stages, batch);
        decoder_consume(decoder, batch.count);
    }
    return outcome;
}
