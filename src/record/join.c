#include "record/join.h"

#include "base/glyph.h"
#include "base/message.h"
#include "scan/syntax.h"

#include <inttypes.h>

void join_init(Join *join, const char *truth_name, size_t memory_limit) {
    *join = (Join){.table.limit = memory_limit, .truth_name = truth_name};
    pthread_mutex_init(&join->lock, nullptr);
}

void join_free(Join *join) {
    waiting_free(&join->table);
    for (Side side = SIDE_TRUTH; side < SIDE_COUNT; side++)
        buffer_free(&join->sides[side].example);
    pthread_mutex_destroy(&join->lock);
}

void joiner_free(Joiner *joiner) {
    assembly_free(&joiner->assembly);
    for (Side side = SIDE_TRUTH; side < SIDE_COUNT; side++)
        buffer_free(&joiner->scratch[side]);
    buffer_free(&joiner->unescaped);
    buffer_free(&joiner->packed);
}

static Side other_side(Side side) {
    return side == SIDE_TRUTH ? SIDE_PREDICTION : SIDE_TRUTH;
}

static Side side_of(const WaitingEntry *entry) {
    return entry->kind & PARTIAL_TRUTH ? SIDE_TRUTH : SIDE_PREDICTION;
}

static Partial partial_of(const WaitingEntry *entry) {
    return (Partial){entry->kind, entry->bytes};
}

/* Most ids are spelt as they are, which their two ends show. */
ALWAYS_INLINE Text id_text(const Syntax *syntax, Text raw, Buffer *scratch) {
    const bool is_plain =
        raw.size && (is_digit(raw.bytes[0]) || (!syntax->has_keys && is_letter(raw.bytes[0]))) &&
        (is_digit(raw.bytes[raw.size - 1]) || is_letter(raw.bytes[raw.size - 1]));
    return is_plain ? raw : syntax->text(raw, scratch);
}

static const Syntax *syntax_in(const Batch *batch) {
    return batch->source->rows.layout->syntax;
}

static Column id_column(const Batch *batch) {
    return rows_column(&batch->source->rows, ROLE_ID);
}

size_t joiner_count_in_step(Joiner *joiner, const Batch *truths, const Batch *predictions) {
    const Column ours = id_column(truths), theirs = id_column(predictions);
    const Syntax *const our_syntax = syntax_in(truths), *const their_syntax =
                                                            syntax_in(predictions);
    const size_t most = MIN(truths->count, predictions->count);
    for (size_t line = 0; line < most; line++) {
        const Text a = id_text(our_syntax, column_field(ours, truths->row + line),
                               &joiner->scratch[SIDE_TRUTH]);
        const Text b = id_text(their_syntax, column_field(theirs, predictions->row + line),
                               &joiner->scratch[SIDE_PREDICTION]);
        if (!a.size || !text_equal(a, b))
            return line;
    }
    return most;
}

/* An id that lies in the scratch buffer is copied, and found again once the copies stay put. */
const Text *joiner_read_ids(Joiner *joiner, const Batch *batch) {
    joiner->ids.count = batch->count;
    if (!batch->source)
        return memcpy(joiner->ids.texts, batch->id_texts + batch->row, batch->count * sizeof(Text));
    const Column column = id_column(batch);
    const Syntax *const syntax = syntax_in(batch);
    joiner->unescaped.size = 0;
    for (size_t line = 0, first = batch->row, count = batch->count; line < count; line++) {
        const Text raw = column_field(column, first + line);
        Text id = id_text(syntax, raw, joiner->scratch);
        if (RARELY((uintptr_t)id.bytes - (uintptr_t)raw.bytes > raw.size && id.size)) {
            buffer_add(&joiner->unescaped, id);
            id.bytes = nullptr;
        }
        joiner->ids.texts[line] = id;
    }
    for (size_t line = 0, at = 0; at < joiner->unescaped.size; line++)
        if (!joiner->ids.texts[line].bytes) {
            joiner->ids.texts[line].bytes = joiner->unescaped.bytes + at;
            at += joiner->ids.texts[line].size;
        }
    return joiner->ids.texts;
}

static void read_ids(const Join *join, Joiner *joiner, const Batch *batch) {
    joiner_read_ids(joiner, batch);
    waiting_hash(&join->table, &joiner->ids);
}

[[noreturn]] static void refuse_repeat(Join *join, const Batch *batch, size_t line, Text id) {
    Source *const source = batch->source;
    pthread_mutex_lock(&join->lock); /* so that only one thread exits */
    message_fatal("%s:%" PRIu64 ": the id \"%s\" comes twice; remove the repeat, name another "
                  "field with --id, or pair by position with --id @line",
                  source->name,
                  source_line(source, rows_line(&source->rows, batch->row + line).bytes),
                  glyph_shown(id).string);
}

[[noreturn]] static void refuse_size(const Join *join) {
    message_fatal("--truth %s: the ids are in another order, and the records that wait for their "
                  "partners need more than --max-memory; sort both files by id, or raise it",
                  join->truth_name);
}

