#include "record/pairing.h"

typedef struct {
    Stage stage;
    Pairing *pairing;
    Joiner joiner;
    bool is_in_step; /* the lines that were last prepared are */
} PairingStage;

Pairing *pairing_new(const char *truth_name, size_t memory_limit) {
    Pairing *const pairing = allocate(1, sizeof *pairing);
    pairing->truths.source.name = truth_name;
    join_init(&pairing->join, truth_name, memory_limit);
    return pairing;
}

void pairing_free(Pairing *pairing) {
    if (!pairing)
        return;
    decoder_free(&pairing->truths);
    join_free(&pairing->join);
    release(pairing);
}

static void take(Stage *stage, Batch batch);

static PairingStage *self_of(Stage *stage) {
    assert(stage->take == take);
    PairingStage *const self = (PairingStage *)stage;
    self->joiner.assembly.next = stage->next;
    return self;
}

static void count_lines(PairingSide *side, const Batch *batch) {
    if (fate_has_partner(batch->fate))
        side->lines += batch->count;
    breaks_note(&side->breaks, batch);
    for (size_t i = 0; batch->fate > FATE_PROSE && i < batch->count; i++)
        side->digest += hash_word(side->lines + side->gaps++);
}

static void consume_truths(Pairing *pairing, const Batch *truths) {
    count_lines(&pairing->truth_side, truths);
    decoder_consume(&pairing->truths, truths->count);
}

/* The next truths in the block that need partners, or none. */
static Batch peek_truths(PairingStage *self, size_t most) {
    Pairing *const pairing = self->pairing;
    while (decoder_has_rows(&pairing->truths)) {
        const Batch truths = decoder_peek(&pairing->truths, most);
        if (fate_has_partner(truths.fate))
            return truths;
        stage_pass(self->stage.next, (Batch){truths.fate, truths.count, 1});
        consume_truths(pairing, &truths);
    }
    return (Batch){};
}

/* The lines of the present block tell about how many are to come. */
static void read_ahead(Pairing *pairing) {
    const Block *const block = &pairing->truths.source.block;
    const uint64_t left = pairing->truth_bytes - MIN(block->offset, pairing->truth_bytes);
    pairing->reads_ahead = true;
    join_reserve(&pairing->join, (size_t)(left * block->line_count / block->text.size));
}

size_t pairing_prepare(Stage *stage, const Batch *predictions, uint64_t records) {
    PairingStage *const self = self_of(stage);
    Pairing *const pairing = self->pairing;
    if (!fate_has_partner(predictions->fate) || pairing->has_ended)
        return predictions->count;
    if (pairing->reads_ahead)
        return 0;
    const Batch truths = peek_truths(self, predictions->count);
    self->is_in_step = !pairing->is_by_id;
    if (!pairing->is_by_id || !truths.count)
        return truths.count;
    const size_t agreeing = pairing_has_waiting(pairing)
                                ? 0
                                : joiner_count_in_step(&self->joiner, &truths, predictions);
    self->is_in_step = agreeing;
    if (agreeing)
        return agreeing;
    if (pairing->join.sides[SIDE_PREDICTION].waiting >= pairing->most_waiting) {
        read_ahead(pairing);
        return 0;
    }
    return (size_t)MIN(truths.count, records - records / 2); /* each side may complete a record */
}

static void take(Stage *stage, Batch batch) {
    PairingStage *const self = self_of(stage);
    Pairing *const pairing = self->pairing;
    Join *const join = &pairing->join;
    if (!pairing->is_by_id)
        count_lines(&pairing->prediction_side, &batch);
    if (!fate_has_partner(batch.fate)) {
        stage_pass(stage->next, batch);
    } else if (join->is_sealed) {
        join_look_up(join, &self->joiner, &batch);
    } else if (!pairing->has_ended) {
        const Batch truths = decoder_peek(&pairing->truths, batch.count);
        assert(truths.count == batch.count && fate_has_partner(truths.fate));
        if (self->is_in_step) {
            join->pairs += batch.count;
            stage_pass(stage->next, partial_unite(&self->joiner.assembly, batch, &truths));
        } else {
            join_arrive(join, &self->joiner, SIDE_TRUTH, &truths);
            join_arrive(join, &self->joiner, SIDE_PREDICTION, &batch);
        }
        consume_truths(pairing, &truths);
    }
}

void pairing_use_up_truths(Stage *stage) {
    PairingStage *const self = self_of(stage);
    Pairing *const pairing = self->pairing;
    Join *const join = &pairing->join;
    for (Batch truths; (truths = peek_truths(self, MOST_ROWS)).count;) {
        if (pairing->is_by_id)
            join_arrive(join, &self->joiner, SIDE_TRUTH, &truths);
        consume_truths(pairing, &truths);
        /* Truths that nothing can come for are kept only to show an id that repeats. */
        if (pairing->lacks_predictions && !join->sides[SIDE_PREDICTION].waiting &&
            join->table.bytes > join->table.limit / 4)
            pairing_finish(stage);
    }
}

void pairing_end_truths(Stage *stage) {
    PairingStage *const self = self_of(stage);
    Pairing *const pairing = self->pairing;
    pairing->has_ended = true;
    if (!pairing->is_by_id || pairing->join.is_sealed)
        return;
    join_reserve(&pairing->join, 1);
    join_give_up(&pairing->join, &self->joiner, SIDE_PREDICTION);
    pairing->join.is_sealed = true;
    stage->needs = NEEDS_LINES;
}

void pairing_finish(Stage *stage) {
    PairingStage *const self = self_of(stage);
    join_give_up(&self->pairing->join, &self->joiner, SIDE_TRUTH);
    waiting_free(&self->pairing->join.table);
}

static void close_stage(Stage *stage) {
    joiner_free(&self_of(stage)->joiner);
}

Stage *pairing_open(const StageContext *context) {
    if (!context->pairing)
        return nullptr;
    PairingStage *const self = allocate(1, sizeof *self);
    const unsigned needs = NEEDS_LINES | (context->pairing->join.is_sealed ? 0 : NEEDS_ORDER);
    self->stage = (Stage){take, close_stage, needs};
    self->pairing = context->pairing;
    JoinSide *const sides = self->pairing->join.sides;
    sides[SIDE_TRUTH].kind = partial_kind_of_schema(self->pairing->truths.schema);
    sides[SIDE_PREDICTION].kind = partial_kind_of_schema(context->schema);
    assembly_init(&self->joiner.assembly, context);
    self->joiner.assembly.listed = partial_lists_of_schema(self->pairing->truths.schema) |
                                   partial_lists_of_schema(context->schema);
    return &self->stage;
}
