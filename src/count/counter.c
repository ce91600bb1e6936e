#include "count/counter.h"

#include "count/sampling.h"

static void take(Stage *stage, Batch batch) {
    Counter *const counter = (Counter *)stage;
    if (!fate_is_counted(batch.fate) || !batch.count)
        return;
    if (batch.fate <= FATE_BAD && batch.scores && !batch.ids[IDS_PRED] && !batch.classes)
        tally_admit(&counter->tally, TASK_SCORES);
    if (batch.fate == FATE_RECORD || batch.fate == FATE_BAD)
        *(batch.fate == FATE_RECORD ? &counter->records : &counter->bad) +=
            journal_records(&batch) * (uint64_t)batch.times;
    if (counter->is_journaled) {
        journal_add(&counter->journal, &batch, &counter->tally.setup);
        return;
    }
    tally_add(&counter->tally, &batch);
    if (counter->tally.setup.examples && batch.fate == FATE_RECORD)
        sampling_offer(&counter->tally, &batch);
}

void counter_init(Counter *counter, TallySetup setup, bool is_journaled) {
    const unsigned needs = is_journaled     ? NEEDS_LINES | NEEDS_ORDER
                           : setup.examples ? NEEDS_LINES
                                            : 0;
    *counter = (Counter){{take, .needs = needs}, is_journaled};
    tally_init(&counter->tally, setup);
}

void counter_free(Counter *counter) {
    tally_free(&counter->tally);
    journal_free(&counter->journal);
}

void counter_detach(Counter *counter, Tally *tally, Journal *journal) {
    *tally = counter->tally;
    *journal = counter->journal;
    counter->journal = (Journal){};
    tally_init(&counter->tally, tally->setup);
    tally_inherit(&counter->tally, tally);
    tally_clear(&counter->tally);
}

void counter_absorb(Counter *counter, Counter *other) {
    tally_merge(&counter->tally, &other->tally);
    tally_clear(&other->tally);
    counter->records += other->records;
    counter->bad += other->bad;
    other->records = other->bad = 0;
}
