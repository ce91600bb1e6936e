#include "count/alignment.h"

static size_t size_of(Lists lists, size_t count) {
    return lists.starts ? lists.starts[count] - lists.starts[0] : 0;
}

static void make_room(Alignment *alignment, size_t items, size_t label_count) {
    if (!alignment->starts)
        alignment->starts = allocate(CASES_AT_ONCE + 1, sizeof *alignment->starts);
    if (items > alignment->capacity) {
        alignment->capacity = 2 * items;
        alignment->labels = reallocate(alignment->labels, alignment->capacity, sizeof(Id));
        for (size_t side = 0; side < COUNT_OF(alignment->sides); side++)
            alignment->sides[side] =
                reallocate(alignment->sides[side], alignment->capacity, sizeof(Id));
    }
    if (label_count > alignment->place_count) {
        release(alignment->places);
        alignment->place_count = 2 * label_count;
        alignment->places = allocate(alignment->place_count, sizeof *alignment->places);
    }
    for (size_t side = 0; side < COUNT_OF(alignment->sides); side++)
        memset(alignment->sides[side], EMPTY_ID, items * sizeof(Id));
}

/* Adds a side's labels to the items from `first` to `end`, and returns their new end. Whether a
 * label is among them is too random to branch on. */
ALWAYS_INLINE uint32_t add_side(const Alignment *alignment, Id *side, Lists lists, size_t line,
                                uint32_t first, uint32_t end) {
    for (size_t i = lists.starts[line], stop = lists.starts[line + 1]; i < stop; i++) {
        const Id label = lists.ids[i];
        const uint32_t last = alignment->places[label];
        const uint32_t guess = last - first < end - first ? last : end;
        alignment->labels[end] = label;
        const uint32_t place = alignment->labels[guess] == label ? guess : end;
        alignment->places[label] = place;
        side[place] = label;
        end += (place == end) & (label != EMPTY_ID);
    }
    return end;
}

CaseRun alignment_of_sets(Alignment *alignment, const Batch *batch, size_t label_count) {
    const Lists truths = batch->lists[IDS_TRUTH], preds = batch->lists[IDS_PRED],
                versus = batch->lists[IDS_VERSUS];
    const size_t count = batch->count;
    assert(count <= CASES_AT_ONCE && truths.starts);
    make_room(alignment,
              size_of(truths, count) + size_of(preds, count) + size_of(versus, count) + 1,
              label_count);
    const Alignment room = *alignment;
    uint32_t end = 0;
    for (size_t line = 0; line < count; line++) {
        const uint32_t first = room.starts[line] = end;
        for (size_t i = truths.starts[line], stop = truths.starts[line + 1]; i < stop; i++) {
            const Id label = truths.ids[i];
            room.labels[end] = room.sides[0][end] = label;
            room.places[label] = end;
            end += label != EMPTY_ID;
        }
        if (preds.starts)
            end = add_side(&room, room.sides[1], preds, line, first, end);
        if (versus.starts)
            end = add_side(&room, room.sides[2], versus, line, first, end);
    }
    room.starts[count] = end;
    return (CaseRun){count, room.starts, room.sides[0], room.sides[1],
                     versus.starts ? room.sides[2] : NULL};
}

void alignment_free(Alignment *alignment) {
    release(alignment->starts);
    release(alignment->labels);
    for (size_t side = 0; side < COUNT_OF(alignment->sides); side++)
        release(alignment->sides[side]);
    release(alignment->places);
    *alignment = (Alignment){0};
}
