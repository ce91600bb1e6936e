#include "record/late.h"

#include "base/clock.h"
#include "base/message.h"
#include "record/halves.h"

/* A word of facts has, from the bottom: the time, and a byte each for `listed` and `lacked`. */
enum { TIME_BITS = 47, FEWEST_TO_DROP = 1 << 12, MOST_STALE_SPELLINGS = 1 << 9 };

typedef struct {
    Stage stage;
    const StageContext *context;
    Late *late;
    Joiner joiner;
    Buffer scratch, reordered;
    Id *places; /* of the schema's classes among the waiting ones; null before a batch */
} LateStage;

void late_free(Late *late) {
    waiting_free(&late->table);
    dictionary_free(&late->classes);
    release(late->pending.items);
}

static Half half_of(const WaitingEntry *entry) {
    const uint64_t word = load_word(entry->bytes);
    const HalfFacts facts = {word % (UINT64_C(1) << TIME_BITS), (Side)(word >> TIME_BITS & 1),
                             (uint8_t)(word >> 48), (uint8_t)(word >> 56)};
    return (Half){facts,
                  {entry->kind, entry->bytes + sizeof word},
                  (size_t)entry->value_words * WAITING_WORD - sizeof word,
                  waiting_id(entry)};
}

static bool is_unwanted(const Half *half) {
    return (half->partial.kind & PARTIAL_FATE) == FATE_UNWANTED;
}

/* `change` is 1, or wraps round to take one away. */
static void count_half(Late *late, const Half *half, size_t change) {
    *(is_unwanted(half) ? &late->unwanted : &late->waiting[half->facts.side]) += change;
    if (is_unwanted(half) || half->facts.side == SIDE_TRUTH)
        return;
    const Id group = partial_group(half->partial, half->facts.listed);
    while (late->pending.count <= group)
        APPEND(late->pending) = 0;
    late->pending.items[group] += change;
}

bool late_next(const Late *late, WaitingWalk *walk, Half *half) {
    const WaitingEntry *const entry = waiting_next(&late->table, walk);
    if (entry)
        *half = half_of(entry);
    return entry;
}

/* `spent` is the entry that had the id before, or null. */
static bool add(Late *late, const Half *half, uint64_t hash, const WaitingEntry *spent) {
    const HalfFacts facts = half->facts;
    const uint64_t word = facts.came_at % (UINT64_C(1) << TIME_BITS) |
                          (uint64_t)facts.side << TIME_BITS | (uint64_t)facts.listed << 48 |
                          (uint64_t)facts.lacked << 56;
    WaitingEntry *const entry = waiting_add(&late->table, half->id, hash, sizeof word + half->size);
    if (!entry)
        return false;
    if (spent)
        waiting_supersede(&late->table, hash, spent, entry);
    entry->kind = half->partial.kind;
    memcpy(entry->bytes, &word, sizeof word);
    memcpy(entry->bytes + sizeof word, half->partial.bytes, half->size);
    count_half(late, half, 1);
    return true;
}

static Half take_entry(Late *late, WaitingEntry *entry) {
    const Half half = half_of(entry);
    waiting_take(entry);
    count_half(late, &half, SIZE_MAX);
    return half;
}

/* Taken entries are dropped before they come to a fifth of all. */
static bool reserve_room(Late *late, size_t more, size_t most_taken) {
    WaitingTable *const table = &late->table;
    if (table->count - late_count(late) <= most_taken && waiting_has_room(table, more))
        return true;
    late->oldest = (WaitingWalk){};
    return waiting_renew(table, more);
}

bool late_restore(Late *late, const Half *half) {
    if (!reserve_room(late, 1, SIZE_MAX))
        return false;
    const uint64_t hash = waiting_hash_of(half->id);
    return !waiting_look_up(&late->table, half->id, hash) && add(late, half, hash, nullptr);
}

static size_t count_spellings(const Vocabulary *vocabulary) {
    return vocabulary->labels.texts.count + vocabulary->groups.texts.count;
}

