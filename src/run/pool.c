#include "run/pool.h"

#include "base/clock.h"
#include "base/glyph.h"
#include "base/message.h"
#include "run/signals.h"

#include <inttypes.h>

/* A thread has to learn the spellings and be merged, which takes this much input to repay. */
enum { BYTES_PER_WORKER = 1 << 20, STACK_SIZE = 1 << 20 };
enum { MANY_SPELLINGS = 256, LONGEST_HEAD_START = 4 << 20 };

/* Merging tallies briefly takes several times their room, so near the cap only one may work. */
static size_t room_for_each(const WorkerPool *pool) {
    return pool->config->max_memory / (pool->workers.count > 1 ? 4 * pool->workers.count : 1);
}

static Worker *hire(WorkerPool *pool) {
    Worker *const worker = allocate(1, sizeof *worker);
    worker->pool = pool;
    intake_init(&worker->intake, &pool->config->rules);
    APPEND(pool->workers) = worker;
    return worker;
}

static void dismiss_down_to(WorkerPool *pool, size_t count) {
    while (pool->workers.count > count) {
        Worker *const worker = pool->workers.items[--pool->workers.count];
        repeats_free(&worker->repeats);
        intake_free(&worker->intake);
        release(worker);
    }
}

void pool_init(WorkerPool *pool, const Config *config) {
    *pool = (WorkerPool){.config = config, .most_workers = config->jobs};
    hire(pool);
}

void pool_free(WorkerPool *pool) {
    dismiss_down_to(pool, 0);
    release(pool->workers.items);
    rows_free(&pool->truths.rows);
    buffer_free(&pool->truths.block.memory);
    layout_discard(pool->layout);
    layout_discard(pool->truth_input ? pool->truth_input->layout : NULL);
}

void pool_assign_truth(WorkerPool *pool, Input *input) {
    pool->truth_input = input;
    pool->truths.name = input->name;
    rows_init(&pool->truths.rows, input->layout);
}

/* Files that read alike share what has been learnt of their lines. */
void pool_assign(WorkerPool *pool, Input *input) {
    pool->input = input;
    if (pool->layout && layout_equal(pool->layout, input->layout)) {
        layout_discard(input->layout);
    } else {
        pool_gather(pool, true);
        repeats_free(&pool->workers.items[0]->repeats);
        layout_discard(pool->layout);
        pool->layout = input->layout;
        intake_set_layout(pool_lead(pool), pool->layout, pool->truth_input ? &pool->truths : NULL);
    }
    input->layout = pool->layout;
}

static bool goal_is_reached(const WorkerPool *pool) {
    return pool->stopping || pool->input->reader.progress >= pool->goal.bytes ||
           (pool->goal.patience.wake >= 0 && signals_pending()) ||
           (isfinite(pool->goal.deadline) && clock_now() >= pool->goal.deadline);
}

static uint64_t records_to_go(const Worker *worker) {
    return worker->pool->goal.records - MIN(worker->pool->goal.records, worker->intake.records);
}

/* Counting whole lines as they repeat loses their order and their place. */
static Text absorb(Worker *worker, Text text) {
    const WorkerPool *const pool = worker->pool;
    const Rules *const rules = &pool->config->rules;
    if (rules->journaled || rules->setup.examples || pool->truth_input ||
        records_to_go(worker) < text.size)
        return text;
    const Text rest = repeats_absorb(&worker->repeats, &worker->intake, text);
    if (pool->goal.records != UINT64_MAX)
        repeats_flush(&worker->repeats, &worker->intake);
    return rest;
}

static ReadOutcome take_block(Worker *worker, BlockReader *reader, Source *source,
                              Patience patience) {
    const ReadOutcome outcome = reader_take(reader, patience, &source->block);
    if (outcome != READ_READY)
        return outcome;
    source_rewind(source);
    if (source->block.overlong)
        intake_reject(&worker->intake, source->name, source->block.line, FAULT_LONG_RECORD,
                      text_of(""));
    rows_start(&source->rows, absorb(worker, source->block.text));
    return outcome;
}

static bool needs_attention(const Worker *worker) {
    const WorkerPool *const pool = worker->pool;
    const Intake *const intake = &worker->intake;
    return (intake->complaint_count && pool->complaints_made < MOST_COMPLAINTS) ||
           tally_bytes(&intake->tally) + journal_bytes(&intake->journal) > room_for_each(pool);
}

/* Only a goal in records, which there is only one worker for, stops it inside a block. */
static void *work(void *context) {
    Worker *const worker = context;
    WorkerPool *const pool = worker->pool;
    Intake *const intake = &worker->intake;
    Source *const source = &intake->source;
    worker->outcome = READ_READY;
    for (bool fed = false;
         worker->outcome == READ_READY && !intake_halted(intake) && records_to_go(worker);) {
        if (!rows_fill(&source->rows)) {
            if (fed && (goal_is_reached(pool) || needs_attention(worker)))
                break;
            worker->outcome = take_block(worker, &pool->input->reader, source, pool->goal.patience);
            fed = true;
        } else if (!rows_fill(&intake->truths->rows)) {
            worker->outcome =
                take_block(worker, &pool->truth_input->reader, intake->truths, pool->goal.patience);
        } else {
            intake_rows(intake, (size_t)MIN(records_to_go(worker), MOST_ROWS), 1);
        }
    }
    pool->stopping = true;
    return NULL;
}

