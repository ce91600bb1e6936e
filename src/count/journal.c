#include "count/journal.h"

#include "count/sampling.h"

static bool has_score(const JournalAside *aside) {
    return !isnan(aside->score) || !isnan(aside->rival_score);
}

/* Those that are alike between two records add up, unless they have scores. */
static void add_aside(Journal *journal, const Batch *batch, size_t line, bool keeps_scores) {
    JournalAside aside = {journal->count, batch->fate, .weight = 1, .score = NAN,
                          .rival_score = NAN};
    const bool is_scored = batch->fate == FATE_ASIDE && batch_is_scored(batch, line);
    if (batch->fate == FATE_ASIDE) {
        aside.has_pred = batch->ids[IDS_PRED];
        aside.has_versus = batch->ids[IDS_VERSUS];
    }
    if (keeps_scores && is_scored)
        aside.score = batch->scores[line];
    if (keeps_scores && batch->fate == FATE_ASIDE && batch->rival_scores)
        aside.rival_score = batch->rival_scores[line];
    for (IdField field = IDS_TRUTH; field < IDS_RANK && batch->fate == FATE_ASIDE; field++)
        aside.ids[field] = batch_id(batch, field, line);
    if (batch->weights && batch->fate == FATE_ASIDE)
        aside.weight = batch->weights[line];
    for (size_t i = journal->asides.count; i-- > 0 && !has_score(&aside);) {
        JournalAside *const earlier = &journal->asides.items[i];
        if (earlier->position != journal->count || has_score(earlier))
            break;
        if (earlier->fate == aside.fate && memcmp(earlier->ids, aside.ids, sizeof aside.ids) == 0) {
            earlier->weight += aside.weight;
            return;
        }
    }
    APPEND(journal->asides) = aside;
}

size_t journal_records(const Batch *batch) {
    size_t records = batch->sentences ? 0 : batch->count;
    for (size_t i = 0; batch->sentences && i < batch->count; i++)
        records += batch->sentences[i].tokens;
    return records;
}

/* How many lines lie wholly within the first `*records`, which lessens by theirs, or to 0 at a
 * line that does not. */
static size_t skip_lines(const Batch *batch, size_t *records) {
    size_t lines = batch->sentences ? 0 : MIN(*records, batch->count);
    *records -= lines;
    for (; batch->sentences && lines < batch->count && *records; lines++) {
        const size_t tokens = batch->sentences[lines].tokens;
        const bool is_within = tokens <= *records;
        *records -= MIN(tokens, *records);
        if (!is_within)
            break;
    }
    return lines;
}

/* A label that is right is never quoted, unless a rival may have it wrong. */
static void add_quotes(Journal *journal, const Batch *batch, bool has_versus) {
    const Id *const truths = batch->ids[IDS_TRUTH], *const preds = batch->ids[IDS_PRED];
    for (size_t i = 0; i < batch->count; i++) {
        const bool is_right = !has_versus && truths && preds && truths[i] == preds[i];
        Passage quote = is_right ? (Passage){} : sampling_passage(batch, i);
        quote.words.size = MIN(quote.words.size, LONGEST_EXAMPLE);
        if (quote.words.size)
            quote.words = arena_copy(&journal->words, quote.words);
        APPEND(journal->quotes) = quote;
    }
}

void journal_add(Journal *journal, const Batch *batch, const TallySetup *setup) {
    assert(batch->times == 1 && fate_is_counted(batch->fate));
    if (batch->fate != FATE_RECORD) {
        for (size_t line = 0; line < batch->count; line++)
            add_aside(journal, batch, line, setup->has_rival);
        return;
    }
    if (!journal->stores.count ||
        !store_fits(&journal->stores.items[journal->stores.count - 1], batch))
        APPEND(journal->stores) = (BatchStore){};
    store_add(&journal->stores.items[journal->stores.count - 1], batch);
    journal->count += journal_records(batch);
    if (setup->examples)
        add_quotes(journal, batch, setup->versus);
}

void journal_replay(const Journal *journal, size_t skipped, Tally *tally) {
    for (size_t i = 0; i < journal->asides.count; i++) {
        const JournalAside *const aside = &journal->asides.items[i];
        Batch batch = {aside->fate, 1, aside->weight};
        for (IdField field = IDS_TRUTH; field < IDS_RANK; field++)
            batch.ids[field] = &aside->ids[field];
        batch.ids[IDS_PRED] = aside->has_pred ? batch.ids[IDS_PRED] : nullptr;
        batch.ids[IDS_VERSUS] = aside->has_versus ? batch.ids[IDS_VERSUS] : nullptr;
        if (!isnan(aside->score)) {
            batch.score_count = 1;
            batch.scores = &aside->score;
        }
        batch.rival_scores = isnan(aside->rival_score) ? nullptr : &aside->rival_score;
        if (aside->position >= skipped)
            tally_add(tally, &batch);
    }
    for (size_t i = 0, lines = 0; i < journal->stores.count; i++) {
        Batch all = store_batch(&journal->stores.items[i]);
        all.quotes = journal->quotes.count ? journal->quotes.items + lines : nullptr;
        lines += all.count;
        const size_t first = skip_lines(&all, &skipped);
        const Batch latest = batch_slice(all, first, all.count - first);
        tally_add(tally, &latest);
        sampling_offer(tally, &latest);
    }
}

void journal_free(Journal *journal) {
    for (size_t i = 0; i < journal->stores.count; i++)
        store_free(&journal->stores.items[i]);
    release(journal->stores.items);
    release(journal->asides.items);
    release(journal->quotes.items);
    arena_free(&journal->words);
    *journal = (Journal){};
}
