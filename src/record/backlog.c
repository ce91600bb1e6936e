#include "record/backlog.h"

#include "record/waiting.h"

void backlog_free(Backlog *backlog) {
    void *const arrays[] = {backlog->runs.items, backlog->truths, backlog->preds,
                            backlog->groups,     backlog->scores, backlog->weights,
                            backlog->id_starts};
    for (size_t i = 0; i < COUNT_OF(arrays); i++)
        release(arrays[i]);
    list_column_free(&backlog->truth_lists);
    list_column_free(&backlog->pred_lists);
    buffer_free(&backlog->id_bytes);
    *backlog = (Backlog){};
}

void backlog_clear(Backlog *backlog) {
    backlog->runs.count = backlog->records = backlog->id_bytes.size = 0;
    backlog->run = backlog->served = 0;
}

/* Returns the column, which is made when it is first needed. */
static void *fill(const Backlog *backlog, void *column, const void *values, size_t count,
                  size_t size) {
    column = column ? column : allocate(backlog->capacity, size);
    memcpy((char *)column + backlog->records * size, values, count * size);
    return column;
}

static void *widen(void *column, size_t capacity, size_t size) {
    return column ? reallocate(column, capacity, size) : nullptr;
}

static void make_room(Backlog *backlog, size_t count) {
    if (backlog->records + count < backlog->capacity)
        return;
    const size_t capacity = backlog->capacity = (backlog->records + count) / 2 * 3 + 4;
    backlog->truths = widen(backlog->truths, capacity, sizeof(Id));
    backlog->preds = widen(backlog->preds, capacity, sizeof(Id));
    backlog->groups = widen(backlog->groups, capacity, sizeof(Id));
    backlog->scores = widen(backlog->scores, capacity, sizeof(double));
    backlog->weights = widen(backlog->weights, capacity, sizeof(double));
    backlog->id_starts = widen(backlog->id_starts, capacity, sizeof(size_t));
}

/* Most ids take two moves, which overlap, where a call would cost more than the copying. */
ALWAYS_INLINE void copy_id(char *to, Text id) {
    if (id.size >= 8 && id.size <= 16) {
        memcpy(to, id.bytes, 8);
        memcpy(to + id.size - 8, text_end(id) - 8, 8);
    } else if (id.size >= 4 && id.size < 8) {
        memcpy(to, id.bytes, 4);
        memcpy(to + id.size - 4, text_end(id) - 4, 4);
    } else if (id.size) {
        memcpy(to, id.bytes, id.size);
    }
}

static void add_ids(Backlog *backlog, const Text *ids, size_t count) {
    size_t at = backlog->id_bytes.size, size = 0;
    backlog->id_starts = fill(backlog, backlog->id_starts, &at, 1, sizeof at);
    for (size_t i = 0; i < count; i++)
        size += ids[i].size;
    buffer_room(&backlog->id_bytes, size + sizeof(uint64_t));
    char *const bytes = backlog->id_bytes.bytes;
    size_t *const ends = backlog->id_starts + backlog->records + 1;
    for (size_t i = 0; i < count; i++) {
        const Text id = ids[i];
        copy_id(bytes + at, id);
        ends[i] = at += id.size;
    }
    backlog->id_bytes.size = at;
}

static void add_lists(ListColumn *column, size_t first, Lists lists, size_t count) {
    for (size_t line = 0; line < count; line++) {
        const size_t length = lists_length(lists, line);
        Id *const ids = list_column_put(column, first + line, length);
        for (size_t i = 0; i < length; i++)
            ids[i] = lists_at(lists, line)[i];
    }
}

