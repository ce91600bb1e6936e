#include "read/column.h"

#include "base/wide.h"

enum { CACHED_WORDS = 1 << 15, RUN = 256 };

/* Returns the size code. */
ALWAYS_INLINE uint32_t load_field(Column column, size_t row, size_t words, uint64_t *loaded) {
    const Cut start = column.starts[row * column.stride];
    const uint32_t size_code = start - column.ends[row * column.stride];
    memo_load(loaded, words, column.text + start, size_code);
    return size_code;
}

/* `candidates` is NULL, or has been looked up for these rows. */
ALWAYS_INLINE bool recall_rows(Column column, size_t first, size_t end, Memo memo, size_t words,
                               const MemoEntry *const *candidates, Id *restrict ids) {
    bool all = true;
    UNROLL_TWICE for (size_t row = first; row < end; row++) {
        uint64_t loaded[MEMO_MOST_WORDS];
        const uint32_t size_code = load_field(column, row, words, loaded);
        const MemoEntry *const entry =
            candidates ? candidates[row - first] : memo_candidate(&memo, words, loaded);
        if (RARELY(!memo_matches(entry, words, loaded, size_code))) {
            ids[row] = NO_ID;
            all = false;
        } else {
            ids[row] = entry->id;
        }
    }
    return all;
}

/* A memo too large for the cache takes a pass that only fetches, so that the misses overlap. */
ALWAYS_INLINE bool recall_words(Column column, size_t count, Memo memo, size_t words,
                                Id *restrict ids) {
    if (memo.count * (words + 1) <= CACHED_WORDS)
        return recall_rows(column, 0, count, memo, words, NULL, ids);
    bool all = true;
    for (size_t first = 0; first < count; first += RUN) {
        const MemoEntry *candidates[RUN];
        const size_t end = MIN(first + RUN, count);
        for (size_t row = first; row < end; row++) {
            uint64_t loaded[MEMO_MOST_WORDS];
            load_field(column, row, words, loaded);
            candidates[row - first] = memo_candidate(&memo, words, loaded);
            PREFETCH(candidates[row - first]);
            PREFETCH(&candidates[row - first]->key[words - 1]);
        }
        all &= recall_rows(column, first, end, memo, words, candidates, ids);
    }
    return all;
}

ALWAYS_INLINE bool recall_bytes(Column column, size_t count, const Id *by_byte, Id *restrict ids) {
    Id all = 0;
    UNROLL for (size_t row = 0; row < count; row++) {
        const Text field = column_field(column, row);
        all |= ids[row] = RARELY(field.size != 1) ? NO_ID : by_byte[(unsigned char)field.bytes[0]];
    }
    return all != NO_ID;
}

ALWAYS_INLINE void recall_any(const Column *column, size_t count, const Memo *memo, Id *ids,
                              bool *all) {
    *all = memo->by_byte      ? recall_bytes(*column, count, memo->by_byte, ids)
           : memo->words == 1 ? recall_words(*column, count, *memo, 1, ids)
           : memo->words == 2 ? recall_words(*column, count, *memo, 2, ids)
           : memo->words == 3 ? recall_words(*column, count, *memo, 3, ids)
           : memo->words == 4 ? recall_words(*column, count, *memo, 4, ids)
           : memo->words == 6 ? recall_words(*column, count, *memo, 6, ids)
                              : recall_words(*column, count, *memo, MEMO_MOST_WORDS, ids);
}

BUILD_TWICE(recall, recall_any,
            (const Column *column, size_t count, const Memo *memo, Id *ids, bool *all),
            (column, count, memo, ids, all))

bool column_recall(Column column, size_t count, const Memo *memo, Id *ids) {
    bool all;
    recall(&column, count, memo, ids, &all);
    return all;
}
