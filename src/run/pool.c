#include "run/pool.h"

#include "base/clock.h"
#include "base/glyph.h"
#include "base/message.h"
#include "run/signals.h"

#include <inttypes.h>
#include <math.h>

/* A thread has to learn the spellings and be merged, which takes this much input to repay. */
enum { BYTES_PER_WORKER = 1 << 20, STACK_SIZE = 1 << 20 };

typedef struct {
    WorkerPool *pool;
    Worker *worker;
    pthread_t thread;
    ReadOutcome outcome;
} Job;

static void dismiss_down_to(WorkerPool *pool, size_t count) {
    while (pool->workers.count > count)
        worker_free(pool->workers.items[--pool->workers.count]);
}

void pool_init(WorkerPool *pool, const Config *config) {
    *pool = (WorkerPool){.config = config, .most_workers = config->jobs};
    APPEND(pool->workers) = worker_new(&config->worker);
}

void pool_free(WorkerPool *pool) {
    dismiss_down_to(pool, 0);
    release(pool->workers.items);
    pairing_free(pool->pairing);
    schema_free(pool->schema);
}

void pool_forget_reading(WorkerPool *pool) {
    assert(pool->workers.count == 1);
    worker_forget_reading(pool_lead(pool));
    pairing_free(pool->pairing);
    schema_free(pool->schema);
    pool->pairing = nullptr;
    pool->schema = nullptr;
    pool->truth = nullptr;
}

/* Files that read alike share what has been learnt of their lines. */
void pool_assign(WorkerPool *pool, Input *input) {
    pool->input = input;
    if (pool->schema && schema_equal(pool->schema, input->schema)) {
        schema_free(input->schema);
    } else {
        assert(pool->workers.count == 1);
        worker_set_schema(pool_lead(pool), input->schema);
        schema_free(pool->schema);
        pool->schema = input->schema;
    }
    input->schema = pool->schema;
}

/* Merging tallies briefly takes several times their room, so near the cap only one may work. */
static bool is_short_of_memory(const WorkerPool *pool) {
    return memory_in_use() > waiting_bytes_in_all() + config_room_for_counts(pool->config) /
                                                          (pool->workers.count > 1 ? 2 : 1);
}

static bool should_stop(const WorkerPool *pool, const Worker *worker) {
    const Goal *const goal = &pool->goal;
    return pool->input->reader.is_stopping || pool->input->reader.progress >= goal->bytes ||
           worker->counter.records >= goal->records ||
           (goal->patience.wake >= 0 && signals_pending()) ||
           (isfinite(goal->deadline) && clock_now() >= goal->deadline) ||
           (worker->account.bad_count && pool->bad_lines_shown < MOST_BAD_LINES_SHOWN) ||
           stages_needs(worker->stages) != pool->needs || worker_is_halted(worker) ||
           pool->workers.count > tally_most_copies(&worker->counter.tally) ||
           is_short_of_memory(pool);
}

static void *work(void *context) {
    Job *const job = context;
    WorkerPool *const pool = job->pool;
    Source *const source = &job->worker->decoder.source;
    source->name = pool->input->name;
    source->model = pool->input->model;
    source->number = pool->input->number;
    do
        job->outcome = worker_count_block(job->worker, &pool->input->reader,
                                          pool->truth ? &pool->truth->reader : nullptr,
                                          pool->goal.patience, pool->goal.records);
    while (job->outcome == READ_READY && !should_stop(pool, job->worker));
    reader_stop(&pool->input->reader);
    return nullptr;
}

/* It starts from the spellings that the lead knows, such as those of --state and of the
 * truths that wait. */
static void add_worker(WorkerPool *pool) {
    Worker *const worker = APPEND(pool->workers) = worker_new(&pool->config->worker);
    worker_adopt(worker, &pool_lead(pool)->counter.tally.vocabulary);
    worker->pairing = pool->pairing;
    worker_set_schema(worker, pool->schema);
}

static size_t workers_wanted(const WorkerPool *pool) {
    const BlockReader *const reader = &pool->input->reader;
    const uint64_t bytes = reader->is_file ? reader->size : reader->progress;
    return (size_t)MIN(MAX(bytes / BYTES_PER_WORKER, 1), pool->most_workers);
}

/* A stream's last lines must not wait in the reader, where a signal would lose them. A log's are
 * read again. */
static bool can_keep_sentences(const WorkerPool *pool) {
    const BlockReader *const reader = &pool->input->reader;
    const Worker *const lead = pool_lead(pool);
    return (reader->is_file || reader->feed.read) && !reader->lacks_paragraphs &&
           !reader->conversion.converter && !sentence_is_open(&lead->sentence);
}