static void count_pairs(Join *join, Side waited, size_t count) {
    join->sides[waited].waiting -= count;
    join->pairs += count;
}

static void count_unpaired(Join *join, Side side, uint64_t count, Text id) {
    Buffer *const example = &join->sides[side].example;
    pthread_mutex_lock(&join->lock);
    if (!atomic_fetch_add(&join->sides[side].unpaired, count) ||
        text_compare_naturally(id, buffer_text(example)) < 0) {
        example->size = 0;
        buffer_add(example, id);
    }
    pthread_mutex_unlock(&join->lock);
}

/* With no truth a record is set aside, and so it is with no score. An empty label is only wrong. */
static Partial absent(const Join *join, Side side) {
    const uint8_t kind = join->sides[side].kind;
    const bool is_aside = kind & (PARTIAL_TRUTH | PARTIAL_SCORES);
    return (Partial){(uint8_t)(kind | (is_aside ? FATE_ASIDE : FATE_RECORD)), nullptr};
}

static void pass_alone(Join *join, Joiner *joiner, Side side, Partial partial, Text id) {
    if ((partial.kind & PARTIAL_FATE) < FATE_BAD)
        count_unpaired(join, side, 1, id);
    assembly_add(&joiner->assembly, partial, absent(join, other_side(side)), id);
}

void join_reserve(Join *join, size_t records) {
    const size_t live = join->sides[SIDE_TRUTH].waiting + join->sides[SIDE_PREDICTION].waiting;
    if (!waiting_reserve(&join->table, records, live))
        refuse_size(join);
}

void join_arrive(Join *join, Joiner *joiner, Side side, const Batch *batch) {
    assert(!join->is_sealed);
    const uint8_t kind = partial_kind(batch), listed = partial_lists(batch);
    const size_t usual_size = partial_size(batch, 0);
    join_reserve(join, batch->count);
    read_ids(join, joiner, batch);
    size_t added = 0, paired = 0;
    for (size_t line = 0; line < batch->count; line++) {
        const Text id = joiner->ids.texts[line];
        const size_t size = listed ? partial_size(batch, line) : usual_size;
        WaitingEntry *entry = waiting_find(&join->table, &joiner->ids, line);
        if (!entry && id.size) {
            entry = waiting_add(&join->table, id, joiner->ids.hashes[line], size);
            if (!entry)
                refuse_size(join);
            entry->kind = kind;
            partial_pack(batch, line, entry->bytes);
            added++;
            continue;
        }
        char *const packed = buffer_room(&joiner->packed, size);
        const Partial partial = {kind, packed};
        partial_pack(batch, line, packed);
        if (!entry) {
            pass_alone(join, joiner, side, partial, id);
            continue;
        }
        if (side_of(entry) == side || !waiting_take(entry))
            refuse_repeat(join, batch, line, id);
        paired++;
        assembly_add(&joiner->assembly, partial, partial_of(entry), id);
    }
    join->sides[side].waiting += added;
    count_pairs(join, other_side(side), paired);
    assembly_flush(&joiner->assembly);
}

/* The predictions stay in their batch, so their lines can still be quoted. */
void join_look_up(Join *join, Joiner *joiner, const Batch *predictions) {
    assert(join->is_sealed);
    Assembly *const assembly = &joiner->assembly;
    const Partial no_truth = absent(join, SIDE_TRUTH);
    uint8_t kinds[MOST_ROWS];
    size_t unpaired = 0;
    Text example = {};
    read_ids(join, joiner, predictions);
    for (size_t line = 0; line < predictions->count; line++) {
        const Text id = joiner->ids.texts[line];
        WaitingEntry *const entry = waiting_find(&join->table, &joiner->ids, line);
        if (entry && !waiting_take(entry))
            refuse_repeat(join, predictions, line, id);
        if (!entry && (!unpaired++ || text_compare_naturally(id, example) < 0))
            example = id;
        const Partial truth = entry ? partial_of(entry) : no_truth;
        kinds[line] = truth.kind;
        assembly_set(assembly, line, truth);
    }
    if (unpaired && predictions->fate < FATE_BAD)
        count_unpaired(join, SIDE_PREDICTION, unpaired, example);
    count_pairs(join, SIDE_TRUTH, predictions->count - unpaired);
    for (size_t first = 0, end = 0; first < predictions->count; first = end) {
        while (end < predictions->count && kinds[end] == kinds[first])
            end++;
        const Batch truths =
            batch_slice(assembly_batch(assembly, kinds[first], end), first, end - first);
        stage_pass(assembly->next,
                   partial_unite(assembly, batch_slice(*predictions, first, end - first), &truths));
    }
}

void join_give_up(Join *join, Joiner *joiner, Side side) {
    size_t left = atomic_exchange(&join->sides[side].waiting, 0);
    WaitingEntry *entry;
    for (WaitingWalk walk = {}; left && (entry = waiting_next(&join->table, &walk));)
        if (side_of(entry) == side && waiting_take(entry)) {
            pass_alone(join, joiner, side, partial_of(entry), waiting_id(entry));
            left--;
        }
    assembly_flush(&joiner->assembly);
}
