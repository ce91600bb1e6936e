/* The stage that gives each prediction the truth on the same line of another file. */
#include "record/stage.h"

typedef struct {
    Stage stage;
    Pairing *pairing;
    Buffer ours, theirs;
} PairingStage;

static void count_lines(PairingSide *side, Batch batch) {
    if (batch.fate <= FATE_BAD)
        side->lines += batch.count;
    for (size_t i = 0; batch.fate > FATE_BAD && i < batch.count; i++)
        side->digest += hash_word(side->lines + side->gaps++);
}

size_t pairing_prepare(Pairing *pairing, size_t most, bool discard) {
    while (decoder_has_rows(&pairing->truths)) {
        const Batch truths = decoder_peek(&pairing->truths, most);
        if (truths.fate <= FATE_BAD && !discard)
            return truths.count;
        count_lines(&pairing->truth_side, truths);
        decoder_consume(&pairing->truths, truths.count);
    }
    return pairing->has_ended ? most : 0;
}

static Text raw_id(const Batch *batch, size_t line) {
    return column_field(rows_column(&batch->source->rows, ROLE_ID), batch->row + line);
}

static bool ids_agree(PairingStage *self, const Batch *ours, const Batch *theirs, size_t line) {
    const Text a = raw_id(ours, line), b = raw_id(theirs, line);
    return text_equal(a, b) ||
           label_same(ours->source->rows.layout->syntax->text(a, &self->ours),
                      theirs->source->rows.layout->syntax->text(b, &self->theirs), (Folding){0});
}

static void take(Stage *stage, Batch batch) {
    PairingStage *const self = (PairingStage *)stage;
    Pairing *const pairing = self->pairing;
    count_lines(&pairing->prediction_side, batch);
    if (batch.fate > FATE_BAD || pairing->has_ended)
        return;
    const Batch truths = decoder_peek(&pairing->truths, batch.count);
    assert(truths.count == batch.count && truths.fate <= FATE_BAD);
    batch.ids[IDS_TRUTH] = truths.ids[IDS_TRUTH];
    batch.fate = MAX(batch.fate, truths.fate);

    const bool has_ids = batch.source->rows.layout->fields.items[ROLE_ID].used;
    size_t first = 0;
    for (size_t line = 0; has_ids && batch.fate != FATE_BAD && line < batch.count; line++) {
        if (ids_agree(self, &batch, &truths, line))
            continue;
        const Text text = rows_line(&batch.source->rows, batch.row + line);
        stage_pass(stage->next, batch_slice(batch, first, line - first));
        stage_pass(stage->next, (Batch){FATE_BAD, 1, 1});
        account_describe(pairing->truths.account, batch.source->name,
                         source_line(batch.source, text.bytes), FAULT_OTHER_ID, text_trim(text));
        first = line + 1;
    }
    stage_pass(stage->next, batch_slice(batch, first, batch.count - first));
    count_lines(&pairing->truth_side, truths);
    decoder_consume(&pairing->truths, truths.count);
}

static void close_stage(Stage *stage) {
    buffer_free(&((PairingStage *)stage)->ours);
    buffer_free(&((PairingStage *)stage)->theirs);
}

Stage *pairing_open(const StageContext *context) {
    if (!context->pairing)
        return NULL;
    PairingStage *const self = allocate(1, sizeof *self);
    *self = (PairingStage){{take, close_stage, NEEDS_LINES | NEEDS_ORDER}, context->pairing};
    return &self->stage;
}