ReadOutcome pool_pump(WorkerPool *pool, Goal goal) {
    BlockReader *const reader = &pool->input->reader;
    unsigned needs = pool->needs = stages_needs(pool_lead(pool)->stages);
    reader->keeps_paragraphs = needs & NEEDS_SENTENCES &&
                               (!(needs & NEEDS_ORDER) || reader->feed.read) &&
                               can_keep_sentences(pool);
    if (needs & NEEDS_SENTENCES && !reader->keeps_paragraphs)
        needs |= NEEDS_ORDER;
    const bool may_share = goal.bytes == UINT64_MAX && !(needs & NEEDS_ORDER);
    const size_t count = may_share ? workers_wanted(pool) : 1;
    if (!(needs & NEEDS_ORDER) && !reader->is_file && count < pool->most_workers)
        goal.bytes = MIN(goal.bytes, (count + 1) * BYTES_PER_WORKER);
    pool->goal = goal;
    while (pool->workers.count < count)
        add_worker(pool);
    assert(count == 1 || goal.records == UINT64_MAX);

    Job jobs[MOST_JOBS];
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, STACK_SIZE);
    reader_seat(reader, needs & NEEDS_SAME_BLOCKS ? count : 0);
    for (size_t i = 0; i < count; i++) {
        jobs[i] = (Job){pool, pool->workers.items[i]};
        jobs[i].worker->decoder.source.block.seat = i;
    }
    size_t started = 1;
    while (started < count &&
           !pthread_create(&jobs[started].thread, &attributes, work, &jobs[started]))
        started++;
    if (started < count) { /* an empty seat would hold the others up */
        pool->most_workers = started;
        reader_stop(reader);
    }
    pthread_attr_destroy(&attributes);
    work(jobs);

    ReadOutcome outcome = jobs->outcome;
    for (size_t i = 1; i < started; i++) {
        pthread_join(jobs[i].thread, nullptr);
        outcome = MAX(outcome, jobs[i].outcome);
    }
    return outcome;
}

void pool_gather(WorkerPool *pool, bool dismiss) {
    Worker *const lead = pool_lead(pool);
    worker_flush(lead);
    for (size_t i = 1; i < pool->workers.count; i++) {
        Worker *const worker = pool->workers.items[i];
        worker_flush(worker);
        counter_absorb(&lead->counter, &worker->counter);
        account_absorb(&lead->account, &worker->account);
        scheme_merge(&lead->sentence.chunker.scheme, worker->sentence.chunker.scheme);
        lead->read_at = MAX(lead->read_at, worker->read_at);
        lead->decoder.source.rows.met |= worker->decoder.source.rows.met;
    }
    if (dismiss)
        dismiss_down_to(pool, 1);
}

static int by_line(const void *a, const void *b) {
    const uint64_t x = ((const BadLine *)a)->line, y = ((const BadLine *)b)->line;
    return (x > y) - (x < y);
}

void pool_show_bad_lines(WorkerPool *pool) {
    const Config *const config = pool->config;
    const size_t most = config->worker.stops_at_bad_line ? 1 : MOST_BAD_LINES_SHOWN;
    LIST(BadLine) all = {};
    for (size_t i = 0; i < pool->workers.count; i++) {
        LineAccount *const account = &pool->workers.items[i]->account;
        while (account->bad_count && pool->bad_lines_shown < most)
            APPEND(all) = account->bad[--account->bad_count];
        if (account->fatal.fault)
            APPEND(all) = account->fatal;
    }
    if (all.count)
        qsort(all.items, all.count, sizeof *all.items, by_line);
    for (size_t i = 0; i < all.count; i++) {
        const BadLine *const bad = &all.items[i];
        const bool is_fatal = bad->fault == FAULT_OTHER_HEADER;
        char line[sizeof ":18446744073709551615"] = "";
        if (bad->line)
            snprintf(line, sizeof line, ":%" PRIu64, bad->line);
        if (is_fatal || pool->bad_lines_shown++ < most)
            (is_fatal           ? message_fatal
             : config->skip_bad ? message_note
                                : message_error)(
                "%s%s: %s%s%s", bad->file, line, fault_message(bad->fault), bad->size ? ": " : "",
                glyph_shown((Text){bad->excerpt, bad->size}).string);
    }
    release(all.items);
}

Limit pool_limit(WorkerPool *pool) {
    bool is_strained = is_short_of_memory(pool);
    for (size_t i = 0; i < pool->workers.count; i++) {
        const Tally *const tally = &pool->workers.items[i]->counter.tally;
        is_strained |= tally_limit(tally) != LIMIT_NONE;
        pool->most_workers = MIN(pool->most_workers, tally_most_copies(tally));
    }
    if (is_strained || pool->workers.count > pool->most_workers)
        pool_gather(pool, true);
    if (is_strained)
        pool->most_workers = 1;
    while (is_short_of_memory(pool) && tally_shrink(&pool_lead(pool)->counter.tally))
        continue;
    return is_short_of_memory(pool) ? LIMIT_MEMORY : tally_limit(&pool_lead(pool)->counter.tally);
}
