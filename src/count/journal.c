#include "count/journal.h"

static Text bytes_of(const void *items, size_t size) {
    return (Text){items, items ? size : 0};
}

static const void *items_in(const Buffer *buffer) {
    return buffer->bytes;
}

static Chapter *chapter_for(Journal *journal, Records records) {
    const Text classes = bytes_of(records.classes, records.score_count * sizeof(Id));
    Chapter *const last =
        journal->chapters.count ? &journal->chapters.items[journal->chapters.count - 1] : NULL;
    if (last && last->score_count == records.score_count && !last->preds.bytes == !records.preds &&
        text_equal(buffer_text(&last->classes), classes))
        return last;
    Chapter chapter = {.score_count = records.score_count};
    buffer_add(&chapter.classes, classes);
    APPEND(journal->chapters) = chapter;
    return &journal->chapters.items[journal->chapters.count - 1];
}

static void widen_scores(Chapter *chapter, size_t stride) {
    chapter->scores = reallocate(chapter->scores, stride, chapter->score_count * sizeof(double));
    for (size_t column = chapter->score_count; column-- > 1;)
        memmove(chapter->scores + column * stride, chapter->scores + column * chapter->score_stride,
                chapter->count * sizeof(double));
    chapter->score_stride = stride;
}

void journal_add(Journal *journal, Records records) {
    if (!records.count)
        return;
    Chapter *const chapter = chapter_for(journal, records);
    const size_t ids = records.count * sizeof(Id), numbers = records.count * sizeof(double);
    buffer_add(&chapter->truths, bytes_of(records.truths, ids));
    buffer_add(&chapter->preds, bytes_of(records.preds, ids));
    buffer_add(&chapter->groups, bytes_of(records.groups, ids));
    buffer_add(&chapter->versus, bytes_of(records.versus, ids));
    buffer_add(&chapter->weights, bytes_of(records.weights, numbers));
    if (records.score_count && chapter->count + records.count > chapter->score_stride)
        widen_scores(chapter, 2 * (chapter->count + records.count));
    for (size_t column = 0; column < records.score_count; column++)
        memcpy(chapter->scores + column * chapter->score_stride + chapter->count,
               scores_for(records, column), numbers);
    chapter->count += records.count;
    journal->count += records.count;
}

/* Asides between two records add up, so a flood of them takes no room. */
void journal_add_aside(Journal *journal, Aside aside) {
    for (size_t i = journal->margins.count;
         i-- > 0 && journal->margins.items[i].position == journal->count;) {
        Aside *const earlier = &journal->margins.items[i].aside;
        if (earlier->group == aside.group && earlier->truth == aside.truth) {
            earlier->weight += aside.weight;
            return;
        }
    }
    APPEND(journal->margins) = (Margin){journal->count, aside};
}

void journal_replay(const Journal *journal, size_t skipped, Tally *tally) {
    for (size_t i = 0; i < journal->margins.count; i++)
        if (journal->margins.items[i].position >= skipped)
            tally_add_aside(tally, journal->margins.items[i].aside);
    for (size_t i = 0; i < journal->chapters.count; i++) {
        const Chapter *const chapter = &journal->chapters.items[i];
        const Records records = {
            .truths = items_in(&chapter->truths),
            .preds = items_in(&chapter->preds),
            .groups = items_in(&chapter->groups),
            .versus = items_in(&chapter->versus),
            .weights = items_in(&chapter->weights),
            .scores = chapter->scores,
            .score_stride = chapter->score_stride,
            .score_count = chapter->score_count,
            .classes = items_in(&chapter->classes),
        };
        const size_t first = MIN(skipped, chapter->count);
        if (records.weights)
            tally_note_weights(tally, records.weights + first, chapter->count - first);
        tally_add(tally, records_slice(records, first, chapter->count - first));
        skipped -= first;
    }
}

size_t journal_bytes(const Journal *journal) {
    size_t bytes = journal->margins.count * sizeof(Margin);
    for (size_t i = 0; i < journal->chapters.count; i++) {
        const Chapter *const chapter = &journal->chapters.items[i];
        bytes += chapter->truths.size + chapter->preds.size + chapter->groups.size +
                 chapter->versus.size + chapter->weights.size +
                 chapter->count * chapter->score_count * sizeof(double);
    }
    return bytes;
}

void journal_free(Journal *journal) {
    for (size_t i = 0; i < journal->chapters.count; i++) {
        Chapter *const chapter = &journal->chapters.items[i];
        Buffer *const buffers[] = {&chapter->truths, &chapter->preds,   &chapter->groups,
                                   &chapter->versus, &chapter->weights, &chapter->classes};
        for (size_t j = 0; j < COUNT_OF(buffers); j++)
            buffer_free(buffers[j]);
        release(chapter->scores);
    }
    release(journal->chapters.items);
    release(journal->margins.items);
    *journal = (Journal){0};
}
