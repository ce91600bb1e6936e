#include "run/against.h"

#include "base/clock.h"
#include "detect/ids.h"
#include "run/audit.h"
#include "run/counts_file.h"
#include "run/signals.h"
#include "run/truth.h"

enum { STRETCH_BYTES = 1 << 19, STACK_SIZE = 1 << 20 };

/* How long an idle pipe may keep a signal that ends the run waiting, in seconds. */
constexpr double PATIENCE = (double)0.1;

static Goal goal_of(uint64_t bytes) {
    return (Goal){{-1, clock_now() + PATIENCE}, INFINITY, UINT64_MAX, bytes};
}

static void attend(Against *against) {
    Pass *const pass = &against->pass;
    session_attend(&pass->session);
    if (signals_ending() && against->outcome != READ_ENDED) {
        session_cut_short(&pass->session, pass->input.name, "a signal ended the reading");
        pass->session.was_signalled = true;
    }
    pass->is_over = pass->session.limit || pass->session.was_signalled;
}

static void open_file(Against *against, size_t number) {
    Pass *const pass = &against->pass;
    pass_open(pass, against->file.path, replay_open(&against->file, SEAT_RIVAL));
    pass->input.model = against->config.inputs.items[number].bytes;
    against->number = number;
    against->is_open = true;
    against->has_ended = false;
}

/* Opens the truths too, and leaves the input settled unless the pass is over. */
static void settle(Against *against) {
    Pass *const pass = &against->pass;
    pass_begin_model(pass, against->truths, SEAT_RIVAL);
    while (!pass->input.schema && !pass->is_over) {
        against->outcome = pass_settle(pass, goal_of(UINT64_MAX), false);
        attend(against);
        if (!pass->input.schema && against->outcome == READ_ENDED)
            message_fatal("%s: %s; --against takes another model's predictions, or saved counts",
                          pass->input.name,
                          reader_failure(&pass->input.reader) ? reader_failure(&pass->input.reader)
                                                              : "has 0 records");
    }
    against->outcome = READ_READY;
    if (pass->input.schema)
        pass_choose_ids(pass);
}

static void *read_stretch(void *context) {
    Against *const against = context;
    Pass *const pass = &against->pass;
    const uint64_t bytes =
        against->meeting.is_unheard ? UINT64_MAX : pass->input.reader.progress + STRETCH_BYTES;
    against->outcome = pool_pump(&pass->session.pool, goal_of(bytes));
    return nullptr;
}

/* Returns whether a stretch was being read ahead. */
static bool catch_up(Against *against) {
    const bool was_ahead = against->is_ahead;
    if (was_ahead)
        pthread_join(against->thread, nullptr);
    against->is_ahead = false;
    return was_ahead;
}

static void read_ahead(Against *against) {
    if (against->config.jobs < 2 || !against->pass.input.reader.is_file)
        return;
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, STACK_SIZE);
    against->is_ahead = !pthread_create(&against->thread, &attributes, read_stretch, against);
    pthread_attr_destroy(&attributes);
}

static void read_on(Against *against) {
    Pass *const pass = &against->pass;
    if (!catch_up(against) && against->outcome != READ_ENDED && !pass->is_over)
        read_stretch(against);
    attend(against);
    if (against->outcome != READ_ENDED && !pass->is_over)
        return;
    pass_close(pass);
    pass_end_model(pass);
    against->is_open = false;
}

/* Judging by the last stretch, which is among them. */
static size_t expect_records(const Against *against) {
    const BlockReader *const reader = &against->pass.input.reader;
    const uint64_t left = against->is_open ? reader->size - MIN(reader->progress, reader->size) : 0;
    return (size_t)MIN(against->meeting.backlog.records * (1 + left / STRETCH_BYTES), SIZE_MAX);
}

static bool read_more(void *context) {
    Against *const against = context;
    if (against->has_ended)
        return false;
    if (against->is_open)
        read_on(against);
    meeting_receive(&against->meeting, &against->tally->vocabulary);
    against->meeting.expected = expect_records(against);
    against->has_ended = !against->is_open;
    if (against->is_open)
        read_ahead(against);
    return true;
}

