#include "count/alignment.h"

#include "base/wide.h"

/* Sets of so few labels are padded with empty ones and compared all with all, which costs less than
 * a wrong guess about where one ends. */
enum { FEW = 4 };

/* A short loop that is unrolled first no longer becomes one vector instruction. */
#define AS_VECTOR _Pragma("GCC unroll 1")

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

static void add_truths(const Alignment *room, Line *line, Lists lists, size_t number) {
    for (size_t i = lists.starts[number]; i < lists.starts[number + 1]; i++) {
        room->truths[line->end] = lists.ids[i];
        room->places[lists.ids[i]] = room->passed + line->end;
        line->end += lists.ids[i] != EMPTY_ID;
    }
    line->truths_end = line->end;
}

static SetShape add_answers(const Alignment *room, Line *line, Id *side, Lists lists,
                            size_t number) {
    uint32_t hits = 0, size = 0;
    const size_t stop = lists.starts ? lists.starts[number + 1] : 0;
    for (size_t i = lists.starts ? lists.starts[number] : 0; i < stop && lists.ids[i] != EMPTY_ID;
         i++, size++) {
        uint64_t *const place = &room->places[lists.ids[i]];
        const bool is_new = *place < room->passed + line->first;
        *place = is_new ? room->passed + line->end : *place;
        line->end += is_new;
        side[*place - room->passed] = lists.ids[i];
        hits += *place - room->passed < line->truths_end;
    }
    return (SetShape){hits, (uint32_t)(line->truths_end - line->first) - hits, size - hits};
}

typedef struct {
    Id labels[FEW];
} Few;

ALWAYS_INLINE bool is_few(Lists lists, size_t number, size_t count) {
    return (lists.starts[number + 1] - lists.starts[number] <= FEW) &
           (lists.starts[number] + FEW <= lists.starts[count]);
}

ALWAYS_INLINE Few padded(Lists lists, size_t number) {
    const uint32_t size = lists.starts[number + 1] - lists.starts[number];
    Few few;
    memcpy(&few, lists.ids + lists.starts[number], sizeof few);
    AS_VECTOR for (uint32_t i = 0; i < FEW; i++) few.labels[i] &= -(Id)(i < size);
    return few;
}

/* `few` with the empty label in place of each that `other` lacks. */
ALWAYS_INLINE Few shared(Few few, Few other) {
    Few both;
    AS_VECTOR for (size_t i = 0; i < FEW; i++) {
        const Id label = few.labels[i];
        both.labels[i] = label & -(Id)((label == other.labels[0]) | (label == other.labels[1]) |
                                       (label == other.labels[2]) | (label == other.labels[3]));
    }
    return both;
}

ALWAYS_INLINE uint32_t count_labels(Few few) {
    uint32_t count = 0;
    AS_VECTOR for (size_t i = 0; i < FEW; i++) count += few.labels[i] != EMPTY_ID;
    return count;
}

/* What it leaves in `preds` past the end is empty, so no later line finds a label there. */
ALWAYS_INLINE SetShape add_few(const Alignment *room, Line *line, Few truths, Few preds) {
    const Few found = shared(truths, preds), right = shared(preds, truths);
    const uint32_t size = count_labels(truths), hits = count_labels(found);
    memcpy(room->truths + line->end, &truths, sizeof truths);
    memcpy(room->preds + line->end, &found, sizeof found);
    line->end += size;
    UNROLL for (size_t i = 0; i < FEW; i++) {
        const Id spurious = preds.labels[i] ^ right.labels[i];
        room->preds[line->end] = spurious;
        line->end += spurious != EMPTY_ID;
    }
    return (SetShape){hits, size - hits, (uint32_t)(line->end - line->first) - size};
}

ALWAYS_INLINE void align_any(const Alignment *alignment, const Batch *batch) {
    const Alignment room = *alignment;
    const Lists truths = batch->lists[IDS_TRUTH], preds = batch->lists[IDS_PRED],
                versus = batch->lists[IDS_VERSUS];
    const size_t count = batch->count;
    const bool has_two_sides = preds.starts && !versus.starts;
    size_t end = 0;
    for (size_t i = 0; i < count; i++) {
        room.starts[i] = (uint32_t)end;
        if (has_two_sides && is_few(truths, i, count) && is_few(preds, i, count)) {
            Line line = {end, end, end};
            room.shapes[i] = add_few(&room, &line, padded(truths, i), padded(preds, i));
            end = line.end;
            continue;
        }
        Line line = {end, end, end};
        add_truths(alignment, &line, truths, i);
        room.shapes[i] = add_answers(alignment, &line, room.preds, preds, i);
        if (versus.starts)
            room.rival_shapes[i] = add_answers(alignment, &line, room.versus, versus, i);
        end = line.end;
    }
    room.starts[count] = (uint32_t)end;
}

BUILD_TWICE(align, align_any, (const Alignment *alignment, const Batch *batch), (alignment, batch))

CaseRun alignment_of_sets(Alignment *alignment, const Batch *batch, size_t label_count) {
    assert(batch->count <= CASES_AT_ONCE && batch->lists[IDS_TRUTH].starts);
    size_t items = FEW;
    for (const Lists *lists = batch->lists; lists < batch->lists + IDS_RANK; lists++)
        items += size_of(*lists, batch->count);
    make_room(alignment, items, label_count);
    align(alignment, batch);
    alignment->passed += items;
    return (CaseRun){batch->count, alignment->starts, alignment->truths, alignment->preds,
                     batch->lists[IDS_VERSUS].starts ? alignment->versus : nullptr};
}

void alignment_free(Alignment *alignment) {
    release(alignment->starts);
    release(alignment->shapes);
    release(alignment->truths);
    release(alignment->places);
    *alignment = (Alignment){};
}
