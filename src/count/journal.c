#include "count/journal.h"

/* Those between two records add up, so a flood of them takes no room. */
static void add_aside(Journal *journal, const Batch *batch, size_t line) {
    JournalAside aside = {journal->count, batch->fate, .weight = 1};
    for (IdField field = IDS_TRUTH; field < IDS_RANK && batch->fate == FATE_ASIDE; field++)
        aside.ids[field] = batch_id(batch, field, line);
    if (batch->weights && batch->fate == FATE_ASIDE)
        aside.weight = batch->weights[line];
    for (size_t i = journal->asides.count;
         i-- > 0 && journal->asides.items[i].position == journal->count;) {
        JournalAside *const earlier = &journal->asides.items[i];
        if (earlier->fate == aside.fate && memcmp(earlier->ids, aside.ids, sizeof aside.ids) == 0) {
            earlier->weight += aside.weight;
            return;
        }
    }
    APPEND(journal->asides) = aside;
}

void journal_add(Journal *journal, const Batch *batch) {
    assert(batch->times == 1 && fate_is_counted(batch->fate));
    if (batch->fate != FATE_RECORD) {
        for (size_t line = 0; line < batch->count; line++)
            add_aside(journal, batch, line);
        return;
    }
    if (!journal->stores.count ||
        !store_fits(&journal->stores.items[journal->stores.count - 1], batch))
        APPEND(journal->stores) = (BatchStore){0};
    store_add(&journal->stores.items[journal->stores.count - 1], batch);
    journal->count += batch->count;
}

void journal_replay(const Journal *journal, size_t skipped, Tally *tally) {
    for (size_t i = 0; i < journal->asides.count; i++) {
        const JournalAside *const aside = &journal->asides.items[i];
        Batch batch = {aside->fate, 1, aside->weight};
        for (IdField field = IDS_TRUTH; field < IDS_RANK; field++)
            batch.ids[field] = &aside->ids[field];
        if (aside->position >= skipped)
            tally_add(tally, &batch);
    }
    for (size_t i = 0; i < journal->stores.count; i++) {
        const Batch all = store_batch(&journal->stores.items[i]);
        const size_t first = MIN(skipped, all.count);
        const Batch latest = batch_slice(all, first, all.count - first);
        tally_add(tally, &latest);
        skipped -= first;
    }
}

void journal_free(Journal *journal) {
    for (size_t i = 0; i < journal->stores.count; i++)
        store_free(&journal->stores.items[i]);
    release(journal->stores.items);
    release(journal->asides.items);
    *journal = (Journal){0};
}