/* With the lead's ids for the spellings so far, the cells later merge in the order of memory. */
static void hire_helper(WorkerPool *pool) {
    Intake *const intake = &hire(pool)->intake;
    release(dictionary_map(&intake->tally.vocabulary.labels,
                           &pool_lead(pool)->tally.vocabulary.labels));
    intake_set_layout(intake, pool->layout, NULL);
}

static size_t workers_wanted(const WorkerPool *pool) {
    const BlockReader *const reader = &pool->input->reader;
    const uint64_t bytes = reader->is_file ? reader->size : reader->progress;
    return (size_t)MIN(MAX(bytes / BYTES_PER_WORKER, 1), pool->most_workers);
}

/* How much of a file the lead reads alone, to meet the spellings that the others will inherit. */
static uint64_t head_start(const WorkerPool *pool) {
    const uint64_t share = MIN(pool->input->reader.size / 64, LONGEST_HEAD_START);
    return pool_lead(pool)->tally.vocabulary.labels.texts.count > MANY_SPELLINGS
               ? share
               : MIN(share, READ_SIZE);
}

ReadOutcome pool_pump(WorkerPool *pool, Goal goal) {
    const BlockReader *const reader = &pool->input->reader;
    if (reader->progress < head_start(pool) && pool->workers.count < workers_wanted(pool))
        goal.bytes = MIN(goal.bytes, head_start(pool));
    pool->working = goal.bytes == UINT64_MAX ? workers_wanted(pool) : 1;
    if (!reader->is_file && pool->working < pool->most_workers)
        goal.bytes = MIN(goal.bytes, (pool->working + 1) * BYTES_PER_WORKER);
    pool->goal = goal;
    pool->stopping = false;
    while (pool->workers.count < pool->working)
        hire_helper(pool);
    Worker **const workers = pool->workers.items;
    for (size_t i = 0; i < pool->working; i++) {
        workers[i]->intake.source.name = pool->input->name;
        workers[i]->intake.source.number = pool->input->number;
    }

    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, STACK_SIZE);
    size_t started = 1;
    while (started < pool->working &&
           !pthread_create(&workers[started]->thread, &attributes, work, workers[started]))
        started++;
    pthread_attr_destroy(&attributes);
    work(workers[0]);

    ReadOutcome outcome = workers[0]->outcome;
    for (size_t i = 1; i < started; i++) {
        pthread_join(workers[i]->thread, NULL);
        outcome = MAX(outcome, workers[i]->outcome);
    }
    return outcome;
}

uint64_t pool_count_rest(WorkerPool *pool, bool of_truth) {
    Source *const source = of_truth ? &pool->truths : &pool_lead(pool)->source;
    BlockReader *const reader = &(of_truth ? pool->truth_input : pool->input)->reader;
    uint64_t count = 0;
    do {
        for (; rows_fill(&source->rows); rows_consume(&source->rows, source->rows.count))
            count += source->rows.count;
    } while (take_block(pool->workers.items[0], reader, source, (Patience){-1, INFINITY}) ==
             READ_READY);
    return count;
}

void pool_gather(WorkerPool *pool, bool forget) {
    Intake *const lead = pool_lead(pool);
    for (size_t i = 0; i < pool->workers.count; i++) {
        Intake *const intake = &pool->workers.items[i]->intake;
        repeats_flush(&pool->workers.items[i]->repeats, intake);
        if (intake != lead)
            intake_absorb(lead, intake);
    }
    if (forget)
        dismiss_down_to(pool, 1);
}

static int by_line(const void *a, const void *b) {
    const uint64_t x = ((const Complaint *)a)->line, y = ((const Complaint *)b)->line;
    return (x > y) - (x < y);
}

void pool_complain(WorkerPool *pool) {
    const Config *const config = pool->config;
    const size_t most = config->rules.strict ? 1 : MOST_COMPLAINTS;
    LIST(Complaint) all = {0};
    for (size_t i = 0; i < pool->workers.count && pool->complaints_made < most; i++) {
        Intake *const intake = &pool->workers.items[i]->intake;
        while (intake->complaint_count)
            APPEND(all) = intake->complaints[--intake->complaint_count];
    }
    if (all.count)
        qsort(all.items, all.count, sizeof *all.items, by_line);
    for (size_t i = 0; i < all.count && pool->complaints_made < most; i++) {
        const Complaint *const complaint = &all.items[i];
        const Shown excerpt = glyph_shown((Text){complaint->excerpt, complaint->size});
        (config->skip_bad ? message_note : message_error)(
            "%s:%" PRIu64 ": %s%s%s", complaint->file, complaint->line,
            fault_message(complaint->fault), complaint->size ? ": " : "", excerpt.string);
        pool->complaints_made++;
    }
    release(all.items);
}

Limit pool_limit(WorkerPool *pool, size_t other_bytes) {
    bool strained = false;
    for (size_t i = 0; i < pool->workers.count; i++) {
        const Intake *const intake = &pool->workers.items[i]->intake;
        strained |=
            intake->limit || tally_bytes(&intake->tally) + other_bytes > room_for_each(pool);
    }
    if (strained) {
        pool_gather(pool, true);
        pool->most_workers = 1;
    }
    const Intake *const lead = pool_lead(pool);
    const size_t bytes = tally_bytes(&lead->tally) + journal_bytes(&lead->journal) + other_bytes;
    return bytes > pool->config->max_memory ? LIMIT_MEMORY : tally_limit(&lead->tally);
}
