#include "record/meeting.h"

#include "detect/tags.h"

#include "base/glyph.h"
#include "base/message.h"

/* In the table, with a short id. */
enum { BYTES_PER_RECORD = 48 };

typedef struct {
    Stage stage;
    Meeting *meeting;
    const Schema *schema;
    Joiner joiner;
    Id versus[MOST_ROWS];
    ListColumn versus_lists;
    Buffer shown[2]; /* in a last message */
} MeetingStage;

const char *obstacle_message(Obstacle obstacle) {
    static const char *const MESSAGES[] = {
        [OBSTACLE_NONE] = "nothing is in the way",
        [OBSTACLE_LENGTH] = "it has another number of records",
        [OBSTACLE_TRUTHS] = "its truths differ line by line, and no id is shared",
        [OBSTACLE_BREAKS] = "its sentences end in other places",
        [OBSTACLE_IDS] = "not every id has a record in both",
        [OBSTACLE_REPEAT] = "an id comes twice",
        [OBSTACLE_FATES] = "other lines are bad or left out",
        [OBSTACLE_FIELDS] = "its records have other fields",
        [OBSTACLE_GROUPS] = "a record is in another group",
        [OBSTACLE_WEIGHTS] = "a record has another weight",
        [OBSTACLE_COUNTS] = "a table of counts has no records to pair",
        [OBSTACLE_MEMORY] = "its ids are in another order, and need more than --max-memory",
        [OBSTACLE_SIGNAL] = "a signal cut the records short",
    };
    return MESSAGES[obstacle];
}

static void drop_records(Meeting *meeting) {
    backlog_free(&meeting->backlog);
    waiting_free(&meeting->table);
    meeting->is_tabled = false;
    meeting->waiting = 0;
}

void meeting_free(Meeting *meeting) {
    drop_records(meeting);
    backlog_free(&meeting->incoming);
    translation_free(&meeting->labels);
    translation_free(&meeting->groups);
}

void meeting_receive(Meeting *meeting, const Vocabulary *theirs) {
    assert(backlog_is_empty(&meeting->backlog));
    const Backlog spent = meeting->backlog;
    meeting->backlog = meeting->incoming;
    meeting->incoming = spent;
    backlog_clear(&meeting->incoming);
    meeting->labels.dictionary = &meeting->vocabulary->labels;
    meeting->groups.dictionary = &meeting->vocabulary->groups;
    meeting->labels.folding = meeting->groups.folding = meeting->folding;
    translation_learn(&meeting->labels, &theirs->labels, true);
    translation_learn(&meeting->groups, &theirs->groups, false);
}

static void hinder(Meeting *meeting, Obstacle obstacle) {
    meeting->obstacle = meeting->obstacle ? meeting->obstacle : obstacle;
}

void meeting_give_up(Meeting *meeting, Obstacle obstacle) {
    hinder(meeting, obstacle);
    meeting->is_over = true;
}

static bool has_more(Meeting *meeting) {
    while (backlog_is_empty(&meeting->backlog))
        if (!meeting->read_more(meeting->context))
            return false;
    return true;
}

void meeting_finish(Meeting *meeting) {
    if (!meeting->is_over && (meeting->waiting || has_more(meeting)))
        meeting_give_up(meeting, meeting->is_by_id ? OBSTACLE_IDS : OBSTACLE_LENGTH);
    if (!meeting->is_over && meeting->breaks.digest != meeting->rival_breaks.digest)
        meeting_give_up(meeting, OBSTACLE_BREAKS);
    meeting->breaks = (Breaks){};
    if (!meeting->is_over) /* so the rival's side is at rest */
        meeting->rival_breaks = (Breaks){};
    drop_records(meeting);
}

/* By position, a line that is no record still holds its place. */
static bool takes_part(const Meeting *meeting, const Batch *batch) {
    return batch->count &&
           (meeting->is_by_id ? batch->fate == FATE_RECORD : fate_has_partner(batch->fate));
}

static unsigned shape_of(const Batch *batch, bool has_score) {
    return (batch->ids[IDS_PRED] ? SHAPE_LABEL : 0U) | (has_score ? SHAPE_SCORE : 0U) |
           (batch->ids[IDS_GROUP] ? SHAPE_GROUP : 0U) | (batch->weights ? SHAPE_WEIGHT : 0U) |
           (batch->lists[IDS_TRUTH].starts ? SHAPE_LISTS : 0U);
}

static unsigned shape_read(const MeetingStage *self, const Batch *batch) {
    const Task *const task = &TASKS[self->schema->task];
    return shape_of(batch, batch->scores && !task->has_confidence && !task->scores_each_class);
}

static void tell(Stage *stage, Batch batch) {
    MeetingStage *const self = (MeetingStage *)stage;
    Meeting *const meeting = self->meeting;
    if (tags_come_singly(self->schema) && !meeting->is_unheard)
        breaks_note(&meeting->rival_breaks, &batch);
    if (meeting->is_unheard) {
        stage->needs = 0;
    } else if (takes_part(meeting, &batch)) {
        const Text *const ids =
            meeting->is_by_id ? joiner_read_ids(&self->joiner, &batch) : nullptr;
        backlog_add(&meeting->incoming, &batch, shape_read(self, &batch), ids);
    }
    stage_pass(stage->next, batch);
}