bool late_translate(Late *late, const Vocabulary *from, Vocabulary *to) {
    if (late_count(late) && count_spellings(from) < late->spellings + MOST_STALE_SPELLINGS)
        return false;
    WaitingEntry *entry;
    for (WaitingWalk walk = late->oldest; (entry = waiting_next(&late->table, &walk));) {
        const Half half = half_of(entry);
        count_half(late, &half, SIZE_MAX);
        partial_translate(entry->kind, half.facts.listed, entry->bytes + sizeof(uint64_t), from,
                          to);
        count_half(late, &half, 1);
    }
    late->spellings = count_spellings(to);
    return true;
}

static void pass_lines(LateStage *self, Fate fate, size_t count) {
    stage_pass(self->stage.next, (Batch){fate, count, 1});
}

/* With its scores in the order in which they wait, or back in that of the schema. */
static Half reorder(LateStage *self, Half half, bool is_to_wait) {
    const size_t count = self->late->classes.texts.count;
    if (!count || !(half.partial.kind & PARTIAL_SCORES))
        return half;
    const bool has_rival = assembly_has_rival_scores(&self->joiner.assembly, half.partial.kind);
    const size_t first = half.size - (count + has_rival) * sizeof(double);
    char *const bytes =
        memcpy(buffer_room(&self->reordered, half.size), half.partial.bytes, half.size);
    for (size_t i = 0; i < count; i++)
        memcpy(bytes + first + (is_to_wait ? self->places[i] : i) * sizeof(double),
               half.partial.bytes + first + (is_to_wait ? i : self->places[i]) * sizeof(double),
               sizeof(double));
    half.partial.bytes = bytes;
    return half;
}

static void assemble(LateStage *self, const Half *prediction, const Half *truth) {
    Assembly *const assembly = &self->joiner.assembly;
    const uint8_t listed = prediction->facts.listed | truth->facts.listed;
    if (listed != assembly->listed)
        assembly_flush(assembly);
    assembly->listed = listed;
    assembly_add(assembly, prediction->partial, truth->partial, prediction->id);
}

/* A prediction's scores are not needed to count it as missing, so they may be of other classes. */
static void pass_alone(LateStage *self, Half half) {
    if (is_unwanted(&half))
        return;
    self->late->given_up[half.facts.side] += !half.facts.lacked || half.facts.side == SIDE_TRUTH;
    if (half.facts.side == SIDE_TRUTH || half.facts.lacked) {
        pass_lines(self, FATE_UNWANTED, 1);
        return;
    }
    const bool has_sets = TASKS[self->context->schema->task].cases != CASE_LABEL;
    const uint8_t scores = half.partial.kind & PARTIAL_SCORES;
    half.partial.kind ^= scores;
    assemble(self, &half,
             &(Half){{.listed = has_sets ? PARTIAL_TRUTH : 0},
                     {PARTIAL_TRUTH | FATE_ASIDE | scores | (half.partial.kind & PARTIAL_GROUP)}});
}

/* The oldest `most` of those that came before a time. */
static void give_up(LateStage *self, uint64_t before, size_t most) {
    Late *const late = self->late;
    WaitingEntry *entry;
    for (WaitingWalk walk = late->oldest; most-- && (entry = waiting_next(&late->table, &walk)) &&
                                          half_of(entry).facts.came_at < before;
         late->oldest = walk)
        pass_alone(self, take_entry(late, entry));
    assembly_flush(&self->joiner.assembly);
}

static void make_room(LateStage *self, size_t more, bool is_full) {
    Late *const late = self->late;
    assembly_flush(&self->joiner.assembly);
    if (!is_full && reserve_room(late, more, late_count(late) / 4 + FEWEST_TO_DROP))
        return;
    do {
        late->was_full = true;
        give_up(self, UINT64_MAX, late_count(late) / 4 + 1);
    } while (!reserve_room(late, more, 0) && late_count(late));
    if (!late->table.slots)
        message_fatal("--max-memory leaves no room for predictions to wait in; raise it");
}

