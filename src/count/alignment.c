#include "count/alignment.h"

#include "base/wide.h"

/* A set of so few labels is padded with empty ones, which cost less than a wrong guess about where
 * it ends. */
enum { FEW = 4 };

/* The items of one line so far. */
typedef struct {
    size_t first, truths_end, end;
} Line;

static size_t size_of(Lists lists, size_t count) {
    return lists.starts ? lists.starts[count] - lists.starts[0] : 0;
}

static void make_room(Alignment *alignment, size_t items, size_t label_count) {
    if (!alignment->starts) {
        alignment->starts = allocate(CASES_AT_ONCE + 1, sizeof *alignment->starts);
        alignment->shapes = allocate(2 * CASES_AT_ONCE, sizeof *alignment->shapes);
        alignment->rival_shapes = alignment->shapes + CASES_AT_ONCE;
    }
    if (items > alignment->capacity) {
        alignment->capacity = 2 * items;
        alignment->truths = reallocate(alignment->truths, alignment->capacity, 3 * sizeof(Id));
    }
    alignment->preds = alignment->truths + items;
    alignment->versus = alignment->preds + items;
    memset(alignment->truths, EMPTY_ID, 3 * items * sizeof(Id));
    if (label_count > alignment->place_count) {
        release(alignment->places);
        alignment->place_count = label_count + label_count / 4;
        alignment->places = allocate(alignment->place_count, sizeof *alignment->places);
    }
    alignment->passed++; /* so that a place of 0 is never in a line */
}

/* The label at `place` of a list that has `size`, or the empty one past its end. */
ALWAYS_INLINE Id padded(const Id *list, size_t place, size_t size) {
    return list[place] & -(Id)(place < size);
}

ALWAYS_INLINE void add_truth(const Alignment *room, Line *line, Id label) {
    room->truths[line->end] = label;
    room->places[label] = room->passed + line->end;
    line->end += label != EMPTY_ID;
}

/* Whether the label is an item yet is too random to branch on. The empty label is put past the
 * end, where it changes nothing. */
ALWAYS_INLINE void add_answer(const Alignment *room, Line *line, Id *side, SetShape *shape,
                              Id label) {
    const uint64_t last = room->places[label], next = room->passed + line->end;
    const uint64_t is_label = label != EMPTY_ID;
    const uint64_t is_known = is_label & (last >= room->passed + line->first);
    const uint64_t place = next ^ ((next ^ last) & -is_known);
    room->places[label] = place;
    side[place - room->passed] = label;
    line->end += is_label - is_known;
    shape->hits += place - room->passed < line->truths_end;
    shape->spurious += (uint32_t)is_label;
}

/* The truths have no `side`, and their shape means nothing. */
ALWAYS_INLINE SetShape add_set(const Alignment *room, Line *line, Id *side, bool is_truth,
                               Lists lists, size_t number, size_t count) {
    const Id *const list = lists.ids + lists.starts[number];
    const size_t size = lists.starts[number + 1] - lists.starts[number];
    SetShape shape = {0};
    size_t at = 0;
    if (lists.starts[number] + FEW <= lists.starts[count]) {
        UNROLL for (; at < FEW; at++) {
            if (is_truth)
                add_truth(room, line, padded(list, at, size));
            else
                add_answer(room, line, side, &shape, padded(list, at, size));
        }
    }
    for (; at < size; at++)
        if (is_truth)
            add_truth(room, line, list[at]);
        else
            add_answer(room, line, side, &shape, list[at]);
    shape.spurious -= shape.hits;
    shape.missed = (uint32_t)(line->truths_end - line->first) - shape.hits;
    return shape;
}

ALWAYS_INLINE void align_any(const Alignment *alignment, const Batch *batch) {
    const Alignment room = *alignment;
    const Lists truths = batch->lists[IDS_TRUTH], preds = batch->lists[IDS_PRED],
                versus = batch->lists[IDS_VERSUS];
    const size_t count = batch->count;
    Line line = {0};
    for (size_t i = 0; i < count; i++) {
        line.first = line.end;
        room.starts[i] = (uint32_t)line.first;
        add_set(&room, &line, NULL, true, truths, i, count);
        line.truths_end = line.end;
        room.shapes[i] = preds.starts ? add_set(&room, &line, room.preds, false, preds, i, count)
                                      : (SetShape){.missed = (uint32_t)(line.end - line.first)};
        if (versus.starts)
            room.rival_shapes[i] = add_set(&room, &line, room.versus, false, versus, i, count);
    }
    room.starts[count] = (uint32_t)line.end;
}

BUILD_TWICE(align, align_any, (const Alignment *alignment, const Batch *batch), (alignment, batch))

CaseRun alignment_of_sets(Alignment *alignment, const Batch *batch, size_t label_count) {
    assert(batch->count <= CASES_AT_ONCE && batch->lists[IDS_TRUTH].starts);
    size_t items = 1;
    for (const Lists *lists = batch->lists; lists < batch->lists + IDS_RANK; lists++)
        items += size_of(*lists, batch->count);
    make_room(alignment, items, label_count);
    align(alignment, batch);
    alignment->passed += items;
    return (CaseRun){batch->count, alignment->starts, alignment->truths, alignment->preds,
                     batch->lists[IDS_VERSUS].starts ? alignment->versus : NULL};
}

void alignment_free(Alignment *alignment) {
    release(alignment->starts);
    release(alignment->shapes);
    release(alignment->truths);
    release(alignment->places);
    *alignment = (Alignment){0};
}