/* `texts` spell the ids. */
static const char *show_truth(Buffer *out, const Texts *texts, const Batch *batch, size_t line) {
    const Lists lists = batch->lists[IDS_TRUTH];
    const Id *const ids = lists.starts ? lists_at(lists, line) : &batch->ids[IDS_TRUTH][line];
    for (size_t i = 0; i < (lists.starts ? lists_length(lists, line) : 1); i++)
        buffer_printf(out, "%s%s", i ? ", " : "", glyph_shown(texts->items[ids[i]]).string);
    return buffer_string(out);
}

static void check_truths(MeetingStage *self, const Batch *ours, const Batch *theirs) {
    Meeting *const meeting = self->meeting;
    Translation *const labels = &meeting->labels;
    if (!ours->ids[IDS_TRUTH] != !theirs->ids[IDS_TRUTH])
        return; /* which is a difference in the fields */
    const size_t line =
        ours->ids[IDS_TRUTH]
            ? translation_compare(labels, ours->ids[IDS_TRUTH], theirs->ids[IDS_TRUTH], ours->count)
            : translation_compare_lists(labels, ours->lists[IDS_TRUTH], theirs->lists[IDS_TRUTH],
                                        ours->count, TASKS[self->schema->task].cases == CASE_SET);
    if (line == ours->count)
        return;
    if (meeting->is_by_id)
        message_fatal("--against %s: the id \"%s\" has the truth \"%s\" there, but \"%s\" in the "
                      "predictions; correct one, or if these are other records, give --id @line",
                      meeting->name, glyph_shown(joiner_read_ids(&self->joiner, ours)[line]).string,
                      show_truth(&self->shown[0], &labels->texts, theirs, line),
                      show_truth(&self->shown[1], &labels->dictionary->texts, ours, line));
    meeting_give_up(meeting, OBSTACLE_TRUTHS);
}

/* Labels that turn into scores midway would leave the earlier records without their partners. */
static void check_fields(MeetingStage *self, const Batch *ours, const Batch *theirs) {
    Meeting *const meeting = self->meeting;
    const unsigned shape = shape_read(self, ours);
    if (shape != shape_of(theirs, theirs->scores) || (meeting->shape && shape != meeting->shape)) {
        hinder(meeting, OBSTACLE_FIELDS);
        return;
    }
    meeting->shape = shape;
    if (shape & SHAPE_GROUP &&
        translation_compare(&meeting->groups, ours->ids[IDS_GROUP], theirs->ids[IDS_GROUP],
                            ours->count) < ours->count)
        hinder(meeting, OBSTACLE_GROUPS);
    for (size_t i = 0; shape & SHAPE_WEIGHT && i < ours->count; i++)
        if (ours->weights[i] != theirs->weights[i])
            hinder(meeting, OBSTACLE_WEIGHTS);
}

/* Passes on lines of ours that stand beside as many of the rival. */
static void meet(MeetingStage *self, Batch ours, const Batch *theirs) {
    Meeting *const meeting = self->meeting;
    if (ours.fate != theirs->fate) {
        hinder(meeting, OBSTACLE_FATES);
    } else if (ours.fate == FATE_RECORD) {
        check_truths(self, &ours, theirs);
        check_fields(self, &ours, theirs);
    }
    meeting->is_over |= meeting->obstacle && !meeting->is_by_id;
    if (!meeting->obstacle && ours.fate == FATE_RECORD) {
        ours.ids[IDS_VERSUS] =
            translation_apply(&meeting->labels, theirs->ids[IDS_PRED], ours.count, self->versus);
        ours.lists[IDS_VERSUS] = translation_apply_to_lists(
            &meeting->labels, theirs->lists[IDS_PRED], &ours, &self->versus_lists);
        ours.rival_scores = theirs->scores;
    }
    stage_pass(self->stage.next, ours);
}

static Obstacle add_to_table(Meeting *meeting, const Batch *batch, WaitingIds *ids) {
    WaitingTable *const table = &meeting->table;
    if (!waiting_reserve(table, batch->count, meeting->waiting))
        return OBSTACLE_MEMORY;
    ids->count = batch->count;
    for (size_t line = 0; line < batch->count; line++)
        ids->texts[line] = backlog_id(&meeting->backlog, batch, line);
    waiting_hash(table, ids);
    const uint8_t kind = partial_kind(batch), listed = partial_lists(batch);
    const size_t usual_size = partial_size(batch, 0);
    meeting->listed = listed;
    for (size_t line = 0; line < batch->count; line++) {
        if (!ids->texts[line].size)
            return OBSTACLE_IDS;
        if (waiting_find(table, ids, line))
            return OBSTACLE_REPEAT;
        const size_t size = listed ? partial_size(batch, line) : usual_size;
        WaitingEntry *const entry = waiting_add(table, ids->texts[line], ids->hashes[line], size);
        if (!entry)
            return OBSTACLE_MEMORY;
        entry->kind = kind;
        partial_pack(batch, line, entry->bytes);
        meeting->waiting++;
    }
    return OBSTACLE_NONE;
}

