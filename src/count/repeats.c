#include "count/repeats.h"

/* A miss costs about as much as HITS_TO_PAY hits save. */
enum {
    RUN = 1024,
    WIDEST_PIECE = 16,
    MOST_COMBINATIONS = 256,
    HITS_TO_PAY = 100,
    LONGEST_REST = 4096
};

void repeats_flush(Repeats *repeats, Intake *intake) {
    /* The rows may be in the middle of a block. */
    Rows interrupted = intake->source.rows;
    bool replaced = false;
    for (size_t id = 0; id < repeats->pieces.count; id++) {
        if (!repeats->counts[id])
            continue;
        if (!replaced)
            rows_init(&intake->source.rows, interrupted.layout);
        replaced = true;
        char padded[CACHE_LONGEST + PADDING] = {0};
        const Piece *const piece = &repeats->pieces.items[id];
        intake_text(intake, (Text){memcpy(padded, piece->bytes, piece->size), piece->size},
                    (double)repeats->counts[id]);
        repeats->counts[id] = 0;
    }
    if (replaced) {
        rows_free(&intake->source.rows);
        intake->source.rows = interrupted;
    }
}

static void forget(Repeats *repeats, Intake *intake) {
    repeats_flush(repeats, intake);
    cache_free(&repeats->cache);
    repeats->pieces.count = repeats->longest_line = 0;
    repeats->hits = 0;
}

static void give_up(Repeats *repeats, Intake *intake) {
    const bool paid = repeats->hits > HITS_TO_PAY * (repeats->pieces.count + 1);
    repeats->rest = repeats->next_rest = paid ? 0 : MIN(8 * repeats->next_rest + 8, LONGEST_REST);
    forget(repeats, intake);
}

/* Takes as many lines at a time as keeps the pieces short and few. */
static size_t choose_lines_per_piece(const Repeats *repeats) {
    size_t lines = 1;
    for (size_t combinations = repeats->pieces.count;
         (lines + 1) * repeats->longest_line <= WIDEST_PIECE &&
         (combinations *= repeats->pieces.count) <= MOST_COMBINATIONS;)
        lines++;
    return lines;
}

/* Counts a piece that the look-up missed. False if this way is no good for it. */
static bool learn(Repeats *repeats, Intake *intake, Text key) {
    const Id id = cache_search(&repeats->cache, key);
    if (id != NO_ID) {
        repeats->counts[id]++;
        return true;
    }
    const Text piece = {key.bytes, key.size + 1};
    if (piece.size > CACHE_LONGEST || repeats->pieces.count == MOST_REPEATS ||
        whole_records(intake->source.rows.layout->dialect, piece, false) != piece.size)
        return false;
    const TaskId kind = intake->kind;
    const uint64_t bad = intake->bad;
    intake_text(intake, piece, 1);
    if (intake->kind != kind) { /* what was learnt as labels must be counted as labels */
        intake->kind = kind;
        repeats_flush(repeats, intake);
        intake->kind = TASK_SCORES;
    } else if (intake->bad == bad && !intake->limit &&
               cache_add(&repeats->cache, key, (Id)repeats->pieces.count)) {
        Piece kept = {.size = piece.size};
        memcpy(kept.bytes, piece.bytes, piece.size);
        APPEND(repeats->pieces) = kept;
        repeats->longest_line = MAX(repeats->longest_line, piece.size);
    }
    return true;
}

/* Counts one run of pieces off `*text`. False to give up. */
static bool absorb_run(Repeats *repeats, Intake *intake, Text *text) {
    Cut cuts[RUN + 2 * STEP];
    Id ids[RUN + STEP];
    const size_t lines =
        kernel->split((Dialect){SYNTAX_LINES, '\n'}, *text, (Extent){RUN, RUN}, cuts).records;
    const size_t stride = MIN(repeats->lines_per_piece, lines);
    const Column pieces = {text->bytes, cuts, cuts + stride, stride};
    const size_t count = lines / stride;
    size_t done = 0;
    bool going = true;
    if (column_recall(pieces, count, &repeats->cache, ids)) {
        UNROLL for (; done < count; done++) {
            repeats->counts[ids[done]]++;
        }
    } else {
        for (const TaskId kind = intake->kind; done < count && going; done++) {
            if (ids[done] != NO_ID)
                repeats->counts[ids[done]]++;
            else if (!learn(repeats, intake, column_field(pieces, done)))
                break;
            going = intake->kind == kind && !intake_halted(intake);
        }
    }
    repeats->hits += done;
    *text = text_after(*text, cuts[done * stride]);
    return going && done == count;
}

Text repeats_absorb(Repeats *repeats, Intake *intake, Text text) {
    if (repeats->rest) {
        repeats->rest--;
        return text;
    }
    if (!repeats->cache.slots) {
        cache_init(&repeats->cache);
        repeats->lines_per_piece = 1;
    }
    while (text.size) {
        if (!absorb_run(repeats, intake, &text)) {
            give_up(repeats, intake);
            break;
        }
        /* Few lines that repeat soon show it; many would take long to learn and never pay. */
        if (repeats->pieces.count > MOST_COMBINATIONS &&
            repeats->hits < 2 * repeats->pieces.count) {
            give_up(repeats, intake);
            break;
        }
        if (repeats->lines_per_piece == 1 && repeats->hits > 16 * RUN && repeats->pieces.count)
            repeats->lines_per_piece = choose_lines_per_piece(repeats);
    }
    return text;
}

void repeats_free(Repeats *repeats) {
    cache_free(&repeats->cache);
    release(repeats->pieces.items);
    *repeats = (Repeats){0};
}