static void read_rest(Against *against) {
    catch_up(against);
    against->meeting.is_unheard = true;
    if (against->is_open && against->pass.input.schema && !against->pass.is_assigned)
        pass_assign(&against->pass);
    while (against->is_open)
        read_on(against);
}

static void close_counts(Against *against) {
    Session *const session = &against->pass.session;
    against->had_trouble |= !session_close(session);
    tally_settle(against->tally);
    if (against->tally->word_among_scores)
        against->had_trouble |= !audit_scores(against->tally, &against->config);
}

static void load_counts(Against *against) {
    Input *const input = &against->pass.input;
    against->tally = &against->saved.tally;
    counts_read(&against->saved, &input->reader, input->name, &against->config);
    counts_vouch(against->tally, &against->config);
    against->had_trouble = !counts_check_last(&against->saved, &against->config, input->name);
    input_close(input);
    against->is_open = false;
}

/* The rival is read whole and makes no reports, whatever the schedule of our own input. */
static Config config_of_rival(const Config *ours) {
    Config config = *ours;
    config.state_file = config.output_file = (Text){};
    config.every = config.window = config.wait = (Span){};
    config.reset = config.watch = config.follows = false;
    config.schema.has_late_truths = config.worker.awaits_keys = false;
    if (ours->schema.has_late_truths && !ours->truth_file.size)
        config.schema.ids = (Texts){};
    config.worker.is_journaled = config.worker.doubts_torn_line = false;
    config.worker.stages.is_paced = false;
    config.worker.stages.is_rival = true;
    config.worker.setup.examples = 0;
    return config;
}

static bool may_pair(const Config *ours) {
    return !ours->merge && !ours->state_file.size && !span_is_set(ours->every) &&
           !span_is_set(ours->window) && !ours->schema.lacks_truth && !ours->follows &&
           !ours->schema.has_late_truths;
}

static void begin_pairing(Against *against, Config *ours) {
    Meeting *const meeting = &against->meeting;
    *meeting = (Meeting){.name = against->pass.input.name,
                         .folding = ours->schema.folding,
                         .read_more = read_more,
                         .context = against,
                         .table.limit = ours->max_memory - ours->max_memory / 4};
    against->is_pairing = ours->worker.setup.versus = true;
    ours->worker.setup.rival_has_tally = true;
    against->config.worker.stages.meeting = ours->worker.stages.meeting = meeting;
}

void against_open(Against *against, Config *ours, Replay *truths) {
    ours->worker.setup.has_rival = ours->rival_file.size || ours->worker.setup.versus;
    *against = (Against){config_of_rival(ours), {ours->rival_file.bytes}, truths};
    if (!ours->rival_file.size)
        return;
    const size_t models = config_has_models(ours) ? ours->inputs.count : 1;
    Pass *const pass = &against->pass;
    loader_init(&against->saved);
    pass_init(pass, &against->config);
    pass->names_its_inputs = true;
    against->tally = &pass_lead(pass)->counter.tally;
    if (models > 1)
        replay_keep(&against->file);
    open_file(against, 0);
    if (input_holds_counts(&pass->input)) {
        load_counts(against);
    } else {
        if (pass->input.opening.overlong)
            worker_reject(pass_lead(pass), pass->input.name, pass->input.opening.line);
        replay_keep(truths);
        if (may_pair(ours))
            begin_pairing(against, ours);
        for (size_t i = 0; !against->is_pairing && i < models && !pass->is_over; i++) {
            if (i)
                open_file(against, i);
            settle(against);
            read_rest(against);
        }
        if (!against->is_pairing)
            close_counts(against);
    }
    if (!against->is_pairing && against->config.schema.ids.count && !ours->truth_file.size)
        message_note("--id pairs nothing here: saved counts, -f ,PRED, --every, --window, --watch "
                     "and --state are compared unpaired");
    ours->settings.rival = against->tally;
    ours->settings.rival_name = text_of(pass->input.name);
}