static void expire(LateStage *self, uint64_t now) {
    if (self->late->patience && self->late->is_current)
        give_up(self, now - MIN(now, self->late->patience), SIZE_MAX);
}

static void reject(LateStage *self, const Batch *batch, size_t line, Fault fault) {
    Source *const source = batch->source;
    const Text text = rows_line(&source->rows, batch->row + line);
    account_describe(self->context->account, source->name, source_line(source, text.bytes), fault,
                     text_trim(text));
    pass_lines(self, FATE_BAD, 1);
}

/* An example quotes the line that made the record whole. */
static void pass_quoted(LateStage *self, const Batch *batch, size_t line) {
    Assembly *const assembly = &self->joiner.assembly;
    Batch record = assembly_batch(assembly, assembly->kind, assembly->count);
    record.source = batch->source;
    record.row = batch->row + line;
    assembly->count = 0;
    stage_pass(self->stage.next, record);
}

static void pair(LateStage *self, const Batch *batch, size_t line, const Half *half, Half partner) {
    const bool is_truth = half->facts.side == SIDE_TRUTH;
    self->late->pairs++;
    if (is_unwanted(&partner))
        return;
    if (is_unwanted(half) || half->facts.lacked & partner.facts.lacked) {
        pass_lines(self, FATE_UNWANTED, 1);
    } else if (batch->weights && !((half->partial.kind | partner.partial.kind) & PARTIAL_WEIGHT)) {
        reject(self, batch, line, FAULT_WEIGHT);
    } else {
        assemble(self, is_truth ? &partner : half, is_truth ? half : &partner);
        if (self->context->wants_quotes)
            pass_quoted(self, batch, line);
    }
}

static void let_wait(LateStage *self, const Half *half, size_t line, const WaitingEntry *spent) {
    const WaitingIds *const ids = &self->joiner.ids;
    if (is_unwanted(half))
        pass_lines(self, FATE_UNWANTED, 1);
    const Half waiting = reorder(self, *half, true);
    if (half->id.size && add(self->late, &waiting, ids->hashes[line], spent))
        return;
    if (half->id.size)
        make_room(self, ids->count, true);
    if (!half->id.size || !add(self->late, &waiting, ids->hashes[line], nullptr))
        pass_alone(self, *half);
}

static void take_half(LateStage *self, const Batch *batch, size_t line, const Half *half) {
    WaitingEntry *const entry = waiting_find(&self->late->table, &self->joiner.ids, line);
    if (!entry || entry->is_taken) {
        let_wait(self, half, line, entry);
        return;
    }
    const Half other = half_of(entry);
    if (other.facts.side != half->facts.side) {
        pair(self, batch, line, half, reorder(self, take_entry(self->late, entry), false));
    } else if (is_unwanted(half)) {
        pass_lines(self, FATE_UNWANTED, 1);
    } else if (is_unwanted(&other)) { /* such as another model's answer to the same request */
        take_entry(self->late, entry);
        let_wait(self, half, line, entry);
    } else {
        reject(self, batch, line, FAULT_ID_WAITS);
    }
}

/* It stands in for any half of its id that waits. */
static void take_whole(LateStage *self, const Batch *batch, size_t line, LineParts parts) {
    WaitingEntry *const entry = waiting_find(&self->late->table, &self->joiner.ids, line);
    const bool is_wanted = batch->fate != FATE_UNWANTED && !parts.lacked;
    if (entry && !entry->is_taken && is_wanted)
        take_entry(self->late, entry);
    assembly_flush(&self->joiner.assembly);
    const Batch whole = line_whole(batch, line);
    if (!is_wanted)
        pass_lines(self, FATE_UNWANTED, 1);
    else if (batch->weights && !parts.has_weight && whole.fate == FATE_RECORD)
        reject(self, batch, line, FAULT_WEIGHT);
    else
        stage_pass(self->stage.next, whole);
}

