#include "cli/crew.h"

#include "base/clock.h"
#include "base/glyph.h"
#include "base/message.h"
#include "cli/signals.h"

#include <inttypes.h>

/* A thread has to learn the spellings and be merged, which takes this much input to repay. */
enum { BYTES_PER_WORKER = 1 << 20, STACK_SIZE = 1 << 20 };
enum { MANY_SPELLINGS = 256, LONGEST_HEAD_START = 4 << 20 };

/* Merging tallies briefly takes several times their room, so near the cap only one may work. */
static size_t room_for_each(const Crew *crew) {
    return crew->config->max_memory / (crew->workers.count > 1 ? 4 * crew->workers.count : 1);
}

static Worker *hire(Crew *crew) {
    Worker *const worker = allocate(1, sizeof *worker);
    worker->crew = crew;
    intake_init(&worker->intake, &crew->config->rules);
    APPEND(crew->workers) = worker;
    return worker;
}

static void dismiss_down_to(Crew *crew, size_t count) {
    while (crew->workers.count > count) {
        Worker *const worker = crew->workers.items[--crew->workers.count];
        repeats_free(&worker->repeats);
        intake_free(&worker->intake);
        free(worker);
    }
}

void crew_init(Crew *crew, const Config *config) {
    *crew = (Crew){.config = config, .most_workers = config->jobs};
    hire(crew);
}

void crew_free(Crew *crew) {
    dismiss_down_to(crew, 0);
    free(crew->workers.items);
    rows_free(&crew->truths.rows);
    buffer_free(&crew->truths.block.memory);
    layout_discard(crew->layout);
    layout_discard(crew->truth_input ? crew->truth_input->layout : NULL);
}

void crew_assign_truth(Crew *crew, Input *input) {
    crew->truth_input = input;
    crew->truths.name = input->name;
    rows_init(&crew->truths.rows, input->layout);
}

/* Files that read alike share what has been learnt of their lines. */
void crew_assign(Crew *crew, Input *input) {
    crew->input = input;
    if (crew->layout && layout_equal(crew->layout, input->layout)) {
        layout_discard(input->layout);
    } else {
        crew_gather(crew, true);
        repeats_free(&crew->workers.items[0]->repeats);
        layout_discard(crew->layout);
        crew->layout = input->layout;
        intake_set_layout(crew_lead(crew), crew->layout, crew->truth_input ? &crew->truths : NULL);
    }
    input->layout = crew->layout;
}

static bool goal_is_reached(const Crew *crew) {
    return crew->stopping || crew->input->feed.progress >= crew->goal.bytes ||
           (crew->goal.patience.wake >= 0 && signals_pending()) ||
           (isfinite(crew->goal.deadline) && clock_now() >= crew->goal.deadline);
}

static uint64_t records_to_go(const Worker *worker) {
    return worker->crew->goal.records - MIN(worker->crew->goal.records, worker->intake.records);
}

/* Counting whole lines as they repeat loses their order and their place. */
static Text absorb(Worker *worker, Text text) {
    const Crew *const crew = worker->crew;
    const Rules *const rules = &crew->config->rules;
    if (rules->journaled || rules->setup.examples || crew->truth_input ||
        records_to_go(worker) < text.size)
        return text;
    const Text rest = repeats_absorb(&worker->repeats, &worker->intake, text);
    if (crew->goal.records != UINT64_MAX)
        repeats_flush(&worker->repeats, &worker->intake);
    return rest;
}

static FeedOutcome take_block(Worker *worker, Feed *feed, Source *source, Patience patience) {
    const FeedOutcome outcome = feed_take(feed, patience, &source->block);
    if (outcome != FEED_READY)
        return outcome;
    source_rewind(source);
    if (source->block.overlong)
        intake_reject(&worker->intake, source->name, source->block.line, FAULT_LONG_RECORD,
                      text_of(""));
    rows_start(&source->rows, absorb(worker, source->block.text));
    return outcome;
}

static bool needs_attention(const Worker *worker) {
    const Crew *const crew = worker->crew;
    const Intake *const intake = &worker->intake;
    return (intake->complaint_count && crew->complaints_made < MOST_COMPLAINTS) ||
           tally_bytes(&intake->tally) + journal_bytes(&intake->journal) > room_for_each(crew);
}

/* Only a goal in records, which there is only one worker for, stops it inside a block. */
static void *work(void *context) {
    Worker *const worker = context;
    Crew *const crew = worker->crew;
    Intake *const intake = &worker->intake;
    Source *const source = &intake->source;
    worker->outcome = FEED_READY;
    for (bool fed = false;
         worker->outcome == FEED_READY && !intake_halted(intake) && records_to_go(worker);) {
        if (!rows_fill(&source->rows)) {
            if (fed && (goal_is_reached(crew) || needs_attention(worker)))
                break;
            worker->outcome = take_block(worker, &crew->input->feed, source, crew->goal.patience);
            fed = true;
        } else if (!rows_fill(&intake->truths->rows)) {
            worker->outcome =
                take_block(worker, &crew->truth_input->feed, intake->truths, crew->goal.patience);
        } else {
            intake_rows(intake, (size_t)MIN(records_to_go(worker), MOST_ROWS), 1);
        }
    }
    crew->stopping = true;
    return NULL;
}