static void table_the_rest(Meeting *meeting) {
    WaitingIds ids;
    meeting->is_tabled = true;
    /* Spares the index its growing. If there is no room for that, the first record finds out. */
    waiting_reserve(&meeting->table,
                    MIN(meeting->expected, meeting->table.limit / BYTES_PER_RECORD), 0);
    while (!meeting->is_over && has_more(meeting)) {
        const Batch batch = backlog_peek(&meeting->backlog, BATCH_ROWS);
        const Obstacle obstacle = add_to_table(meeting, &batch, &ids);
        backlog_consume(&meeting->backlog, batch.count);
        if (obstacle)
            meeting_give_up(meeting, obstacle);
    }
}

static size_t count_in_step(MeetingStage *self, const Batch *ours, const Batch *theirs) {
    const Backlog *const backlog = &self->meeting->backlog;
    if (ours->source &&
        backlog_count_spelt_alike(backlog, theirs, rows_column(&ours->source->rows, ROLE_ID),
                                  ours->row) == ours->count)
        return ours->count;
    return backlog_count_in_step(backlog, theirs, joiner_read_ids(&self->joiner, ours));
}

/* This and the next pass on some leading lines, and return how many. */
static size_t meet_in_step(MeetingStage *self, const Batch *batch) {
    Meeting *const meeting = self->meeting;
    if (!has_more(meeting)) {
        meeting_give_up(meeting, meeting->is_by_id ? OBSTACLE_IDS : OBSTACLE_LENGTH);
        return 0;
    }
    const Batch theirs = backlog_peek(&meeting->backlog, MIN(batch->count, MOST_ROWS));
    Batch ours = batch_slice(*batch, 0, theirs.count);
    if (meeting->is_by_id)
        ours.count = count_in_step(self, &ours, &theirs);
    if (!ours.count) {
        table_the_rest(meeting);
        return 0;
    }
    meet(self, ours, &theirs);
    backlog_consume(&meeting->backlog, ours.count);
    return ours.count;
}

static size_t meet_in_table(MeetingStage *self, const Batch *batch) {
    Meeting *const meeting = self->meeting;
    Joiner *const joiner = &self->joiner;
    joiner->assembly.listed = meeting->listed;
    joiner_read_ids(joiner, batch);
    uint8_t kinds[MOST_ROWS]; /* 0 for none, since a record has a truth */
    waiting_hash(&meeting->table, &joiner->ids);
    for (size_t line = 0; line < batch->count; line++) {
        WaitingEntry *const entry = waiting_find(&meeting->table, &joiner->ids, line);
        kinds[line] = entry ? entry->kind : 0;
        if (!entry) {
            hinder(meeting, OBSTACLE_IDS);
            assembly_set(&joiner->assembly, line, (Partial){meeting->listed, nullptr});
        } else if (!waiting_take(entry)) {
            meeting_give_up(meeting, OBSTACLE_REPEAT);
            return 0;
        } else {
            assembly_set(&joiner->assembly, line, (Partial){entry->kind, entry->bytes});
            meeting->waiting--;
        }
    }
    for (size_t first = 0, end = 0; first < batch->count; first = end) {
        while (end < batch->count && kinds[end] == kinds[first])
            end++;
        const Batch ours = batch_slice(*batch, first, end - first);
        const Batch theirs = batch_slice(
            assembly_batch(&joiner->assembly, kinds[first], batch->count), first, end - first);
        if (kinds[first])
            meet(self, ours, &theirs);
        else
            stage_pass(self->stage.next, ours);
    }
    return batch->count;
}

static void take(Stage *stage, Batch batch) {
    MeetingStage *const self = (MeetingStage *)stage;
    Meeting *const meeting = self->meeting;
    const size_t count = batch.count;
    if (!meeting->is_over && tags_come_singly(self->schema))
        breaks_note(&meeting->breaks, &batch);
    while (!meeting->is_over && takes_part(meeting, &batch)) {
        const size_t met = (meeting->is_tabled ? meet_in_table : meet_in_step)(self, &batch);
        batch = batch_slice(batch, met, batch.count - met);
    }
    if (meeting->is_over && stage->needs) {
        stage->needs = 0;
        drop_records(meeting);
    }
    if (batch.count || !count)
        stage_pass(stage->next, batch);
}

static void close_stage(Stage *stage) {
    MeetingStage *const self = (MeetingStage *)stage;
    joiner_free(&self->joiner);
    list_column_free(&self->versus_lists);
}

Stage *meeting_open(const StageContext *context) {
    Meeting *const meeting = context->options->meeting;
    const bool is_rival = context->options->is_rival;
    if (!meeting || (is_rival ? meeting->is_unheard : meeting->is_over))
        return nullptr;
    MeetingStage *const self = allocate(1, sizeof *self);
    self->stage = (Stage){is_rival ? tell : take, close_stage, NEEDS_LINES | NEEDS_ORDER};
    self->meeting = meeting;
    self->schema = context->schema;
    self->joiner.assembly.score_count = 1;
    return &self->stage;
}