void against_free(Against *against) {
    if (!against->tally)
        return;
    if (against->is_open)
        input_close(&against->pass.input);
    pass_free(&against->pass);
    loader_free(&against->saved);
    meeting_free(&against->meeting);
    replay_free(&against->file);
}

/* Through --truth, both must go by the same column of it, or both by position. */
static Obstacle choose_ids(Against *against, Pass *ours, bool is_first) {
    Schema *const our = ours->input.schema, *const their = against->pass.input.schema;
    if (our->is_table_of_counts || their->is_table_of_counts)
        return OBSTACLE_COUNTS;
    if (ours->truth.schema) {
        const Field a = *schema_field(ours->truth.schema, ROLE_ID),
                    b = *schema_field(against->pass.truth.schema, ROLE_ID);
        return a.used == b.used && a.index == b.index ? OBSTACLE_NONE : OBSTACLE_IDS;
    }
    const SchemaOptions *const options = &against->config.schema;
    Buffer why = {};
    const bool is_chosen = ids_choose(their, our, options, is_first, &why);
    if (is_first && !options->ids.count)
        ids_choose_named(their, our);
    if (!is_chosen && is_first)
        message_fatal("--against %s: %s", against->meeting.name, buffer_string(&why));
    buffer_free(&why);
    return is_chosen ? OBSTACLE_NONE : OBSTACLE_IDS;
}

void against_meet(Against *against, Pass *ours) {
    Pass *const pass = &against->pass;
    Meeting *const meeting = &against->meeting;
    if (!against->is_pairing || pass->is_over)
        return;
    catch_up(against);
    if (config_has_models(&against->config) && against->number != ours->input.number) {
        if (against->is_open) /* it was opened for an input with no records */
            input_close(&pass->input);
        open_file(against, ours->input.number);
    }
    const bool is_first = !pass->is_assigned;
    if (is_first)
        settle(against);
    const Obstacle obstacle = pass->is_over ? OBSTACLE_SIGNAL : choose_ids(against, ours, is_first);
    if (obstacle)
        meeting_give_up(meeting, obstacle);
    if (is_first && !meeting->is_over) {
        meeting->vocabulary = &pass_lead(ours)->counter.tally.vocabulary;
        meeting->is_by_id = schema_field(pass->input.schema, ROLE_ID)->used;
        meeting->is_unheard = false;
        against->traits |= meeting->is_by_id ? TRAIT_PAIRED_BY_ID : 0;
        pass_assign(pass);
        read_more(against); /* so that we give its spellings the ids that it does */
    }
    if (meeting->is_over)
        read_rest(against);
}

void against_end_model(Against *against, const Pass *ours) {
    if (!against->is_pairing || !against->pass.input.schema)
        return;
    if (ours->is_over)
        meeting_give_up(&against->meeting, ours->session.limit ? OBSTACLE_LENGTH : OBSTACLE_SIGNAL);
    meeting_finish(&against->meeting);
    read_rest(against);
}

void against_rest(Against *against) {
    if (!against->is_pairing)
        return;
    catch_up(against);
    if (against->meeting.is_over && against->pass.input.schema)
        read_rest(against);
    pool_gather(&against->pass.session.pool, false);
    tally_settle(against->tally);
}

unsigned against_finish(Against *against) {
    if (!against->is_pairing)
        return 0;
    if (!against->pass.input.schema && against->is_open) { /* we had no records to ask for it */
        meeting_give_up(&against->meeting, OBSTACLE_LENGTH);
        settle(against);
        read_rest(against);
    }
    close_counts(against);
    if (!against->meeting.obstacle)
        return against->traits;
    const bool may_be_no_ids = against->meeting.obstacle == OBSTACLE_IDS &&
                               !against->config.truth_file.size &&
                               !against->config.schema.ids.count;
    message_note("--against %s: the comparison is unpaired, since %s%s", against->meeting.name,
                 obstacle_message(against->meeting.obstacle),
                 may_be_no_ids
                     ? "; if the wrong field was taken for the id, give --id FIELD or --id @line"
                     : "");
    return TRAIT_UNPAIRED;
}