/* With the lead's ids for the spellings so far, the cells later merge in the order of memory. */
static void hire_helper(Crew *crew) {
    Intake *const intake = &hire(crew)->intake;
    free(dictionary_map(&intake->tally.spellings, &crew_lead(crew)->tally.spellings));
    intake_set_layout(intake, crew->layout, NULL);
}

static size_t workers_wanted(const Crew *crew) {
    const Feed *const feed = &crew->input->feed;
    const uint64_t bytes = feed->is_file ? feed->size : feed->progress;
    return (size_t)MIN(MAX(bytes / BYTES_PER_WORKER, 1), crew->most_workers);
}

/* How much of a file the lead reads alone, to meet the spellings that the others will inherit. */
static uint64_t head_start(const Crew *crew) {
    const uint64_t share = MIN(crew->input->feed.size / 64, LONGEST_HEAD_START);
    return crew_lead(crew)->tally.spellings.texts.count > MANY_SPELLINGS ? share
                                                                         : MIN(share, READ_SIZE);
}

FeedOutcome crew_pump(Crew *crew, Goal goal) {
    const Feed *const feed = &crew->input->feed;
    if (feed->progress < head_start(crew) && crew->workers.count < workers_wanted(crew))
        goal.bytes = MIN(goal.bytes, head_start(crew));
    crew->working = goal.bytes == UINT64_MAX ? workers_wanted(crew) : 1;
    if (!feed->is_file && crew->working < crew->most_workers)
        goal.bytes = MIN(goal.bytes, (crew->working + 1) * BYTES_PER_WORKER);
    crew->goal = goal;
    crew->stopping = false;
    while (crew->workers.count < crew->working)
        hire_helper(crew);
    Worker **const workers = crew->workers.items;
    for (size_t i = 0; i < crew->working; i++) {
        workers[i]->intake.source.name = crew->input->name;
        workers[i]->intake.source.number = crew->input->number;
    }

    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, STACK_SIZE);
    size_t started = 1;
    while (started < crew->working &&
           !pthread_create(&workers[started]->thread, &attributes, work, workers[started]))
        started++;
    pthread_attr_destroy(&attributes);
    work(workers[0]);

    FeedOutcome outcome = workers[0]->outcome;
    for (size_t i = 1; i < started; i++) {
        pthread_join(workers[i]->thread, NULL);
        outcome = MAX(outcome, workers[i]->outcome);
    }
    return outcome;
}

uint64_t crew_count_rest(Crew *crew, bool of_truth) {
    Source *const source = of_truth ? &crew->truths : &crew_lead(crew)->source;
    Feed *const feed = &(of_truth ? crew->truth_input : crew->input)->feed;
    uint64_t count = 0;
    do {
        for (; rows_fill(&source->rows); rows_consume(&source->rows, source->rows.count))
            count += source->rows.count;
    } while (take_block(crew->workers.items[0], feed, source, (Patience){-1, INFINITY}) ==
             FEED_READY);
    return count;
}

void crew_gather(Crew *crew, bool forget) {
    Intake *const lead = crew_lead(crew);
    for (size_t i = 0; i < crew->workers.count; i++) {
        Intake *const intake = &crew->workers.items[i]->intake;
        repeats_flush(&crew->workers.items[i]->repeats, intake);
        if (intake != lead)
            intake_absorb(lead, intake);
    }
    if (forget)
        dismiss_down_to(crew, 1);
}

static int by_line(const void *a, const void *b) {
    const uint64_t x = ((const Complaint *)a)->line, y = ((const Complaint *)b)->line;
    return (x > y) - (x < y);
}

void crew_complain(Crew *crew) {
    const Config *const config = crew->config;
    const size_t most = config->rules.strict ? 1 : MOST_COMPLAINTS;
    LIST(Complaint) all = {0};
    for (size_t i = 0; i < crew->workers.count && crew->complaints_made < most; i++) {
        Intake *const intake = &crew->workers.items[i]->intake;
        while (intake->complaint_count)
            APPEND(all) = intake->complaints[--intake->complaint_count];
    }
    if (all.count)
        qsort(all.items, all.count, sizeof *all.items, by_line);
    for (size_t i = 0; i < all.count && crew->complaints_made < most; i++) {
        const Complaint *const complaint = &all.items[i];
        const Shown excerpt = shown((Text){complaint->excerpt, complaint->size});
        (config->skip_bad ? note : complain)("%s:%" PRIu64 ": %s%s%s", complaint->file,
                                             complaint->line, fault_message(complaint->fault),
                                             complaint->size ? ": " : "", excerpt.string);
        crew->complaints_made++;
    }
    free(all.items);
}

Limit crew_limit(Crew *crew, size_t other_bytes) {
    bool strained = false;
    for (size_t i = 0; i < crew->workers.count; i++) {
        const Intake *const intake = &crew->workers.items[i]->intake;
        strained |=
            intake->limit || tally_bytes(&intake->tally) + other_bytes > room_for_each(crew);
    }
    if (strained) {
        crew_gather(crew, true);
        crew->most_workers = 1;
    }
    const Intake *const lead = crew_lead(crew);
    const size_t bytes = tally_bytes(&lead->tally) + journal_bytes(&lead->journal) + other_bytes;
    return bytes > crew->config->max_memory ? LIMIT_MEMORY : tally_limit(&lead->tally);
}
