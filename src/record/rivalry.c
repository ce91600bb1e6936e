#include "record/rivalry.h"

#include "base/glyph.h"
#include "base/message.h"

typedef struct {
    Stage stage;
    Rivalry *rivalry;
    const Schema *schema;
    Joiner joiner;
    Id versus[MOST_ROWS];
} RivalryStage;

const char *obstacle_message(Obstacle obstacle) {
    static const char *const MESSAGES[] = {
        [OBSTACLE_NONE] = "nothing is in the way",
        [OBSTACLE_LENGTH] = "it has another number of records",
        [OBSTACLE_TRUTHS] = "its truths differ line by line, and no id is shared",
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

static void drop_records(Rivalry *rivalry) {
    backlog_free(&rivalry->backlog);
    waiting_free(&rivalry->table);
    rivalry->is_tabled = false;
    rivalry->waiting = 0;
}

void rivalry_free(Rivalry *rivalry) {
    drop_records(rivalry);
    backlog_free(&rivalry->incoming);
    release(rivalry->labels.texts.items);
    release(rivalry->labels.ours.items);
    release(rivalry->groups.texts.items);
    release(rivalry->groups.ours.items);
}

/* `ours` is NULL to take none of the spellings on. */
static void learn(Translation *translation, const Dictionary *theirs, Dictionary *ours) {
    for (size_t id = translation->texts.count; id < theirs->texts.count; id++) {
        const Text text = APPEND(translation->texts) = theirs->texts.items[id];
        APPEND(translation->ours) = ours ? dictionary_intern(ours, text) : NO_ID;
    }
}

void rivalry_receive(Rivalry *rivalry, const Vocabulary *theirs) {
    assert(backlog_is_empty(&rivalry->backlog));
    const Backlog spent = rivalry->backlog;
    rivalry->backlog = rivalry->incoming;
    rivalry->incoming = spent;
    backlog_clear(&rivalry->incoming);
    learn(&rivalry->labels, &theirs->labels, &rivalry->vocabulary->labels);
    learn(&rivalry->groups, &theirs->groups, NULL);
}

static void hinder(Rivalry *rivalry, Obstacle obstacle) {
    rivalry->obstacle = rivalry->obstacle ? rivalry->obstacle : obstacle;
}

void rivalry_give_up(Rivalry *rivalry, Obstacle obstacle) {
    hinder(rivalry, obstacle);
    rivalry->is_over = true;
}

static bool has_more(Rivalry *rivalry) {
    while (backlog_is_empty(&rivalry->backlog))
        if (!rivalry->read_more(rivalry->context))
            return false;
    return true;
}

void rivalry_finish(Rivalry *rivalry) {
    if (!rivalry->is_over && (rivalry->waiting || has_more(rivalry)))
        rivalry_give_up(rivalry, rivalry->is_by_id ? OBSTACLE_IDS : OBSTACLE_LENGTH);
    drop_records(rivalry);
}

/* By position, a line that is no record still holds its place. */
static bool takes_part(const Rivalry *rivalry, const Batch *batch) {
    return batch->count &&
           (rivalry->is_by_id ? batch->fate == FATE_RECORD : fate_has_partner(batch->fate));
}

static unsigned shape_of(const Batch *batch, bool has_score) {
    return (batch->ids[IDS_PRED] ? SHAPE_LABEL : 0U) | (has_score ? SHAPE_SCORE : 0U) |
           (batch->ids[IDS_GROUP] ? SHAPE_GROUP : 0U) | (batch->weights ? SHAPE_WEIGHT : 0U);
}

static unsigned shape_read(const RivalryStage *self, const Batch *batch) {
    return shape_of(batch, batch->scores && !TASKS[self->schema->task].has_confidence);
}

static void tell(Stage *stage, Batch batch) {
    RivalryStage *const self = (RivalryStage *)stage;
    Rivalry *const rivalry = self->rivalry;
    if (rivalry->is_unheard) {
        stage->needs = 0;
    } else if (takes_part(rivalry, &batch)) {
        const Text *const ids = rivalry->is_by_id ? joiner_read_ids(&self->joiner, &batch) : NULL;
        backlog_add(&rivalry->incoming, &batch, shape_read(self, &batch), ids);
    }
    stage_pass(stage->next, batch);
}

/* The first line in which they are different labels, or `count`. */
static size_t first_difference(Translation *translation, const Dictionary *dictionary,
                               Folding folding, const Id *ours, const Id *theirs, size_t count) {
    Id *const known = translation->ours.items;
    Id differs = 0;
    for (size_t i = 0; i < count; i++)
        differs |= known[theirs[i]] ^ ours[i];
    for (size_t i = 0; differs && i < count; i++) {
        if (known[theirs[i]] == ours[i])
            continue;
        if (!label_same(translation->texts.items[theirs[i]], dictionary->texts.items[ours[i]],
                        folding))
            return i;
        known[theirs[i]] = known[theirs[i]] == NO_ID ? ours[i] : known[theirs[i]];
    }
    return count;
}

static void check_truths(Rivalry *rivalry, const Batch *ours, const Batch *theirs,
                         const Text *ids) {
    const Dictionary *const labels = &rivalry->vocabulary->labels;
    const Id *const our = ours->ids[IDS_TRUTH], *const their = theirs->ids[IDS_TRUTH];
    const size_t line =
        first_difference(&rivalry->labels, labels, rivalry->folding, our, their, ours->count);
    if (line == ours->count)
        return;
    if (ids)
        message_fatal("--against %s: the id \"%s\" has the truth \"%s\" there, but \"%s\" in the "
                      "predictions; correct one, or if these are other records, give --id @line",
                      rivalry->name, glyph_shown(ids[line]).string,
                      glyph_shown(rivalry->labels.texts.items[their[line]]).string,
                      glyph_shown(labels->texts.items[our[line]]).string);
    rivalry_give_up(rivalry, OBSTACLE_TRUTHS);
}

/* Labels that turn into scores midway would leave the earlier records without their partners. */
static void check_fields(RivalryStage *self, const Batch *ours, const Batch *theirs) {
    Rivalry *const rivalry = self->rivalry;
    const unsigned shape = shape_read(self, ours);
    if (shape != shape_of(theirs, theirs->scores) || (rivalry->shape && shape != rivalry->shape)) {
        hinder(rivalry, OBSTACLE_FIELDS);
        return;
    }
    rivalry->shape = shape;
    if (shape & SHAPE_GROUP &&
        first_difference(&rivalry->groups, &rivalry->vocabulary->groups, rivalry->folding,
                         ours->ids[IDS_GROUP], theirs->ids[IDS_GROUP], ours->count) < ours->count)
        hinder(rivalry, OBSTACLE_GROUPS);
    for (size_t i = 0; shape & SHAPE_WEIGHT && i < ours->count; i++)
        if (ours->weights[i] != theirs->weights[i])
            hinder(rivalry, OBSTACLE_WEIGHTS);
}

/* Passes on lines of ours that stand beside as many of the rival. */
static void meet(RivalryStage *self, Batch ours, const Batch *theirs, const Text *ids) {
    Rivalry *const rivalry = self->rivalry;
    if (ours.fate != theirs->fate) {
        hinder(rivalry, OBSTACLE_FATES);
    } else if (ours.fate == FATE_RECORD) {
        check_truths(rivalry, &ours, theirs, ids);
        check_fields(self, &ours, theirs);
    }
    rivalry->is_over |= rivalry->obstacle && !ids;
    if (!rivalry->obstacle && ours.fate == FATE_RECORD) {
        const Id *const preds = theirs->ids[IDS_PRED], *const known = rivalry->labels.ours.items;
        for (size_t i = 0; preds && i < ours.count; i++)
            self->versus[i] = known[preds[i]];
        ours.ids[IDS_VERSUS] = preds ? self->versus : NULL;
        ours.rival_scores = theirs->scores;
    }
    stage_pass(self->stage.next, ours);
}

static Obstacle add_to_table(Rivalry *rivalry, const Batch *batch, WaitingIds *ids) {
    WaitingTable *const table = &rivalry->table;
    if (!waiting_reserve(table, batch->count, rivalry->waiting))
        return OBSTACLE_MEMORY;
    ids->count = batch->count;
    for (size_t line = 0; line < batch->count; line++)
        ids->texts[line] = backlog_id(&rivalry->backlog, batch, line);
    waiting_hash(table, ids);
    const size_t size = partial_size(batch);
    const uint8_t kind = partial_kind(batch);
    for (size_t line = 0; line < batch->count; line++) {
        if (!ids->texts[line].size)
            return OBSTACLE_IDS;
        if (waiting_find(table, ids, line))
            return OBSTACLE_REPEAT;
        WaitingEntry *const entry = waiting_add(table, ids->texts[line], ids->hashes[line], size);
        if (!entry)
            return OBSTACLE_MEMORY;
        entry->kind = kind;
        partial_pack(batch, line, entry->bytes);
        rivalry->waiting++;
    }
    return OBSTACLE_NONE;
}

static void table_the_rest(Rivalry *rivalry) {
    WaitingIds ids;
    rivalry->is_tabled = true;
    while (!rivalry->is_over && has_more(rivalry)) {
        const Batch batch = backlog_peek(&rivalry->backlog, BATCH_ROWS);
        const Obstacle obstacle = add_to_table(rivalry, &batch, &ids);
        backlog_consume(&rivalry->backlog, batch.count);
        if (obstacle)
            rivalry_give_up(rivalry, obstacle);
    }
}

/* This and the next pass on some leading lines, and return how many. */
static size_t meet_in_step(RivalryStage *self, const Batch *batch) {
    Rivalry *const rivalry = self->rivalry;
    if (!has_more(rivalry)) {
        rivalry_give_up(rivalry, rivalry->is_by_id ? OBSTACLE_IDS : OBSTACLE_LENGTH);
        return 0;
    }
    const Batch theirs = backlog_peek(&rivalry->backlog, MIN(batch->count, MOST_ROWS));
    Batch ours = batch_slice(*batch, 0, theirs.count);
    const Text *const ids = rivalry->is_by_id ? joiner_read_ids(&self->joiner, &ours) : NULL;
    for (size_t i = 0; ids && i < ours.count; i++)
        if (!ids[i].size || !waiting_ids_equal(ids[i], backlog_id(&rivalry->backlog, &theirs, i)))
            ours.count = i;
    if (!ours.count) {
        table_the_rest(rivalry);
        return 0;
    }
    meet(self, ours, &theirs, ids);
    backlog_consume(&rivalry->backlog, ours.count);
    return ours.count;
}

static size_t meet_in_table(RivalryStage *self, const Batch *batch) {
    Rivalry *const rivalry = self->rivalry;
    Joiner *const joiner = &self->joiner;
    const Text *const ids = joiner_read_ids(joiner, batch);
    uint8_t kinds[MOST_ROWS]; /* 0 for none, since a record has a truth */
    waiting_hash(&rivalry->table, &joiner->ids);
    for (size_t line = 0; line < batch->count; line++) {
        WaitingEntry *const entry = waiting_find(&rivalry->table, &joiner->ids, line);
        kinds[line] = entry ? entry->kind : 0;
        if (!entry) {
            hinder(rivalry, OBSTACLE_IDS);
        } else if (!waiting_take(entry)) {
            rivalry_give_up(rivalry, OBSTACLE_REPEAT);
            return 0;
        } else {
            assembly_set(&joiner->assembly, line, (Partial){entry->kind, entry->bytes});
            rivalry->waiting--;
        }
    }
    for (size_t first = 0, end = 0; first < batch->count; first = end) {
        while (end < batch->count && kinds[end] == kinds[first])
            end++;
        const Batch ours = batch_slice(*batch, first, end - first);
        const Batch theirs = batch_slice(
            assembly_batch(&joiner->assembly, kinds[first], batch->count), first, end - first);
        if (kinds[first])
            meet(self, ours, &theirs, ids + first);
        else
            stage_pass(self->stage.next, ours);
    }
    return batch->count;
}

static void take(Stage *stage, Batch batch) {
    RivalryStage *const self = (RivalryStage *)stage;
    Rivalry *const rivalry = self->rivalry;
    while (!rivalry->is_over && takes_part(rivalry, &batch)) {
        const size_t met = (rivalry->is_tabled ? meet_in_table : meet_in_step)(self, &batch);
        batch = batch_slice(batch, met, batch.count - met);
    }
    if (rivalry->is_over && stage->needs) {
        stage->needs = 0;
        drop_records(rivalry);
    }
    if (batch.count)
        stage_pass(stage->next, batch);
}

static void close_stage(Stage *stage) {
    joiner_free(&((RivalryStage *)stage)->joiner);
}

Stage *rivalry_open(const StageContext *context) {
    Rivalry *const rivalry = context->options->rivalry;
    const bool is_rival = context->options->is_rival;
    if (!rivalry || (is_rival ? rivalry->is_unheard : rivalry->is_over))
        return NULL;
    RivalryStage *const self = allocate(1, sizeof *self);
    self->stage = (Stage){is_rival ? tell : take, close_stage, NEEDS_LINES | NEEDS_ORDER};
    self->rivalry = rivalry;
    self->schema = context->schema;
    self->joiner.assembly.score_count = 1;
    return &self->stage;
}