static void take_line(LateStage *self, const Batch *batch, size_t line, uint64_t now) {
    const LineParts parts = line_parts(self->context->schema, batch, line, &self->scratch);
    if (parts.has_truth && parts.has_prediction) {
        take_whole(self, batch, line, parts);
    } else if (!parts.has_truth && !parts.has_prediction) {
        pass_lines(self, FATE_UNWANTED, 1);
    } else {
        self->late->has_had_halves = true;
        const Batch fields = line_half(batch, line, parts);
        const size_t size = partial_size(&fields, 0);
        char *const packed = buffer_room(&self->joiner.packed, size);
        partial_pack(&fields, 0, packed);
        const HalfFacts facts = {now, parts.has_truth ? SIDE_TRUTH : SIDE_PREDICTION,
                                 partial_lists(&fields), parts.lacked};
        take_half(
            self, batch, line,
            &(Half){facts, {partial_kind(&fields), packed}, size, self->joiner.ids.texts[line]});
    }
}

static void take(Stage *stage, Batch batch);

static LateStage *self_of(Stage *stage) {
    assert(stage->take == take);
    LateStage *const self = (LateStage *)stage;
    self->joiner.assembly.next = stage->next;
    return self;
}

/* Whether those that wait are about the schema's classes, in whatever order. */
static bool place_classes(LateStage *self) {
    const Texts *const classes = &self->context->schema->classes;
    bool are_same = self->late->classes.texts.count == classes->count;
    for (size_t i = 0; are_same && i < classes->count; i++)
        are_same =
            (self->places[i] = dictionary_find(&self->late->classes, classes->items[i])) != NO_ID;
    return are_same;
}

/* Scores that wait go by position, so they cannot outlast their classes. */
static void adopt_classes(LateStage *self) {
    Late *const late = self->late;
    const Texts *const classes = &self->context->schema->classes;
    self->places = allocate(classes->count, sizeof *self->places);
    if (place_classes(self))
        return;
    WaitingEntry *entry;
    size_t count = 0;
    for (WaitingWalk walk = {}; (entry = waiting_next(&late->table, &walk));)
        if (entry->kind & PARTIAL_SCORES && ++count)
            pass_alone(self, take_entry(late, entry));
    assembly_flush(&self->joiner.assembly);
    if (count)
        message_error("the columns of scores have changed, so the %zu predictions that waited "
                      "count as missing",
                      count);
    dictionary_free(&late->classes);
    late->classes = (Dictionary){};
    for (size_t i = 0; i < classes->count; i++)
        self->places[i] = dictionary_intern(&late->classes, classes->items[i]);
}

static void take(Stage *stage, Batch batch) {
    LateStage *const self = self_of(stage);
    if (batch.fate == FATE_BAD || !fate_has_partner(batch.fate)) {
        pass_lines(self, batch.fate, batch.count);
        return;
    }
    const uint64_t now = clock_milliseconds();
    if (!self->places)
        adopt_classes(self);
    expire(self, now);
    make_room(self, batch.count, false);
    joiner_read_ids(&self->joiner, &batch);
    waiting_hash(&self->late->table, &self->joiner.ids);
    for (size_t line = 0; line < batch.count; line++)
        take_line(self, &batch, line, now);
    assembly_flush(&self->joiner.assembly);
}

void late_expire(Stage *stage) {
    expire(self_of(stage), clock_milliseconds());
}

static void close_stage(Stage *stage) {
    joiner_free(&self_of(stage)->joiner);
    buffer_free(&self_of(stage)->scratch);
    buffer_free(&self_of(stage)->reordered);
    release(self_of(stage)->places);
}

Stage *late_open(const StageContext *context) {
    if (!context->late)
        return nullptr;
    LateStage *const self = allocate(1, sizeof *self);
    self->stage = (Stage){take, close_stage, NEEDS_LINES | NEEDS_ORDER};
    self->context = context;
    self->late = context->late;
    assembly_init(&self->joiner.assembly, context);
    return &self->stage;
}