void backlog_add(Backlog *backlog, const Batch *batch, unsigned shape, const Text *ids) {
    const size_t count = batch->count;
    BacklogRun *last =
        backlog->runs.count ? &backlog->runs.items[backlog->runs.count - 1] : nullptr;
    if (last && last->fate == batch->fate && last->shape == shape)
        last->count += count;
    else
        APPEND(backlog->runs) = (BacklogRun){batch->fate, shape, count, backlog->records};
    if (batch->fate != FATE_RECORD)
        return;
    make_room(backlog, count);
    if (shape & SHAPE_LISTS) {
        add_lists(&backlog->truth_lists, backlog->records, batch->lists[IDS_TRUTH], count);
        add_lists(&backlog->pred_lists, backlog->records, batch->lists[IDS_PRED], count);
    } else {
        backlog->truths = fill(backlog, backlog->truths, batch->ids[IDS_TRUTH], count, sizeof(Id));
    }
    if (shape & SHAPE_LABEL)
        backlog->preds = fill(backlog, backlog->preds, batch->ids[IDS_PRED], count, sizeof(Id));
    if (shape & SHAPE_GROUP)
        backlog->groups = fill(backlog, backlog->groups, batch->ids[IDS_GROUP], count, sizeof(Id));
    if (shape & SHAPE_SCORE)
        backlog->scores = fill(backlog, backlog->scores, batch->scores, count, sizeof(double));
    if (shape & SHAPE_WEIGHT)
        backlog->weights = fill(backlog, backlog->weights, batch->weights, count, sizeof(double));
    if (ids)
        add_ids(backlog, ids, count);
    backlog->records += count;
}

Batch backlog_peek(const Backlog *backlog, size_t most) {
    assert(!backlog_is_empty(backlog));
    const BacklogRun run = backlog->runs.items[backlog->run];
    const size_t count = MIN(most, run.count - backlog->served);
    Batch all = {run.fate, count, 1};
    if (run.fate != FATE_RECORD)
        return all;
    if (run.shape & SHAPE_LISTS) {
        all.lists[IDS_TRUTH] = list_column_view(&backlog->truth_lists);
        all.lists[IDS_PRED] = list_column_view(&backlog->pred_lists);
    } else {
        all.ids[IDS_TRUTH] = backlog->truths;
    }
    all.ids[IDS_PRED] = run.shape & SHAPE_LABEL ? backlog->preds : nullptr;
    all.ids[IDS_GROUP] = run.shape & SHAPE_GROUP ? backlog->groups : nullptr;
    all.weights = run.shape & SHAPE_WEIGHT ? backlog->weights : nullptr;
    all.scores = run.shape & SHAPE_SCORE ? backlog->scores : nullptr;
    all.score_count = all.scores ? 1 : 0;
    return batch_slice(all, run.first + backlog->served, count);
}

size_t backlog_count_in_step(const Backlog *backlog, const Batch *batch, const Text *ids) {
    size_t line = 0;
    while (line < batch->count && ids[line].size &&
           waiting_ids_equal(ids[line], backlog_id(backlog, batch, line)))
        line++;
    return line;
}

/* Both sides are padded, so the last word may pass the end of the ids. */
size_t backlog_count_spelt_alike(const Backlog *backlog, const Batch *batch, Column column,
                                 size_t row) {
    const size_t *const starts = backlog->id_starts + batch->row, count = batch->count;
    const char *const bytes = backlog->id_bytes.bytes;
    for (size_t line = 0; line < count; line++) {
        const Text raw = column_field(column, row + line);
        const char *const id = bytes + starts[line];
        if (raw.size != starts[line + 1] - starts[line] || !raw.size)
            return line;
        size_t at = 0;
        for (; at + 8 < raw.size; at += 8)
            if (load_word(raw.bytes + at) != load_word(id + at))
                return line;
        if ((load_word(raw.bytes + at) ^ load_word(id + at)) << 8 * (at + 8 - raw.size))
            return line;
    }
    return count;
}

void backlog_consume(Backlog *backlog, size_t count) {
    backlog->served += count;
    assert(backlog->served <= backlog->runs.items[backlog->run].count);
    if (backlog->served == backlog->runs.items[backlog->run].count) {
        backlog->run++;
        backlog->served = 0;
    }
}
